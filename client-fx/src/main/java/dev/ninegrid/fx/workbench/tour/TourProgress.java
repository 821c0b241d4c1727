package dev.ninegrid.fx.workbench.tour;

import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Decides which step of the tour is due, from what the client has really done. It has no user interface. */
final class TourProgress {
    /** How long after a stall the frames that it held up may take to arrive. */
    private static final long ARRIVAL_TIMEOUT_NANOS = Duration.ofSeconds(4).toNanos();

    enum TourStep {
        CROSS_BORDER,
        /** Takes the place of {@link #CROSS_BORDER} on a map that has no border to cross. */
        ONE_CELL,
        CROSSED,
        /** Takes the place of {@link #STALL} in state sync, which has no frame queue. */
        NEEDS_FRAME_SYNC,
        STALL,
        /** A stall held up no frames, as in a paused zone, so the user is asked for another. */
        STALL_AGAIN,
        WATCH_QUEUE,
        CAUGHT_UP
    }

    /**
     * What the player sees.
     *
     * @param viewer the id of the unit whose view it is
     * @param units the ids of the units in view
     */
    record AoiSample(int zone, int viewer, Cell cell, Set<Integer> units, CellGrid grid, Bounds map) {
        /** Whether some of the map lies beyond the margin of the player's cell. */
        boolean hasBorder() {
            return !grid.keeps(cell.x(), cell.y(), map.minX(), map.minY())
                    || !grid.keeps(cell.x(), cell.y(), map.maxX(), map.maxY());
        }
    }

    /** @param stalls how many stalls the user has begun */
    record LinkSample(long nanos, boolean frameSync, int stalls, boolean stalled, FrameQueueStatus queue) {}

    /** A change of cell, with the numbers of units that came into view and went out of it. */
    record BorderCrossing(Cell from, Cell to, long arrived, long left) {}

    private TourStep step;
    private AoiSample aoi;
    private LinkSample link;
    private BorderCrossing crossing;
    private long stallStartNanos;
    private long stallEndNanos;
    private long skippedBefore;
    private int peakDepth;
    private boolean skippedAhead;

    TourProgress(AoiSample aoi, LinkSample link) {
        this.aoi = aoi;
        this.link = link;
        step = borderStep(aoi);
        crossing = new BorderCrossing(aoi.cell(), aoi.cell(), 0, 0);
    }

    TourStep step() {
        return step;
    }

    BorderCrossing crossing() {
        return crossing;
    }

    /** The most frames that waited after the last stall. */
    int peakDepth() {
        return peakDepth;
    }

    /** Whether the client skipped frames after the last stall, in place of playing them faster. */
    boolean skippedAhead() {
        return skippedAhead;
    }

    /** Goes on to the part about frame sync, whether or not a border was crossed. */
    void leaveAoi() {
        step = stallStep(link);
    }

    void observe(AoiSample nextAoi, LinkSample nextLink) {
        step = switch (step) {
            case CROSS_BORDER, ONE_CELL, CROSSED -> afterMoving(nextAoi);
            case NEEDS_FRAME_SYNC -> stallStep(nextLink);
            case STALL, STALL_AGAIN, WATCH_QUEUE, CAUGHT_UP -> afterReceiving(nextLink);
        };
        aoi = nextAoi;
        link = nextLink;
    }

    private static TourStep borderStep(AoiSample now) {
        return now.hasBorder() ? TourStep.CROSS_BORDER : TourStep.ONE_CELL;
    }

    private static TourStep stallStep(LinkSample now) {
        return now.frameSync() ? TourStep.STALL : TourStep.NEEDS_FRAME_SYNC;
    }

    private TourStep afterMoving(AoiSample now) {
        // A portal or "View as" changes the cell too, but no border was crossed.
        if (now.zone() == aoi.zone()
                && now.viewer() == aoi.viewer()
                && !now.cell().equals(aoi.cell())) {
            crossing = new BorderCrossing(aoi.cell(), now.cell(), countOnlyIn(now, aoi), countOnlyIn(aoi, now));
            return TourStep.CROSSED;
        }
        return step == TourStep.CROSSED ? step : borderStep(now);
    }

    private static long countOnlyIn(AoiSample one, AoiSample other) {
        return one.units().stream()
                .filter(unit -> !other.units().contains(unit))
                .count();
    }

    private TourStep afterReceiving(LinkSample now) {
        if (!now.frameSync()) {
            return step == TourStep.CAUGHT_UP ? step : TourStep.NEEDS_FRAME_SYNC;
        }
        if (now.stalls() != link.stalls()) {
            stallStartNanos = link.nanos();
            stallEndNanos = now.nanos();
            skippedBefore = link.queue().skipped();
            peakDepth = 0;
            return TourStep.WATCH_QUEUE;
        }
        return step == TourStep.WATCH_QUEUE ? watchQueue(now) : step;
    }

    private TourStep watchQueue(LinkSample now) {
        if (now.stalled()) {
            stallEndNanos = now.nanos();
            return step;
        }
        // The history has the peak even if it came and went between two render passes.
        List<Integer> history = now.queue().depthHistory();
        long samples = 1 + (now.nanos() - stallStartNanos) / FrameRate.PERIOD.toNanos();
        peakDepth = history.stream().skip(Math.max(0, history.size() - samples)).reduce(peakDepth, Math::max);
        skippedAhead = now.queue().skipped() > skippedBefore;
        if (peakDepth <= FrameQueueStatus.CATCH_UP_THRESHOLD) {
            return now.nanos() - stallEndNanos > ARRIVAL_TIMEOUT_NANOS ? TourStep.STALL_AGAIN : step;
        }
        // The depth wavers by a frame, so at the threshold itself the Queue tool would still say "catching up".
        int drained =
                Math.max(FrameQueueStatus.CATCH_UP_THRESHOLD - 1, now.queue().targetDepth());
        return now.queue().queued().size() <= drained ? TourStep.CAUGHT_UP : step;
    }
}
