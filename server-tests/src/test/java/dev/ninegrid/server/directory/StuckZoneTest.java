package dev.ninegrid.server.directory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.KeyTradingRules;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.server.watchdog.HealthProblem;
import dev.ninegrid.server.zone.ManualZoneScheduler;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.world.Position;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What players and other zones notice of a zone that stalls or fails, on a single server and in a cluster. */
@Tag("slow")
class StuckZoneTest {
    @TempDir
    Path folder;

    private SimulatedCluster cluster;
    private Scenario world;

    private void start(boolean inCluster) {
        LoadedGame game = TwoMapGame.load(TwoMapGame.writeIn(folder), null, new KeyTradingRules());
        if (inCluster) {
            cluster = new SimulatedCluster(game, Scenario.newDatabase());
            world = cluster.start(NodeRole.REALM, NodeRole.CHAT, NodeRole.GATE).server;
            cluster.start(NodeRole.ZONE);
            world.runFor(Duration.ofSeconds(1));
        } else {
            world = Scenario.playing(game, Scenario.newDatabase());
        }
    }

    private ScenarioPlayer join(String name) {
        return world.tryJoining(Login.accountOrNew(name, "password1"), ClientOptions.PLAIN);
    }

    private ManualZoneScheduler zones() {
        return cluster == null ? world.zones : cluster.at(2).zones;
    }

    private ZoneSimulation zoneOf(ScenarioPlayer player) {
        return zones().zones().stream()
                .filter(zone -> zone.id() == player.view().map().zone())
                .findAny()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stalledZoneHoldsUpNoRankingAndTakesNoNewcomer(boolean inCluster) {
        start(inCluster);
        ScenarioPlayer ada = join("Ada");
        ScenarioPlayer bo = join("Bo");
        ClusterFixture.cross(bo);
        world.runFor(Duration.ofSeconds(4));
        ZoneSimulation stuck = zoneOf(ada);

        zones().setStalled(stuck, true);
        var unused = bo.client.command("top", "");
        world.runFor(Duration.ofSeconds(4));

        assertLinesMatch(List.of("\\[(Ada, Bo|Bo, Ada)]"), ClusterFixture.noticesOf(bo));
        assertEquals(List.of(ZoneMessage.NOT_ANSWERING.english()), ClusterFixture.noticesOf(ada));
        ScenarioPlayer cy = join("Cy");
        assertEquals("east", cy.view().map().name());
        assertNotEquals(stuck.id(), cy.view().map().zone());

        long frame = ada.view().frame();
        zones().setStalled(stuck, false);
        world.runFor(Duration.ofSeconds(10));
        assertEquals(stuck.id(), ada.view().map().zone());
        assertTrue(ada.view().frame() > frame + 200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void playersOfAFailedZoneComeBackAsSavedAndOthersNoticeNothing(boolean inCluster) {
        start(inCluster);
        ScenarioPlayer ada = join("Ada");
        ScenarioPlayer bo = join("Bo");
        ClusterFixture.cross(bo);
        world.walk(ada, Scenario.at(5, 9));
        world.runFor(Duration.ofSeconds(3));
        ZoneSimulation failed = zoneOf(ada);

        zones().fail(failed);
        world.runUntil(() -> ada.view().map().zone() != failed.id());

        assertEquals(Scenario.at(5, 9), ada.self().position());
        assertEquals(KeyTradingRules.KEYS, ClusterFixture.keysOf(ada));
        assertEquals(
                List.of("This map has stopped working, and starts again. You are as you were last saved."),
                ClusterFixture.noticesOf(ada));
        assertEquals(List.of(), ClusterFixture.noticesOf(bo));
        ClusterFixture.assertUndisturbed(ada);
        ClusterFixture.assertUndisturbed(bo);
    }

    @Test
    void mapWhoseZonesKeepFailingRestsAndIsThenTriedAgain() {
        start(false);
        ScenarioPlayer ada = join("Ada");
        for (int round = 0; round < 3; round++) {
            zones().fail(zoneOf(ada));
            world.runFor(Duration.ofSeconds(1));
        }

        assertFalse(ada.isConnected());
        assertTrue(ada.awaitEnd().toString().contains("is not working just now"));
        world.runFor(Duration.ofMinutes(3));
        assertEquals("east", join("Ada").view().map().name());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void transferThatIsLostOnTheWayOutOrInIsMadeUpFor(boolean onTheWayOut) {
        start(true);
        ScenarioPlayer ada = join("Ada");
        var lost = new AtomicBoolean();
        cluster.losesNote = note -> (onTheWayOut
                        ? note.getToCoordinator().hasTransfer()
                        : note.getToZoneNode().hasAdmit())
                && !lost.getAndSet(true);

        ada.client.walkTo(KeyTradingRules.PORTAL);
        world.runUntil(lost::get);
        world.runFor(Duration.ofSeconds(7));

        assertEquals("west", ada.view().map().name());
        assertEquals(KeyTradingRules.KEYS, ClusterFixture.keysOf(ada));
        assertEquals(
                1,
                cluster.zones().stream()
                        .flatMap(zone -> zone.api().players().stream())
                        .count());
        ClusterFixture.assertUndisturbed(ada);
    }

    @Test
    void playerWhoseLoadingNeverEndsIsToldAndCanTryAgain() {
        start(false);
        var held = new ArrayList<Runnable>();
        world.saving = held::add;

        ScenarioPlayer ada = join("Ada");

        assertTrue(ada.awaitEnd().toString().contains("cannot load your character"));
        world.saving = Runnable::run;
        held.forEach(Runnable::run);
        world.runFor(Duration.ofSeconds(1));
        assertEquals(List.of(), world.zone.api().players());
        assertEquals("east", join("Ada").view().map().name());
    }

    @Test
    void clusterSaysThatAZoneRunsNowhere() {
        cluster = new SimulatedCluster(
                TwoMapGame.load(TwoMapGame.writeIn(folder), null, new KeyTradingRules()), Scenario.newDatabase());
        world = cluster.start(NodeRole.REALM, NodeRole.CHAT, NodeRole.GATE).server;
        ScenarioPlayer ada = world.beginJoining(Login.guest("Ada"), ClientOptions.PLAIN);

        world.runFor(Duration.ofSeconds(25));
        assertLinesMatch(
                List.of("The zone east runs on no node.*"),
                world.components.topology.problems().stream()
                        .map(HealthProblem::message)
                        .toList());

        cluster.start(NodeRole.ZONE);
        world.runFor(Duration.ofSeconds(3));
        assertEquals(List.of(), world.components.topology.problems());
        assertTrue(ada.client.view().isPresent());
    }

    @Test
    void clicksNeverWaitForTracesAndAZoneHasOneTraceUnderWay() {
        world = Scenario.openField();
        var traces = new ArrayDeque<Runnable>();
        world.tracer = traces::add;
        ScenarioPlayer ada = world.join("Ada", Scenario.at(0, 0));
        ScenarioPlayer bo = world.join("Bo", Scenario.at(0, 0));
        ada.client.debug(false, true);
        bo.client.debug(false, true);

        for (int x = 1; x <= 3; x++) {
            world.walk(ada, Scenario.at(x, 0));
            world.walk(bo, Scenario.at(x, 1));
        }

        assertEquals(Scenario.at(3, 0), ada.self().position());
        while (!traces.isEmpty()) {
            assertEquals(1, traces.size());
            traces.remove().run();
            world.runFor(Duration.ofMillis(200));
        }
        assertEquals(List.of(Scenario.at(1, 0), Scenario.at(3, 0)), goalsTracedFor(ada));
        assertEquals(List.of(Scenario.at(3, 1)), goalsTracedFor(bo));
    }

    private static List<Position> goalsTracedFor(ScenarioPlayer player) {
        return player.heard(ClientEvent.Searched.class).stream()
                .map(searched -> searched.trace().goal())
                .toList();
    }
}
