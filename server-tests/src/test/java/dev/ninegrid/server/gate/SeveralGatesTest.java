package dev.ninegrid.server.gate;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.link.GateLoad;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.KeyTradingRules;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two gates on the fake clock, each with its own task queue. The first player gets the first gate. */
@Tag("slow")
class SeveralGatesTest {
    private static final ClientOptions LOBBY =
            ClientOptions.PLAIN.withLobby(true).withChat(false);

    private Scenario world = start(new ServerSetup());

    private static Scenario start(ServerSetup setup) {
        return Scenario.with(setup.gateThreads(2), Scenario.newDatabase());
    }

    private List<Integer> playersByGate() {
        world.runFor(Duration.ofMillis(100));
        return world.gate.loads().stream().map(GateLoad::players).toList();
    }

    @Test
    void playersOfDifferentGatesSeeEachOtherAndShareTheSending() {
        ScenarioPlayer ada = world.join("Ada", at(1, 1));
        ScenarioPlayer bo = world.join("Bo", at(2, 2));

        world.walk(ada, at(20, 1));
        world.walk(bo, at(2, 20));

        assertEquals(at(20, 1), bo.positionOf(ada));
        assertEquals(at(2, 20), ada.positionOf(bo));
        List<GateLoad> loads = world.gate.loads();
        assertEquals(
                0.5,
                (double) loads.get(0).frames()
                        / (loads.get(0).frames() + loads.get(1).frames()),
                0.05);
    }

    @Test
    void newPlayersGoToTheGateWithTheFewest() {
        List<ScenarioPlayer> players = Stream.of("Ada", "Bo", "Cy", "Di")
                .map(name -> world.join(name, at(1, 1)))
                .toList();
        players.get(1).client.close();
        players.get(3).client.close();
        assertEquals(List.of(2, 0), playersByGate());

        world.join("Ed", at(1, 1));
        world.join("Flo", at(1, 1));

        assertEquals(List.of(2, 2), playersByGate());
    }

    @Test
    void playerLimitHoldsForPlayersWhoEnterAtOnceOnBothGates() {
        world = start(new ServerSetup().maxPlayers(1));
        List<ScenarioPlayer> both = Stream.of("Ada", "Bo")
                .map(name -> world.tryJoining(Login.guest(name), LOBBY))
                .toList();

        both.forEach(player -> player.client.enter());
        world.runFor(Duration.ofSeconds(1));

        assertEquals(1, world.gate.population());
        assertTrue(both.get(0).isConnected());
        assertTrue(both.get(1).awaitEnd().reason().contains("full"));
    }

    @Test
    void secondLoginTakesTheUnitFromAnotherGate() {
        ScenarioPlayer first = ChatPlayer.account(world, "Ada").player;

        ScenarioPlayer second = world.tryJoining(Login.accountOrNew("Ada", ChatPlayer.PASSWORD), ClientOptions.PLAIN);

        assertEquals(Trouble.TAKEN_OVER, first.awaitEnd().trouble());
        assertEquals(first.id(), second.id());
        assertEquals(List.of(0, 1), playersByGate());
        assertEquals(1, world.gate.population());
    }

    @Test
    void playerReconnectsThroughAnotherGate() {
        ScenarioPlayer ada = world.join("Ada", at(1, 1));
        ScenarioPlayer bo = world.join("Bo", at(2, 2), ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY));
        int unit = bo.id();
        ada.client.close();
        assertEquals(List.of(0, 1), playersByGate());

        bo.client.cut();
        world.runUntil(() -> !bo.heard(ClientEvent.Reconnected.class).isEmpty());
        world.walk(bo, at(9, 2));

        assertEquals(unit, bo.id());
        assertEquals(List.of(1, 0), playersByGate());
        assertEquals(0, world.gate.away());
    }

    @Test
    void kickReachesTheWorldAndTheLobbyOfAnotherGate() {
        DebuggingPlayer host = DebuggingPlayer.owning(world, at(1, 1));
        ScenarioPlayer playing = world.join("Bo", at(2, 2));
        host.await(host.player.client.kick("Bo"));
        assertTrue(playing.awaitEnd().reason().contains("kicked"));

        ScenarioPlayer waiting = world.tryJoining(Login.guest("Cy"), LOBBY);
        host.await(host.player.client.kick("Cy"));

        assertTrue(waiting.awaitEnd().reason().contains("kicked"));
        assertEquals(List.of(1, 0), playersByGate());
        assertEquals(1, world.gate.load());
    }

    @Test
    void addressLimitCountsTheSlotsOfAllGates() throws UnknownHostException {
        world = start(new ServerSetup().maxConnectionsPerAddress(4));
        world.nextAddress = InetAddress.getByName("192.0.2.1");
        ClientOptions quiet = ClientOptions.PLAIN.withChat(false);
        for (int pair = 0; pair < 2; pair++) {
            List<ScenarioPlayer> both =
                    List.of(world.join("Ada" + pair, at(1, 1), quiet), world.join("Bo" + pair, at(2, 2), quiet));
            assertEquals(List.of(1, 1), playersByGate());
            both.forEach(player -> player.client.cut());
            assertEquals(List.of(0, 0), playersByGate());
        }

        assertTrue(
                world.tryJoining(Login.guest("Cy"), quiet).awaitEnd().reason().contains("4 players here already"));
    }

    @Test
    void banTakesEffectWhileThePlayersGateIsStalled() {
        DebuggingPlayer host = DebuggingPlayer.owning(world, at(1, 1));
        ScenarioPlayer bo = world.join("Bo", at(2, 2));
        world.stallGate(1);

        host.await(host.player.client.ban("Bo"));
        world.runUntil(() -> host.player.client.view().orElseThrow().units().size() == 1);
        assertEquals(1, world.gate.population());
        assertTrue(bo.isConnected());
        assertEquals(
                Trouble.BANNED,
                world.tryJoining(Login.guest("Bo"), LOBBY).awaitEnd().trouble());

        world.resumeGates();
        assertEquals(Trouble.BANNED, bo.awaitEnd().trouble());
        assertEquals(List.of(1, 0), playersByGate());
    }

    @Test
    void stalledGateHoldsUpNobodyElseAndItsPlayersCatchUp() {
        ScenarioPlayer ada = world.join("Ada", at(1, 1));
        ScenarioPlayer bo = world.join("Bo", at(2, 2));
        world.stallGate(1);

        world.walk(ada, at(20, 1));
        world.runFor(Duration.ofSeconds(1));
        assertEquals(at(20, 1), ada.positionOf(ada));
        assertEquals(at(1, 1), bo.positionOf(ada));

        world.resumeGates();
        world.runUntil(() -> bo.positionOf(ada).equals(at(20, 1)));
        assertEquals(0, bo.client.stats().desyncs());
    }

    @Test
    void newPlayersAvoidAStalledGateUntilItRunsAgain() {
        world.stallGate(1);
        world.join("Ada", at(1, 1));
        world.runFor(Duration.ofSeconds(1));

        world.join("Bo", at(2, 2));
        assertEquals(List.of(2, 0), playersByGate());

        world.resumeGates();
        world.join("Cy", at(3, 3));
        assertEquals(List.of(2, 1), playersByGate());
    }

    @Test
    void zoneReportHasTheConnectionsOfAllGates() {
        DebuggingPlayer host = DebuggingPlayer.owning(world, at(1, 1));
        world.join("Bo", at(2, 2));

        Wire.ZoneReport report =
                host.watch(Wire.DebugOrder.Watch.newBuilder().setCensus(true), any -> any.getClientsCount() == 2);

        assertTrue(report.getClientsList().stream().allMatch(Wire.ZoneReport.Client::getConnected));
    }

    @Test
    void gateNodeOfAClusterRunsSeveralAndDrainsThemAll(@TempDir Path folder) {
        var cluster = new SimulatedCluster(
                TwoMapGame.load(TwoMapGame.writeIn(folder), null, new KeyTradingRules()), Scenario.newDatabase());
        Scenario realm = cluster.start(NodeRole.REALM, NodeRole.CHAT, NodeRole.ZONE).server;
        SimulatedCluster.SimulatedNode node = cluster.start(new ServerSetup().gateThreads(2), NodeRole.GATE);
        world = node.server;
        world.runFor(Duration.ofSeconds(2));
        List<ScenarioPlayer> players = Stream.of("Ada", "Bo")
                .map(name -> realm.tryJoining(Login.guest(name), ClusterFixture.PATIENT))
                .toList();
        players.forEach(ClusterFixture::cross);
        players.forEach(ClusterFixture::assertUndisturbed);
        assertEquals(List.of(1, 1), playersByGate());
        int unit = players.get(1).id();

        Scenario next = cluster.start(NodeRole.GATE).server;
        world.runFor(Duration.ofSeconds(2));
        node.drain();
        realm.runUntil(() -> players.stream()
                .noneMatch(player -> player.heard(ClientEvent.Reconnected.class).isEmpty()));

        assertEquals(2, next.gate.population());
        assertEquals(unit, players.get(1).id());
    }

    @Test
    void dedicatedServerGivesHalfOfItsCoresToGates() {
        assertEquals(
                List.of(1, 1, 1, 2, 4, 8),
                Stream.of(1, 2, 3, 4, 8, 96).map(ServerSetup::gateThreadsFor).toList());
    }
}
