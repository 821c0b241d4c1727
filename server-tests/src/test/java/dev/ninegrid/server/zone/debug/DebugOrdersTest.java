package dev.ninegrid.server.zone.debug;

import static dev.ninegrid.server.testing.DebuggingPlayer.assertSays;
import static dev.ninegrid.server.testing.DebuggingPlayer.order;
import static dev.ninegrid.server.testing.Scenario.at;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.protocol.PoseCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.Role;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Unit;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DebugOrdersTest {
    private final Scenario world = DebuggingPlayer.yard();
    private final DebuggingPlayer ada = DebuggingPlayer.owning(world, at(5, 44));

    private static Wire.DebugOrder.Watch.Builder watch() {
        return Wire.DebugOrder.Watch.newBuilder();
    }

    private static Wire.DebugOrder.Builder bots(int count) {
        return order().setBots(Wire.DebugOrder.Bots.newBuilder().setCount(count));
    }

    private long framesIn(Duration time) {
        long before = world.zone.frame();
        world.runFor(time);
        return world.zone.frame() - before;
    }

    @Test
    void playerWithoutTheRoleGetsNoDebugDataAndChangesNothing() {
        var eve = new DebuggingPlayer(world.join("Eve", at(44, 2), ClientOptions.PLAIN.withFramesByUdp(false)));
        int id = ada.player.id();
        ada.watch(watch().setCensus(true).setTimings(true).setInspect(id), Wire.ZoneReport::hasInspection);
        var bytes = new StringBuilder();
        eve.player.cable.onDown = down -> bytes.append(new String(down, StandardCharsets.ISO_8859_1));
        List<Unit> before = world.units();
        List<Wire.DebugOrder.Builder> orders = List.of(
                order().setWatch(watch().setCensus(true)
                        .setTimings(true)
                        .setInspect(id)
                        .setViewAs(id)),
                order().setSlowness(0),
                order().setStep(true),
                bots(3),
                order().setTeleport(Wire.DebugOrder.Teleport.newBuilder().setUnit(id)),
                order().setDropLink(id),
                order().setSight(Wire.DebugOrder.Sight.newBuilder()
                        .setViewer("Eve")
                        .setSeen("#" + id)),
                order().setMovesOf(id),
                order().setRestart(true),
                order().setResetHandlerTimes(true),
                order().setRecord(true));
        assertEquals(Wire.DebugOrder.KindCase.values().length - 1, orders.size(), "one of each kind");

        orders.forEach(order -> assertSays(eve.refusalOf(order), "needs the debug role", "admin grant"));

        assertEquals(50, framesIn(ofSeconds(2)));
        assertEquals(before, world.units());
        assertEquals(Optional.empty(), eve.debugger.report());
        assertSays(bytes.toString(), "debug role");
        assertFalse(bytes.toString().contains("Ada"));
    }

    @Test
    void roleCountsFromItsGrantToItsRevocationAndAdminDoesNotImplyIt() throws StoreException {
        try (Database database = Scenario.newDatabase()) {
            Scenario server = Scenario.with(new ServerSetup(), database);
            var bob = new DebuggingPlayer(
                    server.tryJoining(Login.newAccount("Bob", "correct horse"), ClientOptions.PLAIN));
            var account = database.accounts().find("Bob").orElseThrow();
            database.accounts().grant(account, Role.ADMIN);
            assertSays(bob.refusalOf(order().setSlowness(1)), "needs the debug role");

            database.accounts().grant(account, Role.DEBUG);
            bob.watch(watch().setTimings(true), report -> report.getTimingsCount() > 0);

            bob.give(order().setSlowness(0));
            database.accounts().revoke(account, Role.DEBUG);
            assertSays(bob.refusalOf(order().setWatch(watch().setTimings(true))), "needs the debug role");
            server.runFor(ofSeconds(6));
            Optional<Wire.ZoneReport> last = bob.debugger.report();
            server.runFor(ofSeconds(1));
            assertEquals(last, bob.debugger.report());
            assertEquals(1, bob.debugger.tempo().getSlowness());
        }
    }

    @Test
    void pauseTimesNobodyOutAndAStepIsOneFrame() {
        List<ScenarioPlayer> all = List.of(
                ada.player,
                world.join("Bob", at(6, 44), ObstacleMap.FAR_AWAY.withPredicting(true)),
                world.join("Cy", at(7, 44), ClientOptions.PLAIN.withSync(SyncMode.STATE)));
        all.forEach(player -> player.client.walkTo(at(20, 45)));
        world.runFor(ofMillis(500));

        ada.give(order().setSlowness(0));
        assertEquals(0, framesIn(Duration.ofMinutes(4)));
        all.forEach(
                player -> assertEquals("Ada", player.client.debugger().tempo().getBy()));

        long paused = world.zone.frame();
        ada.give(order().setStep(true));
        world.runFor(ofSeconds(2));
        assertEquals(paused + 1, world.zone.frame());
        assertEquals(paused + 1, ada.player.view().frame());

        ada.give(order().setSlowness(1));
        world.runFor(ofSeconds(6));
        for (ScenarioPlayer player : all) {
            assertTrue(player.isConnected());
            assertEquals(List.of(), player.heard(ClientEvent.Reconnecting.class));
            assertEquals(at(20, 45), player.self().position());
        }
        assertTrue(ada.journal().stream().noneMatch(entry -> entry.getPlayed().getStalled() > 0));
    }

    @Test
    void slowedZoneRunsThatShareOfItsFrames() {
        ada.give(order().setSlowness(4));

        assertEquals(25, framesIn(ofSeconds(4)));
        assertSays(ada.refusalOf(order().setSlowness(-1)), "times as slow");
    }

    @Test
    void pausedZoneLetsPeopleInAndGoesOnWhenItsDebuggerIsGone() {
        ada.give(order().setSlowness(0));
        ScenarioPlayer bob = world.join("Bob", at(6, 44));
        assertEquals(0, framesIn(ofSeconds(1)));

        ada.player.client.cut();

        world.runUntil(() -> bob.client.debugger().tempo().getSlowness() == 1);
        assertEquals(25, framesIn(ofSeconds(1)));
    }

    @ParameterizedTest
    @EnumSource(SyncMode.class)
    void viewOfAnotherPlayerIsTheirsUntilItIsGivenBack(SyncMode sync) {
        ada.player.configure(options -> options.withSync(sync).withPredicting(true));
        world.runFor(ofSeconds(2));
        int own = ada.player.id();
        ScenarioPlayer bob = world.join("Bob", at(44, 2));
        ScenarioPlayer cy = world.join("Cy", at(45, 3));

        ada.give(order().setWatch(watch().setViewAs(bob.id())));
        world.runUntil(() -> ada.player.id() == bob.id());
        world.walk(bob, at(46, 6));

        assertTrue(ada.debugger.isBorrowed());
        assertEquals(at(46, 6), ada.player.drawn());
        assertEquals(
                Set.of(bob.id(), cy.id()),
                ada.player.view().units().stream().map(Unit::id).collect(Collectors.toSet()));

        ada.give(order().setWatch(watch()));
        world.runUntil(() -> ada.player.id() == own);
        world.walk(ada.player, at(8, 44));
        assertEquals(at(8, 44), ada.player.drawn());
        assertFalse(ada.player.sees(bob));
    }

    @Test
    void viewComesBackWhenItsPlayerLeaves() {
        ScenarioPlayer bob = world.join("Bob", at(44, 2));
        ada.give(order().setWatch(watch().setViewAs(bob.id())));
        world.runUntil(ada.debugger::isBorrowed);

        bob.client.close();
        world.runFor(ofSeconds(1));

        assertEquals("Ada", ada.player.self().name());
    }

    @Test
    void censusCountsEveryUnitAndFindsTheBusyCell() {
        ScenarioPlayer bob = world.join("Bob", at(44, 2));
        world.join("Cy", at(45, 3));
        world.runFor(ofSeconds(2));
        ada.watch(watch().setCensus(true), report -> report.getCellsCount() > 0);

        bob.client.walkTo(at(46, 6));
        Wire.ZoneReport report = ada.watch(
                watch().setCensus(true), one -> one.getCellsList().stream().anyMatch(cell -> cell.getCommands() > 0));

        assertEquals(3, PoseCodec.decode(report.getUnits()).size());
        Wire.ZoneReport.CellLoad busiest =
                Collections.max(report.getCellsList(), Comparator.comparingInt(Wire.ZoneReport.CellLoad::getBytes));
        assertEquals(new Cell(2, 0), WorldCodec.decodeCell(busiest.getCell()));
        assertEquals(List.of(2, 1), List.of(busiest.getUnits(), busiest.getCommands()));
    }

    @Test
    void inspectionTellsOfAUnitOutOfView() {
        ScenarioPlayer bob = world.join("Bob", at(44, 2));
        world.join("Cy", at(45, 3));
        ada.watch(watch().setInspect(bob.id()), Wire.ZoneReport::hasInspection);

        bob.client.walkTo(at(46, 6));
        Wire.ZoneReport.Inspection found = ada.watch(
                        watch().setInspect(bob.id()),
                        report -> report.getInspection().getCommandsCount() > 0)
                .getInspection();

        assertSays(found.getCommands(0), "walk to (46.00, 6.00)");
        assertEquals(List.of("Bob", "Cy"), found.getWatchersList());
    }

    @Test
    void timingsComeForEveryFrameWithEachClientsRoundTrip() {
        ScenarioPlayer bob = world.join("Bob", at(6, 44), ObstacleMap.FAR_AWAY);
        world.runFor(ofSeconds(5));
        ada.watch(watch().setTimings(true), report -> report.getTimingsCount() > 0);

        bob.client.walkTo(at(20, 44));
        Wire.ZoneReport report = ada.watch(
                watch().setTimings(true),
                one -> one.getTimingsList().stream().anyMatch(timing -> timing.getInbox() > 0));

        assertEquals(5, report.getTimingsCount());
        assertEquals(
                List.of("Ada", "Bob"),
                report.getClientsList().stream()
                        .map(Wire.ZoneReport.Client::getName)
                        .sorted()
                        .toList());
        assertEquals(
                200,
                report.getClientsList().stream()
                        .mapToInt(Wire.ZoneReport.Client::getRoundTripMs)
                        .max()
                        .orElseThrow(),
                15);
    }

    @Test
    void botsComeStrollAndGo() {
        assertSays(ada.give(bots(10)), "10 added bots");
        world.runUntil(
                () -> world.units().size() == 11 && world.units().stream().anyMatch(Unit::isMoving));

        assertSays(ada.refusalOf(bots(Integer.MAX_VALUE)), "takes 1000");
        assertSays(ada.give(bots(Integer.MIN_VALUE)), "0 added bots");
        world.runUntil(() -> world.units().size() == 1);
    }

    @Test
    void playerWhoseLinkIsDroppedComesBackAsTheSameUnit() {
        ScenarioPlayer bob = world.join("Bob", at(6, 44), ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY));
        int id = bob.id();

        assertEquals("Dropped the link of Bob.", ada.give(order().setDropLink(id)));

        world.runUntil(() -> !bob.heard(ClientEvent.Reconnected.class).isEmpty());
        assertEquals(id, bob.id());
        assertSays(ada.refusalOf(order().setDropLink(99)), "There is no '#99'");
    }

    @Test
    void floodOfOrdersIsRefusedAndThePlayerStays() {
        List<CompletableFuture<UserMessage>> orders = Stream.generate(() -> ada.debugger.order(order().setSlowness(1)))
                .limit(70)
                .toList();

        assertSays(ada.refusalOf(orders.get(69)), "too many debug orders");
        assertEquals("", ada.await(orders.get(59)).english());
        assertTrue(ada.player.isConnected());
    }
}
