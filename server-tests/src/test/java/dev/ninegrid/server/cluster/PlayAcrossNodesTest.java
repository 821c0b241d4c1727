package dev.ninegrid.server.cluster;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.diagnostics.ClickLatency;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** All that works in one process, with its parts on different nodes. */
class PlayAcrossNodesTest extends ClusterFixture {
    @ParameterizedTest
    @EnumSource
    void playersAtTwoGatesSeeEachOtherAndTakeTheirStateThroughAPortal(SyncMode mode) {
        ScenarioPlayer ada =
                world.tryJoining(Login.guest("Ada"), PATIENT.withSync(mode).withPredicting(true));
        ScenarioPlayer bo = world.tryJoining(Login.guest("Bo"), PATIENT);
        assertNotEquals(cluster.gateOf(ada), cluster.gateOf(bo));
        world.walk(ada, at(4, 8));
        assertEquals(at(4, 8), bo.positionOf(ada));
        await(bo.client.act("poke"));

        cross(ada);
        world.runUntil(
                () -> ada.client.own().orElseThrow().isPredicted() && ada.view().lastInput() == 2);

        assertNotEquals(cluster.hostOf(ada), cluster.hostOf(bo));
        assertEquals(
                List.of(6L, 4L, 1),
                List.of(keysOf(ada), keysOf(bo), ada.view().ownAttributes().get("trips")));
        assertEquals("west", await(ada.client.fetchMap(share -> {})).name());

        assertUndisturbed(ada);
    }

    @Test
    void aNameHasOneUnitWhicheverGateItComesThrough() {
        ScenarioPlayer first = ChatPlayer.account(world, "Ada").player;
        ScenarioPlayer second = ChatPlayer.account(world, "Ada").player;
        ScenarioPlayer bo = world.tryJoining(Login.guest("Bo"), PATIENT);
        ScenarioPlayer namesake = world.tryJoining(Login.guest("BO"), PATIENT);

        assertNotEquals(cluster.gateOf(first), cluster.gateOf(second));
        assertNotEquals(cluster.gateOf(bo), cluster.gateOf(namesake));
        assertEquals(Trouble.TAKEN_OVER, first.awaitEnd().trouble());
        assertEquals(first.id(), second.id());
        assertEquals(Trouble.NAME_TAKEN, namesake.awaitEnd().trouble());
        assertEquals(List.of("Ada", "Bo"), playersInZones());
    }

    @Test
    void chatGuildsItemsAndModerationReachEveryGate() {
        ChatPlayer ada = ChatPlayer.owner(world, "Ada");
        ChatPlayer bo = ChatPlayer.account(world, "Bo");
        ada.type("/guild create Owls");
        ada.type("/guild invite Bo");
        bo.type("/guild join");
        ada.type("/s near");
        cross(bo.player);
        ada.type("/s far");
        ada.type("/g see [item:Old Key]");
        bo.heard("nearby Ada: near", "guild Ada: see [Old Key]");

        await(ada.player.client.ban("bo"));

        assertEquals(Trouble.BANNED, bo.player.awaitEnd().trouble());
        world.runUntil(() -> playersInZones().equals(List.of("Ada")));
    }

    @Test
    void rulesReachAndRankPlayersOnOtherNodes() {
        ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
        cross(ada);
        ScenarioPlayer bo = ChatPlayer.owner(world, "Bo").player;
        world.runFor(Duration.ofMillis(1_100));

        await(bo.client.command("wave", "ada"));
        await(bo.client.command("top", ""));
        world.runFor(Duration.ofMillis(200));

        assertEquals(List.of("Bo waves."), noticesOf(ada));
        assertEquals(List.of("[Ada, Bo]"), noticesOf(bo));
    }

    @Test
    void workbenchNamesTheNodesAndKnowsTheLinksOfOtherGates() {
        var ada = DebuggingPlayer.owning(world, at(5, 5));
        world.tryJoining(Login.guest("Bo"), PATIENT);
        ada.debugger.traceClicks(true);
        world.runFor(Duration.ofSeconds(1));
        world.walk(ada.player, at(5, 8));

        ClickLatency click = ClickLatency.ofLast(ada.journal());
        DebuggingPlayer.assertSays(
                click.sentence().english(),
                "gate on " + cluster.gateOf(ada.player).self().name(),
                "zone on " + cluster.hostOf(ada.player).self().name());
        assertTrue(
                click.stages().stream()
                        .anyMatch(stage -> stage.name().english().equals("Between nodes") && stage.micros() > 0),
                click.toString());
        ada.give(DebuggingPlayer.order()
                .setBots(Wire.DebugOrder.Bots.newBuilder().setCount(1)));
        Wire.ZoneReport report =
                ada.watch(Wire.DebugOrder.Watch.newBuilder().setTimings(true), seen -> seen.getClientsCount() == 3);
        assertEquals(
                List.of(true, true, false),
                report.getClientsList().stream()
                        .map(Wire.ZoneReport.Client::getConnected)
                        .toList());
    }

    @Test
    void gateServesTheMapThatTheZonesNodeHasReloaded() {
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        TwoMapGame.write(folder.resolve("maps/east.tmx"), TwoMapGame.map("west").replace("x='200'", "x='300'"));

        cluster.hostOf(ada).server.components.play(TwoMapGame.load(folder, cluster.game, rules));
        world.runUntil(() -> !ada.heard(ClientEvent.MapChanged.class).isEmpty());

        assertTrue(
                await(ada.client.fetchMap(share -> {})).walls().get(0).points().contains(at(30, 0)));
        assertUndisturbed(ada);
    }

    @Test
    void lobbyListsThePlayersOfAllGates() {
        ChatPlayer.guest(world, "Ada");
        ChatPlayer.guest(world, "Bo");
        world.runFor(Duration.ofSeconds(1));

        ScenarioPlayer cy = world.tryJoining(Login.guest("Cy"), PATIENT.withLobby(true));

        assertEquals(
                2, cy.heard(ClientEvent.InLobby.class).get(0).lobby().members().size());
    }

    @Test
    void lostMailIsAnsweredOrMadeUpFor() {
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        cluster.losesMail = true;
        int click = ada.client.walkTo(at(5, 9));
        CompletableFuture<Void> poke = ada.client.act("poke");
        world.runFor(Duration.ofSeconds(1));
        cluster.losesMail = false;

        DebuggingPlayer.assertSays(
                assertThrows(CompletionException.class, () -> await(poke)).getMessage(), "did not answer in time");
        world.runUntil(() -> ada.view().lastInput() == click);
        assertEquals(at(5, 5), ada.self().position());
    }

    @Test
    void zoneSendsAGateNoMoreForMoreViewersOfTheSameCells() {
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        ChatPlayer.guest(world, "Bo");
        long forTwo = bytesInAWhile(cluster.hostOf(ada));
        IntStream.range(0, 30).forEach(index -> world.join("Idle " + index, at(5, 5)));

        assertEquals(1, (double) bytesInAWhile(cluster.hostOf(ada)) / forTwo, 0.1);
    }

    private long bytesInAWhile(SimulatedCluster.SimulatedNode node) {
        // Each player's own news would count too.
        world.runFor(Duration.ofSeconds(1));
        node.server.zones.zones().forEach(zone -> zone.api().players().forEach(player -> player.cancelTimer("second")));
        long before = node.bytesSent();
        world.runFor(Duration.ofSeconds(7));
        return node.bytesSent() - before;
    }
}
