package dev.ninegrid.bench.crowds;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.protocol.SyncStream;
import dev.ninegrid.server.gate.ViewerByteCounter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Checks the measurements, since wrong ones would make any crowd look good. */
class DoorwaySceneTest {
    @Test
    void unitsWithoutARadiusGetThroughByWalkingThroughEachOther() {
        SceneRun.Outcome outcome =
                new DoorwayScene("", 15, 15).play(arena -> new NinegridCrowd(arena, SceneGame.GHOST, List.of()), 1);

        assertEquals(8, outcome.progress(), 1.5);
        assertTrue(outcome.overlap() > 80, outcome.toString());
    }

    @Test
    void aLoneWalkerCostsAViewerTheSameWithAndWithoutARadius() {
        double withoutRadius = bytesPerSecond(SceneGame.GHOST);

        assertTrue(withoutRadius > 0);
        assertEquals(withoutRadius, bytesPerSecond(SceneGame.BODY), withoutRadius / 50);
    }

    private static double bytesPerSecond(String kind) {
        var viewer = new ViewerByteCounter(SyncStream.FRAMES);
        new DoorwayScene("", 1, 0).play(arena -> new NinegridCrowd(arena, kind, List.of(viewer)), 1);
        return viewer.bytesPerSecond();
    }
}
