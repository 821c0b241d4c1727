package dev.ninegrid.client.sync;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.session.TestClients;
import dev.ninegrid.client.status.DesyncReport;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameSyncTest {
    private final Scenario world = Scenario.openField();
    private final ScenarioPlayer ada = world.join("Ada", at(1, 1));
    private final ScenarioPlayer bo = world.join("Bo", at(5, 5));

    @ParameterizedTest
    @ValueSource(strings = {"name", "look", "position", "facing", "motion", "cell", "presence"})
    void corruptedFieldIsNamedAndRepaired(String field) {
        world.runUntil(() -> ada.sees(bo));
        ada.onFrame = view -> {};
        TestClients.corrupt(ada.client, bo.id(), unit -> corrupted(unit, field));

        world.runUntil(() -> !ada.heard(ClientEvent.Desynced.class).isEmpty());

        DesyncReport report = ada.heard(ClientEvent.Desynced.class).get(0).report();
        assertTrue(report.differences().stream().allMatch(difference -> difference.unitId() == bo.id()));
        assertTrue(report.toString().contains("unit " + bo.id() + " (Bo): " + field + " is"), report.toString());
        ada.onFrame = world::assertMatchesServer;
        world.runFor(Duration.ofSeconds(3));
        assertEquals(1, ada.client.stats().desyncs());
        assertFalse(ada.client.stats().repairing());
        assertEquals(0, bo.client.stats().desyncs());
    }

    private static Unit corrupted(Unit u, String field) {
        var crawl = new Motion(u.position(), List.of(at(20, 5)), 1, 0);
        return switch (field) {
            case "name" -> new Unit(u.id(), "Bob", u.look(), u.position(), u.facing(), null, u.cell());
            case "look" -> new Unit(u.id(), u.name(), u.look() + 1, u.position(), u.facing(), null, u.cell());
            case "position" -> u.placedAt(at(5.001, 5), u.cell());
            case "facing" -> new Unit(u.id(), u.name(), u.look(), u.position(), 7, null, u.cell());
            case "motion" -> new Unit(u.id(), u.name(), u.look(), u.position(), u.facing(), crawl, u.cell());
            case "cell" -> u.inCell(new Cell(1, 0));
            default -> null;
        };
    }

    @Test
    void eachCellIsCheckedOnceASecondAndEveryFrameWhileDebugging() {
        world.runFor(Duration.ofSeconds(2));
        assertEquals(9 * 4, checksumsIn(Duration.ofSeconds(4)));

        ada.client.debug(true, false);
        world.runFor(Duration.ofSeconds(1));
        assertEquals(9 * 25, checksumsIn(Duration.ofSeconds(1)));
    }

    private long checksumsIn(Duration duration) {
        long before = ada.client.stats().checksumsVerified();
        world.runFor(duration);
        return ada.client.stats().checksumsVerified() - before;
    }

    @ParameterizedTest
    @ValueSource(ints = {120, 800, 2_000})
    void afterAStallQueueAndInputDelayReturnToWhatTheyWere(int stallMs) {
        world.runFor(Duration.ofSeconds(3));
        long delayBefore = inputDelayMs(ada);
        long othersDelayBefore = inputDelayMs(bo);

        ada.client.stall(Duration.ofMillis(stallMs));
        assertEquals(othersDelayBefore, inputDelayMs(bo));
        world.runFor(Duration.ofMillis(stallMs + 100));
        assertTrue(Collections.max(ada.client.frameQueue().depthHistory()) >= stallMs / 40 - 1);
        world.runFor(Duration.ofSeconds(7));

        assertEquals((double) delayBefore, (double) inputDelayMs(ada), 2);
        assertEquals(1, Collections.max(lastSecond(ada.client.frameQueue())));
        assertEquals(stallMs > 1_000, ada.client.frameQueue().skipped() > 0);
        assertEquals(1, Collections.max(bo.client.frameQueue().depthHistory()));
        assertEquals(List.of(), bo.heard(ClientEvent.Left.class));
    }

    @Test
    void deepQueuePlaysAtDoubleSpeed() {
        ada.client.stall(Duration.ofMillis(900));
        world.runFor(Duration.ofSeconds(1));

        assertEquals(2.0, ada.client.frameQueue().speed());
    }

    @Test
    void jitterRaisesTheTargetSoThatPlaySeldomWaits() {
        var random = new SplittableRandom(4);
        ada.configure(options -> options.withFramesByUdp(false));
        ada.cable.delayNanos = () -> TimeUnit.MILLISECONDS.toNanos(50 + random.nextInt(80));
        world.runFor(Duration.ofSeconds(10));

        int waits = 0;
        for (int sample = 0; sample < 1_000; sample++) {
            world.runFor(Duration.ofMillis(10));
            waits += ada.client.frameQueue().speed() == 0 ? 1 : 0;
        }

        assertTrue(ada.client.frameQueue().targetDepth() > 1);
        assertTrue(waits < 10, waits + " of 1,000 samples found play waiting");
        assertEquals(1, bo.client.frameQueue().targetDepth());
    }

    @Test
    void backedUpClientIsSentNoFramesAndThenFreshSnapshots() {
        ada.cable.setBackedUp(true);
        world.runFor(Duration.ofMillis(200));
        long framesBefore = ada.client.stats().frames();
        ada.client.walkTo(at(-10, 1));
        world.walk(bo, at(20, 20));
        assertEquals(framesBefore, ada.client.stats().frames());

        ada.cable.setBackedUp(false);
        world.runFor(Duration.ofMillis(200));

        assertEquals(at(20, 20), ada.positionOf(bo));
        assertEquals(1, ada.view().lastInput());
        assertEquals(0, ada.client.stats().desyncs());
    }

    @Test
    void gateThatFallsBehindDropsBatchesAndRecoversWithSnapshots() {
        bo.client.walkTo(at(25, 5));
        world.runFor(Duration.ofMillis(200));
        world.gateIsBusy = true;
        world.runFor(Duration.ofSeconds(3));
        var late = world.beginJoining("Cy", at(2, 2));
        world.runFor(Duration.ofSeconds(2));
        world.gateIsBusy = false;
        world.runFor(Duration.ofSeconds(1));

        assertEquals(at(25, 5), ada.positionOf(bo));
        assertEquals(at(25, 5), late.positionOf(bo));
        assertTrue(ada.client.stats().frames() < ada.view().frame() - 50);
        assertEquals(0, ada.client.stats().desyncs());
    }

    /** From a click made just after a frame, until the frame that carries it out is played. */
    private long inputDelayMs(ScenarioPlayer player) {
        long frame = world.zone.frame();
        world.runUntil(() -> world.zone.frame() > frame);
        long start = world.clock.nanoTime();
        int input = player.client.walkTo(at(10, 10));
        world.runUntil(() -> player.view().lastInput() == input);
        return TimeUnit.NANOSECONDS.toMillis(world.clock.nanoTime() - start);
    }

    private static List<Integer> lastSecond(FrameQueueStatus status) {
        List<Integer> depths = status.depthHistory();
        return depths.subList(depths.size() - 25, depths.size());
    }
}
