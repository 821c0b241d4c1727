package dev.ninegrid.server.gate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.world.FrameRate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A model of one core: each frame costs so much in the zone, and so much more if every player is written to. */
class LoadShedderTest {
    private final LoadShedder loadShedder = new LoadShedder(0);
    private long now;
    private long backlog;

    private List<Integer> stagesOver(int seconds, int players, int zoneMillis, int writingMillis) {
        var stages = new ArrayList<Integer>();
        for (int frame = 0; frame < seconds * FrameRate.PER_SECOND; frame++) {
            now += FrameRate.PERIOD.toNanos();
            long sending = writingMillis * 1_000_000L / loadShedder.framesInWrite();
            long delay = backlog + zoneMillis * 1_000_000L + sending;
            // Two seconds of frames may wait, and the rest are dropped.
            backlog = Math.max(0, Math.min(2_000_000_000L, delay - FrameRate.PERIOD.toNanos()));
            loadShedder.recordBatch(players, delay, sending);
            loadShedder.updateIfDue(now, players);
            if (stages.isEmpty() || stages.get(stages.size() - 1) != loadShedder.currentLevel()) {
                stages.add(loadShedder.currentLevel());
            }
        }
        return stages;
    }

    @ParameterizedTest
    @CsvSource({
        "5, 20, 1, true",
        "5, 28, 2, true",
        "10, 48, 2, true",
        "10, 70, 4, false",
        "10, 100, 4, false",
        "30, 900, 8, false"
    })
    void itShedsNoMoreThanItMustAndThenStaysThere(
            int zoneMillis, int writingMillis, int framesInWrite, boolean admits) {
        stagesOver(LoadShedder.WARM_UP_SECONDS, 5_000, zoneMillis, writingMillis);

        assertEquals(1, stagesOver(60, 5_000, zoneMillis, writingMillis).size());
        assertEquals(framesInWrite, loadShedder.framesInWrite());
        assertEquals(admits, loadShedder.admits());
    }

    @Test
    void itRecoversInTheOppositeOrder() {
        assertEquals(List.of(0, 1, 2, 3, 4), stagesOver(10, 5_000, 30, 900));
        assertEquals(List.of(4, 3, 2, 1, 0), stagesOver(25, 5_000, 5, 10));
    }

    @Test
    void aHiccupTurnsNobodyAway() {
        stagesOver(5, 5_000, 10, 40);
        stagesOver(1, 5_000, 25, 40);

        assertEquals(List.of(1), stagesOver(10, 5_000, 10, 40));
    }

    @Test
    void slowStartTurnsNobodyAwayUntilTheWarmUpIsOver() {
        stagesOver(600, 10, 1, 1);
        for (int second = 1; second < LoadShedder.WARM_UP_SECONDS; second++) {
            stagesOver(1, 3_000, 20, 60);
            assertTrue(loadShedder.admits(), "second " + second);
        }

        stagesOver(1, 3_000, 20, 60);

        assertFalse(loadShedder.admits());
    }

    @Test
    void hopelessLoadIsPacedDuringTheWarmUpAndRefusedAfterIt() {
        assertFalse(loadShedder.pacesLogins());

        stagesOver(10, 380, 45, 100);
        assertTrue(loadShedder.admits() && loadShedder.pacesLogins());

        stagesOver(LoadShedder.WARM_UP_SECONDS, 380, 45, 100);
        assertFalse(loadShedder.admits() || loadShedder.pacesLogins());
    }

    @Test
    void rushOfJoinsAfterAStartSharesWritesUntilItEnds() {
        stagesOver(1, 300, 1, 1);
        for (int players = 400; players <= 1_000; players += 100) {
            assertEquals(List.of(1), stagesOver(1, players, 1, 1));
        }

        assertEquals(List.of(1, 0), stagesOver(3, 1_000, 1, 1));
    }

    @Test
    void suddenLoadSharesWritesBeforeFramesAreLate() {
        stagesOver(5, 5_000, 5, 10);

        assertEquals(List.of(0, 1), stagesOver(1, 5_000, 5, 45));
        assertEquals(0, backlog);
    }

    @Test
    void backlogFromAPauseIsWorkedOffWithoutRefusals() {
        stagesOver(LoadShedder.WARM_UP_SECONDS, 5_000, 10, 44);
        backlog = 600_000_000;

        assertEquals(List.of(1), stagesOver(10, 5_000, 10, 44));
    }

    @Test
    void fewPlayersAreNotBlamedForSlowRules() {
        assertEquals(List.of(0), stagesOver(10, 100, 500, 1));
    }
}
