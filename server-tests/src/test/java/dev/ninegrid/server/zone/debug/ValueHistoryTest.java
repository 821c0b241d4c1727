package dev.ninegrid.server.zone.debug;

import static dev.ninegrid.server.testing.DebuggingPlayer.assertSays;
import static dev.ninegrid.server.testing.DebuggingPlayer.order;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.OpenContainer;
import dev.ninegrid.client.OpenShop;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.History;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.Role;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.MarketGame;
import dev.ninegrid.server.testing.RewardGame;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a debugger learns about changes and handlers, and what a restart of the zone keeps. */
@Tag("slow")
class ValueHistoryTest {
    private static final History.Key GOLD = key(History.Key.Kind.ATTRIBUTE, "gold");

    @TempDir
    Path folder;

    private final RewardGame game = new RewardGame();
    private final Database database = Scenario.newDatabase();
    private Scenario world;
    private ScenarioPlayer ada;
    private DebuggingPlayer workbench;

    private static History.Key key(History.Key.Kind kind, String name) {
        return History.Key.newBuilder().setKind(kind).setName(name).build();
    }

    private void start() throws StoreException {
        join(Scenario.playing(game.loadIn(folder), database));
    }

    private void join(Scenario server) throws StoreException {
        world = server;
        ada = ChatPlayer.account(world, "Ada").player;
        database.accounts().grant(database.accounts().find("Ada").orElseThrow(), Role.DEBUG);
        workbench = new DebuggingPlayer(ada);
    }

    private void command(String name, String arguments) {
        workbench.await(ada.client.command(name, arguments));
    }

    private History ask(History.Query.Builder query) {
        long now = ada.view().frame();
        return workbench
                .watch(
                        Wire.DebugOrder.Watch.newBuilder().setHistory(query),
                        report -> report.getFrame() > now + 5
                                && report.getHistory().getQuery().equals(query.build()))
                .getHistory();
    }

    private History historyOf(int unit) {
        return ask(History.Query.newBuilder().setUnit(unit));
    }

    private History historyOf(int unit, History.Key key) {
        return ask(History.Query.newBuilder().setUnit(unit).setKey(key));
    }

    private static List<String> lines(History history) {
        return history.getChangesList().stream()
                .map(change -> change.getBefore() + " > " + change.getAfter() + ": " + change.getCause())
                .toList();
    }

    private List<Integer> idsOf(String kind) {
        return ada.view().units().stream()
                .filter(unit -> unit.kind().equals(kind))
                .map(Unit::id)
                .sorted()
                .toList();
    }

    @Test
    void changesAreKeptBeforeAnyoneAsksAndGetTheirExactLineAfterwards() throws StoreException {
        start();
        command("pay", "");
        assertEquals("No.", workbench.refusalOf(ada.client.command("pay", "refuse")));
        History.Change unobserved = historyOf(ada.id(), GOLD).getChanges(0);
        assertSays(unobserved.getHandlerSite(), "RewardGame.java:");
        assertEquals("", unobserved.getLine());

        command("pay", "");

        History history = historyOf(ada.id(), GOLD);
        assertEquals(List.of("55 > 60: command /pay by Ada", "50 > 55: command /pay by Ada"), lines(history));
        assertEquals(game.paidAt, history.getChanges(0).getLine());
        assertNotEquals(game.paidAt, history.getChanges(0).getHandlerSite());
        assertEquals(List.of(), history.getRemovedList(), "the rat of the refused command never existed");
    }

    @Test
    void engineNamesItsOwnChangesAndValuesThatNobodySet() throws StoreException {
        start();
        assertEquals(History.Source.DEFAULT, historyOf(ada.id(), GOLD).getSource());
        command("open", "guild");
        workbench.await(
                ada.client.trading().buy((OpenShop) ada.client.interaction().orElseThrow(), "badge", 1));
        History bought = historyOf(ada.id(), GOLD);
        assertEquals(List.of("50 > 30: Ada using a shop"), lines(bought));
        assertEquals("", bought.getChanges(0).getHandlerSite());

        int before = ada.id();
        ada.client.walkTo(Scenario.at(10, 5));
        world.runUntil(() -> ada.id() != before);

        assertEquals(List.of(" > 30: arriving from another zone"), lines(historyOf(ada.id(), GOLD)));
    }

    @Test
    void teleportsRemovalsAndTheirConsequencesNameTheirCause() throws StoreException {
        start();
        int rat = idsOf("rat").get(0);
        command("hop", "");
        command("kill", "");
        world.runFor(ofSeconds(3));

        assertSays(workbench.give(order().setMovesOf(ada.id())), "teleport", "/hop by Ada, at RewardGame.java:");
        assertSays(workbench.give(order().setMovesOf(rat)), "removal", "/kill by Ada, at RewardGame.java:");
        History gone = historyOf(rat);
        assertTrue(gone.getGone());
        assertEquals(rat, gone.getRemoved(0).getUnit());
        assertEquals(
                List.of("0 > 1: event UnitRemoved for rat #" + rat + ", after command /kill by Ada"),
                lines(historyOf(ada.id(), key(History.Key.Kind.ITEM, "sword"))));
        assertEquals(
                List.of("false > true: the respawn of its object on the map"),
                lines(historyOf(idsOf("rat").get(0))));
    }

    @Test
    void busyValuesAndUnitsDoNotPushOutThoseOfTheZoneOrAPlayer() throws StoreException {
        start();
        int rat = idsOf("rat").get(0);
        command("pay", "");
        command("record", "");
        command("swarm", "");
        world.runFor(ofSeconds(1));

        assertEquals(20, historyOf(0, key(History.Key.Kind.ATTRIBUTE, "beats")).getChangesCount());
        assertSays(
                lines(historyOf(0, key(History.Key.Kind.ATTRIBUTE, "record"))).toString(), "1 > 9");
        assertEquals(1, historyOf(ada.id(), GOLD).getChangesCount());
        assertEquals(0, historyOf(rat).getChangesCount(), "the other units share a limit");
        assertEquals(30, historyOf(rat).getRemovedCount());
    }

    @Test
    void rankingCountsEachHandlersOwnCallsSinceTheReset() throws StoreException {
        start();
        command("hop", "");
        workbench.give(order().setResetHandlerTimes(true));
        command("pay", "");
        assertEquals("No.", workbench.refusalOf(ada.client.command("pay", "refuse")));

        List<Wire.ZoneReport.HandlerTime> ranking = workbench
                .watch(Wire.DebugOrder.Watch.newBuilder().setTimings(true), report -> report.getHandlersCount() > 0)
                .getHandlersList();

        assertEquals(
                List.of("command /pay", "zone timer 'beat'"),
                ranking.stream()
                        .map(Wire.ZoneReport.HandlerTime::getDescription)
                        .sorted()
                        .toList());
        assertTrue(ranking.stream()
                .anyMatch(time -> time.getDescription().equals("command /pay") && time.getCalls() == 2));
    }

    @Test
    void restartRespawnsUnsavedUnitsAndNeitherLosesNorRepeatsSavedData() throws StoreException {
        start();
        List<Integer> chests = idsOf("chest");
        List<Integer> sacks = idsOf("sack");
        command("open", "chest");
        workbench.await(ada.client
                .trading()
                .withdraw((OpenContainer) ada.client.interaction().orElseThrow(), "gem", 2));
        command("kill", "");
        command("record", "");
        Map<String, Long> items = ada.view().items();

        for (int round = 0; round < 2; round++) {
            assertEquals("Restarted the zone.", workbench.give(order().setRestart(true)));
        }
        world.runFor(ofSeconds(4));

        assertEquals(items, ada.view().items());
        assertEquals(chests, idsOf("chest"));
        assertEquals(1, idsOf("rat").size());
        assertEquals(1, idsOf("sack").size());
        assertFalse(idsOf("sack").containsAll(sacks));
        assertEquals(9, world.zone.api().get(RewardGame.RECORD));
        assertTrue(world.zone.api().get(RewardGame.BEATS) < 110);
        assertEquals(
                Map.of("gem", 1), MarketGame.unitOf(world.zone.api(), "chest").items());

        world.crash();
        Scenario next = world.beside(game.loadIn(folder), database);
        next.runFor(ofSeconds(6));
        assertEquals(
                2,
                next.units().stream()
                        .filter(unit -> unit.kind().equals("chest"))
                        .count());
        assertEquals(
                Map.of("gem", 1), MarketGame.unitOf(next.zone.api(), "chest").items());
        assertEquals(9, next.zone.api().get(RewardGame.RECORD));
    }

    @Test
    void historyAndRestartWorkAcrossNodes() throws StoreException {
        var cluster = new SimulatedCluster(game.loadIn(folder), database);
        Scenario realm = cluster.start(NodeRole.REALM, NodeRole.CHAT).server;
        Stream.of(NodeRole.GATE, NodeRole.ZONE).forEach(cluster::start);
        realm.runFor(ofSeconds(1));
        join(realm);
        command("pay", "");

        workbench.give(order().setRestart(true));

        assertEquals(List.of("50 > 55: command /pay by Ada"), lines(historyOf(ada.id(), GOLD)));
        assertSays(
                lines(historyOf(idsOf("sack").get(0))).toString(), "event ZoneStarted, after Ada restarting the zone");
    }
}
