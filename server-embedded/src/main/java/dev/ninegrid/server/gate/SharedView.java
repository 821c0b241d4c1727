package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.world.Cell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The nine cells around one centre, and the current frame's messages for the viewers there who have nothing of their
 * own in it. Viewers keep a reference, so that they find their message without a look-up.
 */
final class SharedView {
    final Cell centre;
    final Cell[] cells;

    /** The number that {@link FrameAssembler} gave to the batch from which the messages were made. */
    long batchNumber;

    private boolean hasFrame;
    private boolean hasState;

    @Nullable
    List<byte[]> poses;

    private final MessageBuffer frame = new MessageBuffer();
    private @Nullable MessageBuffer state;

    SharedView(Cell centre) {
        this.centre = centre;
        cells = centre.view().toArray(Cell[]::new);
    }

    /** Forgets the messages if they are from another batch. */
    void useFor(long batch) {
        if (batchNumber != batch) {
            batchNumber = batch;
            hasFrame = false;
            hasState = false;
            poses = null;
        }
    }

    /** Returns true only the first time for each stream and batch, when the caller must fill the buffer. */
    boolean claim(SyncStream feed) {
        boolean first = !(feed == SyncStream.FRAMES ? hasFrame : hasState);
        hasFrame |= feed == SyncStream.FRAMES;
        hasState |= feed == SyncStream.STATE;
        return first;
    }

    MessageBuffer buffer(SyncStream feed) {
        if (feed == SyncStream.FRAMES) {
            return frame;
        }
        if (state == null) {
            state = new MessageBuffer();
        }
        return state;
    }
}
