package dev.ninegrid.client.prediction;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.Correction;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
class PredictionTest {
    private static final Duration DRAWN_FRAME = Duration.ofMillis(16);

    private final Scenario world = Scenario.on(ObstacleMap.map());
    private final ScenarioPlayer ada;

    PredictionTest(SyncMode mode) {
        ada = world.join("Ada", at(4, 44), ObstacleMap.FAR_AWAY.withSync(mode).withPredicting(true));
        world.runFor(Duration.ofSeconds(2));
    }

    @Test
    void keyClickAndTurnShowInTheNextDrawnFrame() {
        ada.client.face(Facing.NORTH);
        world.runFor(DRAWN_FRAME);
        assertEquals(Facing.NORTH, ada.client.own().orElseThrow().unit().facing());

        ada.client.steer(Facing.EAST);
        world.runFor(DRAWN_FRAME);
        assertTrue(ada.drawn().x() > 4_020, ada.drawn().toString());
        assertFalse(world.units().get(0).isMoving());

        ada.client.stop();
        world.runFor(Duration.ofSeconds(1));
        ada.client.walkTo(at(4, 40));
        world.runFor(DRAWN_FRAME);
        assertTrue(ada.drawn().y() < 43_980, ada.drawn().toString());
    }

    @Test
    void withPredictionOffTheUnitWaitsForTheServer() {
        ada.configure(options -> options.withPredicting(false));
        ada.client.steer(Facing.EAST);
        world.runFor(Duration.ofMillis(190));
        assertEquals(at(4, 44), ada.drawn());

        ada.configure(options -> options.withPredicting(true));
        world.runFor(Duration.ofSeconds(2));
        assertTrue(ada.drawn().x() > world.units().get(0).position().x());
    }

    @Test
    void clickingOneFarPointFiveTimesASecondNeverGoesBackwardAndDropsNoClick() {
        ada.configure(options -> options.withNetwork(ObstacleMap.BAD));
        world.runFor(Duration.ofSeconds(5));
        var answered = new HashSet<Integer>();
        ada.onFrame = ada.onFrame.andThen(view -> answered.add(view.lastInput()));
        var clicks = new ArrayList<Integer>();
        long checksBefore = ada.client.corrections().checks();
        for (int click = 0; click < 35; click++) {
            clicks.add(ada.client.walkTo(at(44, 44)));
            assertGoesEastSmoothly(Duration.ofMillis(200), 0);
        }
        assertGoesEastSmoothly(Duration.ofSeconds(2), 0);

        // State sync's results come by TCP, where a loss can bring two of them into one view.
        assertTrue(ada.view().sync() == SyncMode.STATE || answered.containsAll(clicks), answered.toString());
        assertEquals(clicks.size(), ada.client.corrections().checks() - checksBefore);
        assertEquals(at(44, 44), ada.drawn());
        assertEquals(List.of(), ada.corrections());
    }

    @Test
    void tapsOfAnyLengthMoveTheUnitAndNeverPullItBack() {
        for (int tapMs = 2; tapMs < 120; tapMs += 6) {
            Position before = ada.drawn();
            ada.client.steer(Facing.EAST);
            assertGoesEastSmoothly(Duration.ofMillis(tapMs), 0);
            ada.client.stop();
            assertGoesEastSmoothly(Duration.ofMillis(310), 0);
            assertTrue(ada.drawn().x() >= before.x() + Motion.WALKING_SPEED, "a tap of " + tapMs + " ms");
        }
        assertEquals(List.of(), ada.corrections());
    }

    @Test
    void inputHeldUpByAStallIsCorrectedAsLateAndBlendedAway() {
        ada.client.stall(Duration.ofMillis(300));
        ada.client.steer(Facing.EAST);
        assertGoesEastSmoothly(Duration.ofSeconds(2), 40);

        assertEquals(
                List.of(Correction.Cause.LATE_INPUT),
                causes().stream().distinct().toList());
        assertEquals(
                1_000, ada.corrections().stream().mapToInt(Correction::size).sum(), 400);
        assertEquals(ada.corrections(), ada.client.corrections().latest());
        assertComesToRestWithTheServer();
    }

    @Test
    void knockbackIsCorrectedAndBlendedIn() {
        var unused = ada.client.knockBack(Facing.EAST, 3_000);
        assertGoesEastSmoothly(Duration.ofSeconds(2), 0);

        assertEquals(List.of(Correction.Cause.KNOCKBACK), causes());
        assertEquals(3_000, ada.corrections().get(0).size());
        assertEquals(at(7, 44), ada.drawn());
    }

    @Test
    void clickMadeBeforeAKnockbackIsKnownIsRecordedAsRefused() {
        var unused = ada.client.knockBack(Facing.EAST, 8_000);
        world.runFor(Duration.ofMillis(60));
        ada.client.walkTo(at(4, 40));
        world.runFor(Duration.ofSeconds(2));

        assertEquals(List.of(Correction.Cause.KNOCKBACK, Correction.Cause.REFUSED_INPUT), causes());
        assertEquals(at(12, 44), ada.drawn());
    }

    @Test
    void knockbackMissedWhileBackedUpComesAsAResync() {
        ada.cable.setBackedUp(true);
        var unused = ada.client.knockBack(Facing.EAST, 2_000);
        world.runFor(Duration.ofSeconds(1));
        ada.cable.setBackedUp(false);
        world.runFor(Duration.ofSeconds(2));

        assertEquals(List.of(Correction.Cause.RESYNC), causes());
        assertEquals(at(6, 44), ada.drawn());
    }

    @Test
    void changedMapIsPredictedOnOnceItHasCome() {
        world.changeMap(ObstacleMap.with("<object x='80' y='400' width='10' height='80'/>"));
        world.runFor(Duration.ofSeconds(2));
        ada.client.steer(Facing.EAST);
        world.runFor(Duration.ofSeconds(2));

        assertTrue(ada.client.own().orElseThrow().isPredicted());
        assertEquals(7.7, ada.drawn().tileX(), 0.01);
        assertEquals(List.of(), ada.corrections());
    }

    @Test
    void predictionFollowsALinkThatGetsSlowerOrFaster() {
        for (int latency : List.of(900, 20)) {
            ada.configure(options -> options.withNetwork(new NetworkConditions(latency, 0, 0, 0, false)));
            world.runFor(Duration.ofSeconds(12));
            ada.client.steer(Facing.EAST);
            assertGoesEastSmoothly(Duration.ofSeconds(2), 0);
            assertComesToRestWithTheServer();
        }
        assertEquals(List.of(), ada.corrections());
    }

    @Test
    void linkThatGetsMuchFasterInMidWalkIsRecordedAsAResync() {
        ada.configure(options -> options.withNetwork(options.network().withLatency(2_000)));
        world.runFor(Duration.ofSeconds(15));
        ada.client.steer(Facing.EAST);
        ada.configure(options -> options.withNetwork(NetworkConditions.PERFECT));
        assertGoesEastSmoothly(Duration.ofSeconds(8), 110);

        assertTrue(causes().contains(Correction.Cause.RESYNC), ada.corrections().toString());
    }

    private List<Correction.Cause> causes() {
        return ada.corrections().stream().map(Correction::cause).toList();
    }

    private void assertComesToRestWithTheServer() {
        ada.client.stop();
        world.runFor(Duration.ofSeconds(3));
        assertEquals(world.units().get(0).position(), ada.drawn());
    }

    /** Looks every 2 ms, in which a walk covers 10. */
    private void assertGoesEastSmoothly(Duration duration, int mostBackward) {
        for (long left = duration.toMillis(); left > 0; left -= 2) {
            int before = ada.drawn().x();
            world.runFor(Duration.ofMillis(2));
            int step = ada.drawn().x() - before;
            assertTrue(step >= -mostBackward && step < 100, "a step of " + step + " at " + ada.drawn());
        }
    }
}
