package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;

/** Where an idle body stood before it stepped aside, and when it is to try going back. */
final class ReturnPosition {
    private static final int FRAMES_BETWEEN_TRIES = 2 * FrameRate.PER_SECOND;
    private static final int MAX_TRIES = 15;

    private final Position position;
    private int tries;
    private long nextTry;

    ReturnPosition(Position position) {
        this.position = position;
    }

    Position position() {
        return position;
    }

    void postpone(long frame) {
        nextTry = frame + FRAMES_BETWEEN_TRIES;
    }

    boolean isDue(long frame) {
        return frame >= nextTry;
    }

    /** Counts a try, and returns whether it is still allowed. */
    boolean tryAgain(long frame) {
        postpone(frame);
        return ++tries <= MAX_TRIES;
    }
}
