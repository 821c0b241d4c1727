package dev.ninegrid.server;

import static dev.ninegrid.server.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.why.Waterfall;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** All that works in one process, with its parts on different nodes. */
class AcrossNodesTest extends FleetTest {
    @ParameterizedTest
    @EnumSource
    void playersAtTwoGatesSeeEachOtherAndTakeTheirStateThroughAPortal(SyncMode mode) {
        TestPlayer ada =
                world.tryJoining(Login.guest("Ada"), PATIENT.withSync(mode).withPredicting(true));
        TestPlayer bo = world.tryJoining(Login.guest("Bo"), PATIENT);
        assertNotEquals(fleet.gateOf(ada), fleet.gateOf(bo));
        world.walk(ada, at(4, 8));
        assertEquals(at(4, 8), bo.positionOf(ada));
        await(bo.client.act("poke"));

        cross(ada);
        world.runUntil(
                () -> ada.client.own().orElseThrow().isPredicted() && ada.view().lastInput() == 2);

        assertNotEquals(fleet.hostOf(ada), fleet.hostOf(bo));
        assertEquals(
                List.of(6L, 4L, 1),
                List.of(keysOf(ada), keysOf(bo), ada.view().ownAttributes().get("trips")));
        assertEquals("west", await(ada.client.fetchMap(share -> {})).name());

        assertUndisturbed(ada);
    }

    @Test
    void aNameHasOneUnitWhicheverGateItComesThrough() {
        TestPlayer first = Talker.account(world, "Ada").player;
        TestPlayer second = Talker.account(world, "Ada").player;
        TestPlayer bo = world.tryJoining(Login.guest("Bo"), PATIENT);
        TestPlayer namesake = world.tryJoining(Login.guest("BO"), PATIENT);

        assertNotEquals(fleet.gateOf(first), fleet.gateOf(second));
        assertNotEquals(fleet.gateOf(bo), fleet.gateOf(namesake));
        assertEquals(Trouble.TAKEN_OVER, first.awaitEnd().trouble());
        assertEquals(first.id(), second.id());
        assertEquals(Trouble.NAME_TAKEN, namesake.awaitEnd().trouble());
        assertEquals(List.of("Ada", "Bo"), playersInZones());
    }

    @Test
    void chatGuildsItemsAndModerationReachEveryGate() {
        Talker ada = Talker.owner(world, "Ada");
        Talker bo = Talker.account(world, "Bo");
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
        TestPlayer ada = Talker.owner(world, "Ada").player;
        cross(ada);
        TestPlayer bo = Talker.owner(world, "Bo").player;
        world.runFor(Duration.ofMillis(1_100));

        await(bo.client.command("wave", "ada"));
        await(bo.client.command("top", ""));
        world.runFor(Duration.ofMillis(200));

        assertEquals(List.of("Bo waves."), noticesOf(ada));
        assertEquals(List.of("[Ada, Bo]"), noticesOf(bo));
    }

    @Test
    void workbenchNamesTheNodesAndKnowsTheLinksOfOtherGates() {
        var ada = Sleuth.owning(world, at(5, 5));
        world.tryJoining(Login.guest("Bo"), PATIENT);
        ada.debugger.traceClicks(true);
        world.runFor(Duration.ofSeconds(1));
        world.walk(ada.player, at(5, 8));

        Waterfall click = Waterfall.ofLast(ada.journal());
        Sleuth.assertSays(
                click.sentence(),
                "gate on " + fleet.gateOf(ada.player).self().name(),
                "zone on " + fleet.hostOf(ada.player).self().name());
        assertTrue(
                click.stages().stream().anyMatch(stage -> stage.name().equals("Between nodes") && stage.micros() > 0),
                click.toString());
        ada.give(Sleuth.order().setBots(Wire.DebugOrder.Bots.newBuilder().setCount(1)));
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
        TestPlayer ada = Talker.guest(world, "Ada").player;
        Arena.write(folder.resolve("maps/east.tmx"), Arena.map("west").replace("x='200'", "x='300'"));

        fleet.hostOf(ada).server.services.play(Arena.load(folder, fleet.game, market));
        world.runUntil(() -> !ada.heard(ClientEvent.MapChanged.class).isEmpty());

        assertTrue(
                await(ada.client.fetchMap(share -> {})).walls().get(0).points().contains(at(30, 0)));
        assertUndisturbed(ada);
    }

    @Test
    void lobbyListsThePlayersOfAllGates() {
        Talker.guest(world, "Ada");
        Talker.guest(world, "Bo");
        world.runFor(Duration.ofSeconds(1));

        TestPlayer cy = world.tryJoining(Login.guest("Cy"), PATIENT.withLobby(true));

        assertEquals(
                2, cy.heard(ClientEvent.InLobby.class).get(0).lobby().members().size());
    }

    @Test
    void lostMailIsAnsweredOrMadeUpFor() {
        TestPlayer ada = Talker.guest(world, "Ada").player;
        fleet.losesMail = true;
        int click = ada.client.walkTo(at(5, 9));
        CompletableFuture<Void> poke = ada.client.act("poke");
        world.runFor(Duration.ofSeconds(1));
        fleet.losesMail = false;

        Sleuth.assertSays(
                assertThrows(CompletionException.class, () -> await(poke)).getMessage(), "did not answer in time");
        world.runUntil(() -> ada.view().lastInput() == click);
        assertEquals(at(5, 5), ada.self().position());
    }

    @Test
    void zoneSendsAGateNoMoreForMoreViewersOfTheSameCells() {
        TestPlayer ada = Talker.guest(world, "Ada").player;
        Talker.guest(world, "Bo");
        long forTwo = bytesInAWhile(fleet.hostOf(ada));
        IntStream.range(0, 30).forEach(index -> world.join("Idle " + index, at(5, 5)));

        assertEquals(1, (double) bytesInAWhile(fleet.hostOf(ada)) / forTwo, 0.1);
    }

    private long bytesInAWhile(Fleet.Member node) {
        // Each player's own news would count too.
        world.runFor(Duration.ofSeconds(1));
        node.server
                .zones
                .zones()
                .forEach(zone -> zone.scene().players().forEach(player -> player.cancelTimer("second")));
        long before = node.bytesSent();
        world.runFor(Duration.ofSeconds(7));
        return node.bytesSent() - before;
    }
}
