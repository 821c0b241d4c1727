package dev.ninegrid.server.directory;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.world.Position;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PortalTest {
    private static final Position PORTAL = Scenario.at(10, 5);
    private static final Attribute<Integer> TRIPS =
            Attribute.integer("trips", 0).visibleToOwner().saved();

    private final Database database = Scenario.newDatabase();
    private LoadedGame game;
    private Scenario world;
    private int departures;

    @BeforeEach
    void start(@TempDir Path folder) {
        game = TwoMapGame.load(TwoMapGame.writeIn(folder), null, rules -> {
            rules.declare(TRIPS);
            rules.on(
                    Event.PlayerLeft.class,
                    left -> left.toMap().ifPresent(map -> {
                        departures++;
                        left.player().add(TRIPS, 1);
                    }));
        });
        world = Scenario.playing(game, database);
    }

    private void cross(ScenarioPlayer player) {
        int zone = player.view().map().zone();
        player.client.walkTo(PORTAL);
        world.runUntil(() -> player.view().isLeaving());
        world.runUntil(() -> player.view().map().zone() != zone);
    }

    private long unitsInAllZones() {
        return world.zones.zones().stream()
                .mapToLong(zone -> zone.units().size())
                .sum();
    }

    @ParameterizedTest
    @EnumSource
    void playerFadesOutArrivesAndPredictsAgain(SyncMode mode) {
        ScenarioPlayer bo = world.join("Bo", PORTAL);
        ScenarioPlayer ada =
                world.join("Ada", PORTAL, ObstacleMap.FAR_AWAY.withSync(mode).withPredicting(true));

        cross(ada);
        world.runUntil(() -> ada.client.own().orElseThrow().isPredicted());
        world.walk(ada, at(5, 8));

        assertEquals(
                List.of("west", at(5, 8), 1),
                List.of(ada.view().map().name(), ada.drawn(), ada.view().units().size()));
        assertFalse(ada.view().isLeaving());
        assertEquals(1, bo.view().units().size());
    }

    @Test
    void cutsAndSecondLoginsAtAnyMomentNeitherLoseNorDoubleAPlayer() {
        var random = new SplittableRandom(5);
        ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
        for (int round = 0; round < 60; round++) {
            ada.client.walkTo(PORTAL);
            // The portal takes it after about 0.9 s, and the fade ends 0.25 s later.
            world.runFor(Duration.ofMillis(random.nextInt(800, 1_400)));
            if (round % 3 == 0) {
                ada.client.cut();
            } else {
                if (round % 3 == 1) {
                    ada.client.close();
                }
                ada = world.beginJoining(Login.owner("Ada", world.components.ownerKey), ada.client.options());
            }
            for (int step = 0; step < 1_000; step++) {
                world.runFor(Duration.ofMillis(2));
                assertTrue(unitsInAllZones() <= 1);
            }
            assertEquals(1, unitsInAllZones());
            assertEquals(departures, ada.view().ownAttributes().getOrDefault("trips", 0));
            world.walk(ada, at(5, 5));
        }
        assertTrue(departures > 20, "only " + departures);
    }

    @Test
    void fullMapOpensAnotherInstanceWhichClosesWhenEmptyButAPartyStaysTogether() {
        List<ChatPlayer> all = Stream.of("Ada", "Bo", "Cy", "Di")
                .map(name -> ChatPlayer.guest(world, name))
                .toList();
        all.get(0).type("/party invite Di");
        all.get(3).type("/party join");

        all.forEach(talker -> cross(talker.player));

        assertEquals(
                List.of(1, 1, 2, 1),
                all.stream()
                        .map(talker -> talker.player.view().map().instance())
                        .toList());
        all.get(2).type("/m alone");
        all.get(0).heard();
        cross(all.get(2).player);
        world.runUntil(() -> world.zones.zones().size() == 2);
    }

    @Test
    void playerWhoReturnsToASlowedZoneIsToldOfItsTempoAgain() {
        DebuggingPlayer ada = DebuggingPlayer.owning(world, PORTAL);
        ScenarioPlayer bo = world.join("Bo", PORTAL);
        ada.give(DebuggingPlayer.order().setSlowness(2));

        cross(bo);
        assertEquals(1, bo.client.debugger().tempo().getSlowness());
        cross(bo);

        assertEquals(2, bo.client.debugger().tempo().getSlowness());
    }

    @Test
    void playerComesBackOnTheFarSideAfterACrash() {
        ScenarioPlayer ada = ChatPlayer.owner(world, "Ada").player;
        cross(ada);
        world.runFor(Duration.ofSeconds(3));
        world.crash();

        ScenarioPlayer back = ChatPlayer.owner(Scenario.playing(game, database), "Ada").player;

        assertEquals(
                List.of("west", Map.of("trips", 1)),
                List.of(back.view().map().name(), back.view().ownAttributes()));
    }
}
