package dev.ninegrid.server.zone.movement;

import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** Where one unit was at the end of each recent frame. Frames in which it stands still cost nothing. */
public final class PositionHistory {
    /** How many frames back it can be asked about, which is the greatest {@code max_rewind}. */
    public static final int FRAMES = FrameRate.PER_SECOND;

    private final long[] ring = new long[FRAMES + 1];
    private long lastFrame;

    /** For a checkpoint, which sets the fields. */
    PositionHistory() {}

    /** Begins as if the unit had always stood there, up to that frame. */
    public PositionHistory(long frame, Position position) {
        Arrays.fill(ring, PlaneMath.point(position));
        lastFrame = frame;
    }

    /** Continues from what {@link #before} has returned for that frame. */
    public static PositionHistory of(List<Position> positions, long frame) {
        var history = new PositionHistory(frame - positions.size() - 1, positions.get(0));
        positions.forEach(position -> history.record(history.lastFrame + 1, position));
        return history;
    }

    /** The positions in the frames before this one, oldest first. Empty if the unit has stood still in all of them. */
    public List<Position> before(long frame) {
        return lastFrame <= frame - FRAMES
                ? List.of()
                : LongStream.range(frame - FRAMES, frame).mapToObj(this::at).toList();
    }

    /** The unit is taken to have stood still in the frames since the last call. */
    public void record(long frame, Position position) {
        record(frame, PlaneMath.point(position));
    }

    /** The position is packed as {@link PlaneMath#point} does. */
    public void record(long frame, long point) {
        long last = ring[slotOf(lastFrame)];
        for (long skipped = Math.max(lastFrame + 1, frame - FRAMES); skipped < frame; skipped++) {
            ring[slotOf(skipped)] = last;
        }
        ring[slotOf(frame)] = point;
        lastFrame = frame;
    }

    /** A frame that is no longer kept gives the oldest position that is. */
    public Position at(long frame) {
        return PlaneMath.position(ring[slotOf(Math.max(lastFrame - FRAMES, Math.min(frame, lastFrame)))]);
    }

    private int slotOf(long frame) {
        return Math.floorMod(frame, ring.length);
    }
}
