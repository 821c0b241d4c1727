package dev.ninegrid.server;

import static dev.ninegrid.server.Scenario.at;
import static dev.ninegrid.server.node.NodeRole.GATE;
import static dev.ninegrid.server.node.NodeRole.ZONE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.server.node.NodeRole;
import dev.ninegrid.server.store.Order;
import dev.ninegrid.server.store.StoreException;
import dev.ninegrid.server.store.Target;
import dev.ninegrid.server.zone.Zone;
import dev.ninegrid.why.Waterfall;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeFaultsTest extends FleetTest {
    private static final Duration RECOVERY = Duration.ofSeconds(4);

    enum Victim {
        SOURCE,
        DESTINATION,
        HEAD,
        GATE
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void playersOfAGateThatGoesComeBackThroughAnotherToTheSameUnits(boolean isDrained) {
        TestPlayer ada = Talker.guest(world, "Ada").player;
        TestPlayer bo = Talker.guest(world, "Bo").player;
        world.walk(ada, at(4, 8));
        Unit before = ada.self();
        Fleet.Member gate = fleet.gateOf(ada);

        (isDrained ? (Runnable) gate::drain : (Runnable) gate::kill).run();
        world.runUntil(() -> !ada.heard(ClientEvent.Reconnected.class).isEmpty());
        world.runFor(Duration.ofMinutes(1));

        assertEquals(fleet.gateOf(bo), fleet.gateOf(ada));
        assertEquals(before, ada.self());
        assertEquals(List.of("started east", "joined Ada", "joined Bo"), market.log);
    }

    @Test
    void unitOfOneWhoNeverComesBackGoesAfterTheGracePeriod() {
        TestPlayer ada = Talker.guest(world, "Ada").player;
        TestPlayer bo = Talker.guest(world, "Bo").player;
        ada.offline = true;

        fleet.gateOf(ada).kill();

        world.runUntil(() -> bo.view().unit(ada.id()).orElseThrow().away());
        world.runUntil(() -> !bo.sees(ada));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lostZoneStartsElsewhereFromWhatWasSaved(boolean withTheHead) {
        TestPlayer ada = Talker.owner(world, "Ada").player;
        TestPlayer guest = Talker.guest(world, "Bo").player;
        cross(ada);
        cross(guest);
        world.walk(ada, at(4, 8));
        world.runFor(Duration.ofSeconds(2));

        fleet.hostOf(ada).kill();
        if (withTheHead) {
            head.kill();
        }
        ada.client.walkTo(at(1, 1));
        world.runFor(RECOVERY);

        assertEquals(
                List.of("west", at(4, 8), 5L),
                List.of(ada.view().map().name(), ada.self().position(), keysOf(ada)));
        assertTrue(guest.sees(ada));
        Sleuth.assertSays(noticesOf(ada).toString(), "does not answer", "as you were last saved");
        world.walk(ada, at(2, 8));
        assertUndisturbed(ada);
    }

    @Test
    void nodeThatIsCutOffRunsOnButSavesNothing() throws StoreException {
        TestPlayer ada = Talker.account(world, "Ada").player;
        Fleet.Member loser = fleet.hostOf(ada);
        Zone zombie = loser.server.zones.zones().get(0);
        world.runFor(Duration.ofSeconds(3));

        loser.cutOff();
        world.runUntil(() -> fleet.hostOf(ada) != null
                && !fleet.hostOf(ada).equals(loser)
                && playersInZones().size() == 1);
        zombie.scene().players().get(0).give("key", 100);
        world.runUntil(() -> loser.server.zones.zones().isEmpty());

        assertEquals(
                Map.of("Ada", "5"),
                fleet.database.saves().valuesOf(fleet.game.edition().data().id() + ".item.key"));
        assertUndisturbed(ada);
    }

    @Test
    void nodeThatIsCutOffWithTheHeadSavesNoHalfOfADeal() throws StoreException {
        TestPlayer ada = Talker.account(world, "Ada").player;
        TestPlayer bo = Talker.account(world, "Bo").player;
        Fleet.Member loser = fleet.hostOf(ada);
        Zone zombie = loser.server.zones.zones().get(0);
        world.runFor(Duration.ofSeconds(3));
        bo.offline = true;

        // It stands still, as in a long pause. The next head finds Ada, and has never heard of Bo.
        loser.kill();
        head.kill();
        fleet.gateOf(bo).kill();
        world.runUntil(() -> playersInZones().equals(List.of("Ada")));
        zombie.scene().players().get(0).take("key", 1);
        zombie.scene().players().get(1).give("key", 1);
        var unused = zombie.stop(false);
        loser.server.services.saver.close(System.nanoTime());

        assertEquals(
                Map.of("Ada", "5", "Bo", "5"),
                fleet.database.saves().valuesOf(fleet.game.edition().data().id() + ".item.key"));
    }

    @Test
    void drainedZoneWhoseMapHasLeftTheGameSendsItsPlayersToTheStart() {
        TestPlayer ada = Talker.owner(world, "Ada").player;
        cross(ada);
        Arena.write(folder.resolve("maps/east.tmx"), Arena.map("north"));
        Arena.write(folder.resolve("maps/north.tmx"), Arena.map("east"));
        Arena.write(folder.resolve("game.json"), Arena.DATA.replace("west", "north"));
        fleet.play(Arena.load(folder, fleet.game, market));

        fleet.hostOf(ada).drain();

        world.runUntil(() -> ada.view().map().name().equals("east"));
        assertEquals(Market.KEYS, keysOf(ada));
        assertUndisturbed(ada);
    }

    /** The traveller is given a key in the last frames of the fade, after everyone's last periodic save. */
    @ParameterizedTest
    @EnumSource
    void portalLeavesOneOfEachPlayerAndItemWhicheverNodeDiesAtWhicheverStep(Victim victim) {
        var endings = new HashSet<String>();
        for (int step = 0; step < 10; step++) {
            startFleet();
            TestPlayer scout = Talker.guest(world, "Scout").player;
            cross(scout);
            TestPlayer ada = Talker.owner(world, "Ada").player;
            TestPlayer bo = Talker.owner(world, "Bo").player;
            world.runFor(Duration.ofSeconds(2));
            Fleet.Member doomed = switch (victim) {
                case SOURCE -> fleet.hostOf(ada);
                case DESTINATION -> fleet.hostOf(scout);
                case HEAD -> head;
                case GATE -> fleet.gateOf(ada);
            };
            ada.client.walkTo(Market.PORTAL);
            world.runUntil(() -> ada.view().isLeaving());
            await(bo.client.act("poke"));
            world.runUntil(() -> market.log.contains("left Ada"));
            world.runFor(Duration.ofMillis(2L * step));

            doomed.kill();
            for (int tick = 0; tick < RECOVERY.toMillis() / 2; tick++) {
                world.runFor(Duration.ofMillis(2));
                assertTrue(Collections.frequency(playersInZones(), "Ada") <= 1);
            }

            assertEquals(List.of("Ada", "Bo", "Scout"), playersInZones(), "step " + step);
            assertEquals(2 * Market.KEYS, keysOf(ada, bo), "step " + step);
            endings.add(
                    ada.view().map().name() + " " + ada.view().ownAttributes().get("trips"));
            world.walk(ada, at(4, 8));
        }
        // The steps must reach from before the first message to after the last.
        assertEquals(
                switch (victim) {
                    case SOURCE -> Set.of("east null", "west null", "west 1");
                    case DESTINATION -> Set.of("west null");
                    case HEAD -> Set.of("west null", "west 1");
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
        startFleet();
        TestPlayer ada = Talker.guest(world, "Ada").player;
        int zone = ada.view().map().zone();
        world.runUntil(() -> ada.view().frame() == 40);
        Unit bell = ada.view().units().stream()
                .filter(unit -> unit.name().equals("Bell 1"))
                .findAny()
                .orElseThrow();
        await(ada.client.act("bite", bell.id()));
        ada.client.walkTo(at(35, 3));
        world.runUntil(() -> ada.view().frame() == 50);
        Fleet.Member host = fleet.hostOf(ada);
        if (drained) {
            host.drain();
        }
        world.runUntil(() -> ada.view().frame() == 56);
        Duration cooldown = ada.view().cooldown("bite");
        world.runUntil(() -> ada.view().frame() == 500);

        assertEquals(drained, !host.equals(fleet.hostOf(ada)));
        assertEquals(List.of(at(35, 3), List.of()), List.of(ada.self().position(), noticesOf(ada)));
        assertUndisturbed(ada);
        return List.of(
                LongStream.range(1, 500)
                        .mapToObj(frame -> fleet.history.get(new Scenario.Moment(zone, frame)))
                        .toList(),
                market.log,
                cooldown,
                ada.view().ownAttributes(),
                ada.view().items());
    }

    /** Whatever a portal is at when the head or a zone's node leaves, nothing comes from the database. */
    @ParameterizedTest
    @EnumSource(names = {"SOURCE", "DESTINATION", "HEAD"})
    void drainLosesNoTravellerAndNoParty(Victim victim) {
        for (int step = 0; step < 8; step++) {
            startFleet();
            Talker bo = Talker.guest(world, "Bo");
            cross(bo.player);
            Talker ada = Talker.owner(world, "Ada");
            ada.type("/party invite Bo");
            bo.type("/party join");
            Fleet.Member drained =
                    victim == Victim.HEAD ? head : fleet.hostOf((victim == Victim.SOURCE ? ada : bo).player);
            ada.player.client.walkTo(Market.PORTAL);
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
    void newHeadMakesUpForWhatHappenedWhileThereWasNone() {
        TestPlayer stayer = Talker.guest(world, "Stayer").player;
        TestPlayer leaver = Talker.guest(world, "Leaver").player;
        TestPlayer dropper = Talker.guest(world, "Dropper").player;

        head.kill();
        leaver.client.close();
        dropper.client.cut();
        TestPlayer comer = world.beginJoining(Login.guest("Comer"), PATIENT);
        world.walk(stayer, at(5, 6));
        assertEquals(List.of("Dropper", "Leaver", "Stayer"), playersInZones());
        world.runFor(RECOVERY.multipliedBy(2));

        assertEquals(List.of("Comer", "Dropper", "Stayer"), playersInZones());
        assertEquals(1, Collections.frequency(market.log, "joined Dropper"));
        world.walk(dropper, at(4, 8));
        assertEquals(at(4, 8), comer.positionOf(dropper));
        assertUndisturbed(stayer);
    }

    @Test
    void withNoZoneNodePlayersAreToldAndWaitForOneButNotForEver() {
        TestPlayer ada = Talker.owner(world, "Ada").player;
        world.walk(ada, at(4, 8));
        fleet.hostOf(ada).drain();
        world.runFor(Duration.ofSeconds(1));
        fleet.hostOf(ada).drain();

        TestPlayer bo = world.beginJoining(Login.guest("Bo"), ClientOptions.PLAIN);
        world.runUntil(() -> !noticesOf(bo).isEmpty());
        Sleuth.assertSays(
                assertThrows(CompletionException.class, () -> await(ada.client.act("poke")))
                        .getMessage(),
                "does not answer");
        Sleuth.assertSays(bo.awaitEnd().reason(), "No server runs your map");
        fleet.start(ZONE);

        world.runUntil(() -> !ada.heard(ClientEvent.Reconnected.class).isEmpty());
        assertEquals(at(4, 8), ada.self().position());
    }

    @Test
    void banReachesAPlayerWhileThereIsNoHead() throws Exception {
        TestPlayer ada = Talker.guest(world, "Ada").player;
        head.kill();

        fleet.database.orders().place(Order.Kind.BAN, Target.name("Ada"), "", Duration.ofMinutes(1));
        world.services.steward.makeRound();

        assertEquals(Trouble.BANNED, ada.awaitEnd().trouble());
        world.runUntil(() -> playersInZones().isEmpty());
    }

    @Test
    void nodeWithAnotherGameLeavesAndSaysWhy() throws Exception {
        Path other = Arena.writeIn(folder.resolve("other"));
        Path file = other.resolve("game.json");
        Arena.write(file, Files.readString(file).replaceFirst("\\{", "{\"id\": \"stranger\","));
        fleet.game = Arena.load(other, null, market);

        Sleuth.assertSays(await(fleet.start(NodeRole.ZONE).expulsion()), "has the game 'stranger'", "same --game");
    }

    @Test
    void clickThatIsLostWithItsZoneIsNotSaidToBeCarriedOut() {
        var ada = Sleuth.owning(world, at(5, 5));
        fleet.hostOf(ada.player).kill();

        int click = ada.player.client.walkTo(at(5, 8));
        world.runUntil(() -> ada.player.view().lastInput() >= click);

        Sleuth.assertSays(Waterfall.ofLast(ada.journal()).sentence(), "was dropped");
    }
}
