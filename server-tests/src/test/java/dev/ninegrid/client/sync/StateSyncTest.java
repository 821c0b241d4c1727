package dev.ninegrid.client.sync;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.SyncComparison;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.server.testing.FakeUdpPath;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateSyncTest {
    private static final ClientOptions STATE = ObstacleMap.FAR_AWAY.withSync(SyncMode.STATE);

    private final Scenario world = Scenario.on(ObstacleMap.map());
    private final ScenarioPlayer ada = world.join("Ada", at(24, 44), STATE);
    private final ScenarioPlayer bo = world.join("Bo", at(2, 45));

    StateSyncTest() {
        world.runFor(Duration.ofSeconds(2));
    }

    @Test
    void snapshotsComeTenTimesASecondByUdpAndAreFollowedFrameByFrame() {
        var sent = new ArrayList<byte[]>();
        ada.cable.udp.onDown = ada.cable.udp.onDown.andThen(sent::add);
        ada.onFrame = view -> {
            Position actual = world.unitsAt(view.frame()).stream()
                    .filter(unit -> unit.id() == bo.id())
                    .findAny()
                    .orElseThrow()
                    .position();
            assertTrue(view.unit(bo.id()).orElseThrow().position().distanceTo(actual) <= 2, "frame " + view.frame());
        };
        bo.client.walkTo(at(44, 45));
        world.runFor(Duration.ofSeconds(10));

        int pongs = 50;
        assertEquals(100 + pongs, sent.size(), 1);
        assertEquals(at(44, 45), ada.positionOf(bo));
        assertNull(ada.client.network().bytesIn().get(MessageKind.FRAMES));
    }

    @Property(tries = 10, seed = "6", shrinking = ShrinkingMode.OFF)
    void lossRepeatsAndDisorderNeverPullBackOrStrandAUnit(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        var world = Scenario.on(ObstacleMap.map());
        var ada = world.join(
                "Ada", at(24, 44), STATE.withSeed(seed).withNetwork(new NetworkConditions(400, 150, 20, 0, false)));
        var bo = world.join("Bo", at(1, 45));
        var past = new ArrayList<byte[]>();
        ada.cable.udp.onDown = datagram -> {
            past.add(datagram);
            ada.cable.udp.passDown(datagram);
            ada.cable.udp.passDown(past.get(random.nextInt(past.size())));
        };
        world.runUntil(() -> ada.sees(bo));
        var seen = new ArrayList<Integer>();
        ada.onFrame =
                view -> seen.add(view.unit(bo.id()).orElseThrow().position().x());

        for (int leg = 0; leg < 15; leg++) {
            bo.client.steer(Facing.EAST);
            world.runFor(Duration.ofMillis(random.nextInt(40, 800)));
            bo.client.stop();
            world.runFor(Duration.ofMillis(random.nextInt(40, 800)));
        }
        ada.configure(options -> options.withNetwork(ObstacleMap.BAD));
        world.runFor(Duration.ofSeconds(8));

        assertEquals(seen.stream().sorted().toList(), seen);
        world.assertMatchesServer(ada.view());
    }

    @Test
    void stopIsLearnedEvenIfEverySnapshotOfItIsLost() {
        bo.client.walkTo(at(7, 45));
        world.runFor(Duration.ofMillis(900));
        ada.cable.udp.onDown = datagram -> {};
        world.runFor(Duration.ofMillis(700));
        ada.cable.udp.onDown = ada.cable.udp::passDown;
        world.runFor(Duration.ofSeconds(2));

        world.assertMatchesServer(ada.view());
        assertEquals(List.of(), ada.heard(ClientEvent.Notice.class));
    }

    @Test
    void snapshotThatComesAfterAUnitHasLeftDoesNotBringItBack() {
        var held = new ArrayList<byte[]>();
        bo.client.walkTo(at(30, 45));
        world.runFor(Duration.ofSeconds(1));
        ada.cable.udp.onDown = held::add;
        world.runFor(Duration.ofMillis(300));
        ada.cable.udp.onDown = ada.cable.udp::passDown;
        bo.client.close();
        world.runUntil(() -> !ada.sees(bo));

        held.forEach(ada.cable.udp::passDown);
        world.runFor(Duration.ofSeconds(1));

        assertFalse(held.isEmpty() || ada.sees(bo));
        assertEquals(1, ada.heard(ClientEvent.Arrived.class).size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"up", "down"})
    void udpBlockedEitherWayIsNoticedAndPlayGoesOnOverTcp(String way) {
        FakeUdpPath path = ada.cable.udp;
        path.onUp = way.equals("up") ? datagram -> {} : path::passUp;
        path.onDown = way.equals("down") ? datagram -> {} : path::passDown;
        world.runFor(Duration.ofSeconds(way.equals("up") ? 6 : 2));
        assertEquals(NetworkStatus.Udp.BLOCKED, ada.client.network().udp());
        assertTrue(ada.heard(ClientEvent.Notice.class).get(0).text().contains("over TCP"));

        bo.client.walkTo(at(30, 45));
        world.runFor(Duration.ofSeconds(3));
        assertEquals(15, ada.positionOf(bo).tileX(), 2);

        path.onUp = path::passUp;
        path.onDown = path::passDown;
        world.runFor(Duration.ofSeconds(1));
        assertEquals(NetworkStatus.Udp.WORKING, ada.client.network().udp());
        assertEquals(2, ada.heard(ClientEvent.Notice.class).size());
    }

    @Test
    void udpBlockedFromTheStartIsNoticedInTwoSeconds() {
        var cy = world.beginJoining(
                "Cy", at(3, 44), STATE.withNetwork(STATE.network().withUdpBlocked(true)));
        world.runFor(Duration.ofSeconds(2));

        assertEquals(NetworkStatus.Udp.BLOCKED, cy.client.network().udp());
        world.walk(cy, at(6, 42));
        assertEquals(at(6, 42), cy.self().position());
    }

    @Test
    void stallIsNotMistakenForBlockedUdp() {
        ada.client.stall(Duration.ofSeconds(3));
        world.walk(bo, at(20, 45));
        world.runFor(Duration.ofSeconds(2));

        assertEquals(List.of(), ada.heard(ClientEvent.Notice.class));
        world.assertMatchesServer(ada.view());
        assertTrue(world.zone.frame() - ada.view().frame() < 10);
    }

    @Test
    void modesAreSwitchedInPlayWithNobodyLostOrPulledBack() {
        var seen = new ArrayList<View>();
        ada.onFrame = ada.onFrame.andThen(seen::add);
        bo.client.walkTo(at(46, 45));
        for (int change = 0; change < 12; change++) {
            SyncMode mode = change % 2 == 0 ? SyncMode.FRAMES : SyncMode.STATE;
            boolean comparing = change % 5 > 2;
            ada.configure(options -> options.withSync(mode).withComparing(comparing));
            world.runUntil(() -> ada.view().sync() == mode);
            world.runFor(Duration.ofMillis(50L * change));
        }

        List<Integer> trail = seen.stream()
                .map(view -> view.unit(bo.id()).orElseThrow().position().x())
                .toList();
        assertEquals(trail.stream().sorted().toList(), trail);
        assertEquals(List.of(), ada.heard(ClientEvent.Left.class));
        assertEquals(List.of(), ada.heard(ClientEvent.MapChanged.class));
        assertEquals(0, ada.client.stats().desyncs());
    }

    @Test
    void changedMapPutsEveryoneInPlaceOnlyOnceItIsShown() {
        int oldMap = ada.view().map().revision();
        ada.onFrame = view -> assertEquals(
                view.map().revision() == oldMap,
                view.unit(bo.id()).orElseThrow().position().equals(at(2, 45)));
        bo.client.face(0);
        ada.cable.delayNanos = () -> Duration.ofMillis(300).toNanos();
        world.runFor(Duration.ofMillis(40));
        world.changeMap(ObstacleMap.with("<object x='0' y='400' width='100' height='80'/>"));
        world.runFor(Duration.ofSeconds(1));

        assertEquals(1, ada.heard(ClientEvent.MapChanged.class).size());
        world.assertMatchesServer(ada.view());
    }

    @Test
    void linkTooThinForTheSnapshotsDropsSomeAndIsNotTakenForBlocked() {
        for (int index = 0; index < 30; index++) {
            world.join("P" + index, at(2, 41 + 0.2 * index)).client.steer(index % 2 == 0 ? 10 : 350);
        }
        ada.configure(options -> options.withNetwork(options.network().withBandwidth(16)));
        world.runFor(Duration.ofSeconds(6));

        assertEquals(List.of(), ada.heard(ClientEvent.Notice.class));
        assertTrue(world.zone.frame() - ada.view().frame() < 40);
    }

    @Test
    void comparisonShowsEachModesBytesAndHowFarItIsBehind() {
        ada.configure(options -> options.withComparing(true));
        world.runFor(Duration.ofSeconds(1));
        bo.client.walkTo(at(46, 45));
        world.runFor(Duration.ofSeconds(7));

        double sinceFrame = world.clock.nanoTime() / 40e6 - (double) world.zone.frame();
        double actualX = world.units().stream()
                        .mapToInt(unit -> unit.position().x())
                        .max()
                        .orElseThrow()
                + sinceFrame * Motion.WALKING_SPEED;
        SyncComparison comparison = ada.client.comparison().orElseThrow();
        for (SyncComparison.ModeResult side : List.of(comparison.frames(), comparison.state())) {
            Unit unit = side.view().unit(bo.id()).orElseThrow();
            Position drawn = side.view().drawnPosition(unit, side.view().progress(world.clock.nanoTime()));
            double error = (actualX - drawn.x()) / 1e3;
            assertEquals(error, side.errorTiles().orElseThrow(), 0.02);
            assertEquals(side.errorTiles().orElseThrow() / 5, side.delay().toMillis() / 1e3, 0.01);
        }
        assertTrue(comparison.state().delay().compareTo(comparison.frames().delay()) > 0);
        // Most of that is the 20 bytes that seal and number each datagram.
        assertEquals(630, comparison.frames().bytesPerSecond(), 40);
        assertEquals(350, comparison.state().bytesPerSecond(), 100);
    }
}
