package dev.ninegrid.fx.workbench.tour;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.fx.workbench.tour.TourProgress.AoiSample;
import dev.ninegrid.fx.workbench.tour.TourProgress.BorderCrossing;
import dev.ninegrid.fx.workbench.tour.TourProgress.LinkSample;
import dev.ninegrid.fx.workbench.tour.TourProgress.TourStep;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TourProgressTest {
    private static final CellGrid GRID = new CellGrid(32_000);
    private static final AoiSample START = at(1, 0, 128, 1, 2, 3);
    private static final LinkSample QUIET = link(0, 0, false, 0);

    private final TourProgress tour = new TourProgress(START, QUIET);

    private static AoiSample at(int zone, int column, int mapTiles, Integer... units) {
        return new AoiSample(
                zone,
                1,
                new Cell(column, 0),
                Set.of(units),
                GRID,
                new Bounds(0, 0, mapTiles * 1_000, mapTiles * 1_000));
    }

    private static LinkSample link(long millis, int stalls, boolean stalled, int queued, Integer... history) {
        var frame = new FrameQueueStatus.QueuedFrame(1, 0, FrameQueueStatus.Delivery.UDP);
        var queue = new FrameQueueStatus(
                Collections.nCopies(queued, frame), List.of(), 1, 1, Duration.ZERO, 0, List.of(history));
        return new LinkSample(Duration.ofMillis(millis).toNanos(), true, stalls, stalled, queue);
    }

    @Test
    void crossingCountsWhoCameAndWentButAPortalIsNoCrossing() {
        tour.observe(at(2, 3, 128, 1, 7, 8), QUIET);
        assertEquals(TourStep.CROSS_BORDER, tour.step());

        tour.observe(at(2, 2, 128, 1, 9), QUIET);
        assertEquals(TourStep.CROSSED, tour.step());
        assertEquals(new BorderCrossing(new Cell(3, 0), new Cell(2, 0), 1, 2), tour.crossing());
    }

    @Test
    void mapThatEndsWithinTheMarginHasNoBorderToCross() {
        assertEquals(TourStep.ONE_CELL, new TourProgress(at(1, 0, 33, 1), QUIET).step());
        assertEquals(TourStep.CROSS_BORDER, new TourProgress(at(1, 0, 36, 1), QUIET).step());
    }

    @Test
    void catchingUpEndsOnlyOnceTheQueueHasFilledAndDrained() {
        tour.leaveAoi();
        tour.observe(START, link(40, 1, true, 0));
        tour.observe(START, link(900, 1, false, 0, 0, 0));
        assertEquals(TourStep.WATCH_QUEUE, tour.step());

        tour.observe(START, link(1_000, 1, false, 15, 0, 20, 15));
        assertEquals(TourStep.WATCH_QUEUE, tour.step());
        tour.observe(START, link(3_000, 1, false, 2, 3, 2));
        assertEquals(TourStep.CAUGHT_UP, tour.step());
        assertEquals(20, tour.peakDepth());
    }

    @Test
    void stallInAPausedZoneAsksForAnother() {
        tour.leaveAoi();
        tour.observe(START, link(40, 1, true, 0));
        tour.observe(START, link(6_000, 1, false, 0, 0));

        assertEquals(TourStep.STALL_AGAIN, tour.step());
    }
}
