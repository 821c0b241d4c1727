package dev.ninegrid.server.cluster;

import static dev.ninegrid.server.cluster.NodeRole.GATE;
import static dev.ninegrid.server.cluster.NodeRole.ZONE;
import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.diagnostics.ClickLatency;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.KeyTradingRules;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.world.Unit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class NodeFaultsTest extends ClusterFixture {
    private static final Duration RECOVERY = Duration.ofSeconds(4);

    enum Victim {
        SOURCE,
        DESTINATION,
        COORDINATOR,
        GATE
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void playersOfAGateThatGoesComeBackThroughAnotherToTheSameUnits(boolean isDrained) {
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        ScenarioPlayer bo = ChatPlayer.guest(world, "Bo").player;
        world.walk(ada, at(4, 8));
        Unit before = ada.self();
        SimulatedCluster.SimulatedNode gate = cluster.gateOf(ada);

        (isDrained ? (Runnable) gate::drain : (Runnable) gate::kill).run();
        world.runUntil(() -> !ada.heard(ClientEvent.Reconnected.class).isEmpty());
        world.runFor(Duration.ofMinutes(1));

        assertEquals(cluster.gateOf(bo), cluster.gateOf(ada));
        assertEquals(before, ada.self());
        assertEquals(List.of("started east", "joined Ada", "joined Bo"), rules.log);
    }

    @Test
    void unitOfOneWhoNeverComesBackGoesAfterTheGracePeriod() {
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        ScenarioPlayer bo = ChatPlayer.guest(world, "Bo").player;
        ada.offline = true;

        cluster.gateOf(ada).kill();

        world.runUntil(() -> bo.view().unit(ada.id()).orElseThrow().away());
        world.runUntil(() -> !bo.sees(ada));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lostZoneStartsElsewhereFromWhatWasSaved(boolean withTheCoordinator) {
        ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
        ScenarioPlayer guest = ChatPlayer.guest(world, "Bo").player;
        cross(ada);
        cross(guest);
        world.walk(ada, at(4, 8));
        world.runFor(Duration.ofSeconds(2));

        cluster.hostOf(ada).kill();
        if (withTheCoordinator) {
            coordinator.kill();
        }
        ada.client.walkTo(at(1, 1));
        world.runFor(RECOVERY);

        assertEquals(
                List.of("west", at(4, 8), 5L),
                List.of(ada.view().map().name(), ada.self().position(), keysOf(ada)));
        assertTrue(guest.sees(ada));
        DebuggingPlayer.assertSays(noticesOf(ada).toString(), "does not answer", "as you were last saved");
        world.walk(ada, at(2, 8));
        assertUndisturbed(ada);
    }

    @Test
    void nodeThatIsCutOffRunsOnButSavesNothing() throws StoreException {
        ScenarioPlayer ada = ChatPlayer.account(world, "Ada").player;
        SimulatedCluster.SimulatedNode loser = cluster.hostOf(ada);
        ZoneSimulation zombie = loser.server.zones.zones().get(0);
        world.runFor(Duration.ofSeconds(3));

        loser.cutOff();
        world.runUntil(() -> cluster.hostOf(ada) != null
                && !cluster.hostOf(ada).equals(loser)
                && playersInZones().size() == 1);
        zombie.api().players().get(0).give("key", 100);
        world.runUntil(() -> loser.server.zones.zones().isEmpty());

        assertEquals(
                Map.of("Ada", "5"),
                cluster.database
                        .saves()
                        .valuesOf(cluster.game.gameVersion().data().id() + ".item.key"));
        assertUndisturbed(ada);
    }

    @Test
    void nodeThatIsCutOffWithTheCoordinatorSavesNoHalfOfADeal() throws StoreException {
        ScenarioPlayer ada = ChatPlayer.account(world, "Ada").player;
        ScenarioPlayer bo = ChatPlayer.account(world, "Bo").player;
        SimulatedCluster.SimulatedNode loser = cluster.hostOf(ada);
        ZoneSimulation zombie = loser.server.zones.zones().get(0);
        world.runFor(Duration.ofSeconds(3));
        bo.offline = true;

        // The node is paused. The next coordinator finds Ada, and has never heard of Bo.
        loser.kill();
        coordinator.kill();
        cluster.gateOf(bo).kill();
        world.runUntil(() -> playersInZones().equals(List.of("Ada")));
        zombie.api().players().get(0).take("key", 1);
        zombie.api().players().get(1).give("key", 1);
        var unused = zombie.stop(false);
        loser.server.components.sqlStore.close(System.nanoTime());

        assertEquals(
                Map.of("Ada", "5", "Bo", "5"),
                cluster.database
                        .saves()
                        .valuesOf(cluster.game.gameVersion().data().id() + ".item.key"));
    }

    @Test
    void drainedZoneWhoseMapHasLeftTheGameSendsItsPlayersToTheStart() {
        ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
        cross(ada);
        TwoMapGame.write(folder.resolve("maps/east.tmx"), TwoMapGame.map("north"));
        TwoMapGame.write(folder.resolve("maps/north.tmx"), TwoMapGame.map("east"));
        TwoMapGame.write(folder.resolve("game.json"), TwoMapGame.DATA.replace("west", "north"));
        cluster.play(TwoMapGame.load(folder, cluster.game, rules));

        cluster.hostOf(ada).drain();

        world.runUntil(() -> ada.view().map().name().equals("east"));
        assertEquals(KeyTradingRules.KEYS, keysOf(ada));
        assertUndisturbed(ada);
    }

    /** The transferring player is given a key in the last frames of the fade, after everyone's last periodic save. */
    @ParameterizedTest
    @EnumSource
    void portalLeavesOneOfEachPlayerAndItemWhicheverNodeDiesAtWhicheverStep(Victim victim) {
        var endings = new HashSet<String>();
        for (int step = 0; step < 10; step++) {
            startCluster();
            ScenarioPlayer scout = ChatPlayer.guest(world, "Scout").player;
            cross(scout);
            ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
            ScenarioPlayer bo = ChatPlayer.owner(world, "Bo").player;
            world.runFor(Duration.ofSeconds(2));
            SimulatedCluster.SimulatedNode doomed = switch (victim) {
                case SOURCE -> cluster.hostOf(ada);
                case DESTINATION -> cluster.hostOf(scout);
                case COORDINATOR -> coordinator;
                case GATE -> cluster.gateOf(ada);
            };
            ada.client.walkTo(KeyTradingRules.PORTAL);
            world.runUntil(() -> ada.view().isLeaving());
            await(bo.client.act("poke"));
            world.runUntil(() -> rules.log.contains("left Ada"));
            world.runFor(Duration.ofMillis(2L * step));

            doomed.kill();
            for (int tick = 0; tick < RECOVERY.toMillis() / 2; tick++) {
                world.runFor(Duration.ofMillis(2));
                assertTrue(Collections.frequency(playersInZones(), "Ada") <= 1);
            }

            assertEquals(List.of("Ada", "Bo", "Scout"), playersInZones(), "step " + step);
            assertEquals(2 * KeyTradingRules.KEYS, keysOf(ada, bo), "step " + step);
            endings.add(
                    ada.view().map().name() + " " + ada.view().ownAttributes().get("trips"));
            world.walk(ada, at(4, 8));
        }
        // The steps must reach from before the first message to after the last.
        assertEquals(
                switch (victim) {
                    case SOURCE -> Set.of("east null", "west null", "west 1");
                    case DESTINATION -> Set.of("west null");
                    case COORDINATOR -> Set.of("west null", "west 1");
                    case GATE -> Set.of("west 1");
                },
                endings);
    }

    @Test
    void drainedZoneGoesOnExactlyAsIfItHadStayed() {
        assertEquals(playThrough(false), playThrough(true));
    }

    /** Every unit in every frame, the rules' events, and what only the player knows. */
    private List<Object> playThrough(boolean drained) {
        startCluster();
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        int zone = ada.view().map().zone();
        world.runUntil(() -> ada.view().frame() == 40);
        Unit bell = ada.view().units().stream()
                .filter(unit -> unit.name().equals("Bell 1"))
                .findAny()
                .orElseThrow();
        await(ada.client.act("bite", bell.id()));
        ada.client.walkTo(at(35, 3));
        world.runUntil(() -> ada.view().frame() == 50);
        SimulatedCluster.SimulatedNode host = cluster.hostOf(ada);
        if (drained) {
            host.drain();
        }
        world.runUntil(() -> ada.view().frame() == 56);
        Duration cooldown = ada.view().cooldown("bite");
        world.runUntil(() -> ada.view().frame() == 500);

        assertEquals(drained, !host.equals(cluster.hostOf(ada)));
        assertEquals(List.of(at(35, 3), List.of()), List.of(ada.self().position(), noticesOf(ada)));
        assertUndisturbed(ada);
        return List.of(
                LongStream.range(1, 500)
                        .mapToObj(frame -> cluster.history.get(new Scenario.Moment(zone, frame)))
                        .toList(),
                rules.log,
                cooldown,
                ada.view().ownAttributes(),
                ada.view().items());
    }

    /**
     * At whatever step of a transfer the coordinator or a zone's node leaves, no state is reloaded from the database.
     */
    @ParameterizedTest
    @EnumSource(names = {"SOURCE", "DESTINATION", "COORDINATOR"})
    void drainLosesNoTransferringPlayerAndNoParty(Victim victim) {
        for (int step = 0; step < 8; step++) {
            startCluster();
            ChatPlayer bo = ChatPlayer.guest(world, "Bo");
            cross(bo.player);
            ChatPlayer ada = ChatPlayer.owner(world, "Ada");
            ada.type("/party invite Bo");
            bo.type("/party join");
            SimulatedCluster.SimulatedNode drained = victim == Victim.COORDINATOR
                    ? coordinator
                    : cluster.hostOf((victim == Victim.SOURCE ? ada : bo).player);
            ada.player.client.walkTo(KeyTradingRules.PORTAL);
            world.runUntil(() -> ada.player.view().isLeaving());
            world.runFor(Duration.ofMillis(step == 0 ? 0 : 170 + 6L * step));

            drained.drain();
            world.runFor(RECOVERY);

            assertEquals(1, ada.player.view().ownAttributes().get("trips"), "step " + step);
            assertEquals("2 in the party: Ada (leader), Bo.", bo.type("/party"));
            assertEquals(List.of(), noticesOf(ada.player));
            assertUndisturbed(ada.player);
        }
    }

    @Test
    void newCoordinatorMakesUpForWhatHappenedWhileThereWasNone() {
        ScenarioPlayer stayer = ChatPlayer.guest(world, "Stayer").player;
        ScenarioPlayer leaver = ChatPlayer.guest(world, "Leaver").player;
        ScenarioPlayer dropper = ChatPlayer.guest(world, "Dropper").player;

        coordinator.kill();
        leaver.client.close();
        dropper.client.cut();
        ScenarioPlayer comer = world.beginJoining(Login.guest("Comer"), PATIENT);
        world.walk(stayer, at(5, 6));
        assertEquals(List.of("Dropper", "Leaver", "Stayer"), playersInZones());
        world.runFor(RECOVERY.multipliedBy(2));

        assertEquals(List.of("Comer", "Dropper", "Stayer"), playersInZones());
        assertEquals(1, Collections.frequency(rules.log, "joined Dropper"));
        world.walk(dropper, at(4, 8));
        assertEquals(at(4, 8), comer.positionOf(dropper));
        assertUndisturbed(stayer);
    }

    @Test
    void withNoZoneNodePlayersAreToldAndWaitForOneButNotForEver() {
        ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
        world.walk(ada, at(4, 8));
        cluster.hostOf(ada).drain();
        world.runFor(Duration.ofSeconds(1));
        cluster.hostOf(ada).drain();

        ScenarioPlayer bo = world.beginJoining(Login.guest("Bo"), ClientOptions.PLAIN);
        world.runUntil(() -> !noticesOf(bo).isEmpty());
        DebuggingPlayer.assertSays(
                assertThrows(CompletionException.class, () -> await(ada.client.act("poke")))
                        .getMessage(),
                "does not answer");
        DebuggingPlayer.assertSays(bo.awaitEnd().reason(), "No server runs your map");
        cluster.start(ZONE);

        world.runUntil(() -> !ada.heard(ClientEvent.Reconnected.class).isEmpty());
        assertEquals(at(4, 8), ada.self().position());
    }

    @Test
    void banReachesAPlayerWhileThereIsNoCoordinator() throws Exception {
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        coordinator.kill();

        cluster.database
                .orders()
                .place(AdminOrder.OrderKind.BAN, ModerationTarget.name("Ada"), "", Duration.ofMinutes(1));
        world.components.adminOrderPoller.poll();

        assertEquals(Trouble.BANNED, ada.awaitEnd().trouble());
        world.runUntil(() -> playersInZones().isEmpty());
    }

    @Test
    void nodeWithAnotherGameLeavesAndSaysWhy() throws Exception {
        Path other = TwoMapGame.writeIn(folder.resolve("other"));
        Path file = other.resolve("game.json");
        TwoMapGame.write(file, Files.readString(file).replaceFirst("\\{", "{\"id\": \"stranger\","));
        cluster.game = TwoMapGame.load(other, null, rules);

        DebuggingPlayer.assertSays(
                await(cluster.start(NodeRole.ZONE).expulsion()), "has the game 'stranger'", "same --game");
    }

    @Test
    void clickThatIsLostWithItsZoneIsNotSaidToBeCarriedOut() {
        var ada = DebuggingPlayer.owning(world, at(5, 5));
        cluster.hostOf(ada.player).kill();

        int click = ada.player.client.walkTo(at(5, 8));
        world.runUntil(() -> ada.player.view().lastInput() >= click);

        DebuggingPlayer.assertSays(ClickLatency.ofLast(ada.journal()).sentence().english(), "was dropped");
    }
}
