package dev.ninegrid.server.zone.crowd;

import static dev.ninegrid.server.testing.Scenario.at;
import static dev.ninegrid.server.zone.crowd.CrowdWorld.passage;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Zone;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Correction;
import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real clients on the simulator's overseas link, whose every frame the scenario compares with the server's. */
@Tag("slow")
class PlayerBodiesTest {
    private static final String SOLID_PLAYERS =
            CrowdWorld.DATA.replace("\"ghost\"", "\"player\": { \"radius\": 0.4 }, \"ghost\"");

    @TempDir
    Path folder;

    private final Queue<Consumer<Zone>> setUp = new ArrayDeque<>();

    private Scenario start(String data, List<Rectangle2D> walls) {
        return Scenario.playing(
                TwoMapGame.load(
                        CrowdWorld.write(folder, data, walls),
                        null,
                        rules -> rules.on(Event.Frame.class, frame -> {
                            while (!setUp.isEmpty()) {
                                setUp.remove().accept(frame.zone());
                            }
                        })),
                Scenario.newDatabase());
    }

    private ScenarioPlayer join(Scenario world, String name, Position where) {
        ScenarioPlayer player = world.join(
                name, where, ClientOptions.PLAIN.withPredicting(true).withNetwork(NetworkPreset.OVERSEAS.conditions()));
        setUp.add(zone -> zone.unit(player.id()).orElseThrow().teleport(new Point(where.tileX(), where.tileY())));
        world.runFor(Duration.ofSeconds(2));
        return player;
    }

    private static int leastDistance(Scenario world, int seconds) {
        int least = Integer.MAX_VALUE;
        for (int frame = 0; frame < seconds * FrameRate.PER_SECOND; frame++) {
            world.runFor(FrameRate.PERIOD);
            least = Math.min(
                    least,
                    world.units()
                            .get(0)
                            .position()
                            .distanceTo(world.units().get(1).position()));
        }
        return least;
    }

    /** The first correction is for the teleport to the start. */
    private static void assertFewSmallCorrections(ScenarioPlayer player) {
        List<Correction> corrections = player.corrections().stream().skip(1).toList();
        assertTrue(
                corrections.size() <= 2 && corrections.stream().allMatch(correction -> correction.size() < 700),
                corrections::toString);
    }

    @Test
    void playersPassThroughEachOtherUnlessTheyHaveARadius() {
        Scenario world = start(CrowdWorld.DATA, List.of());
        ScenarioPlayer ada = join(world, "Ada", at(10, 20));
        join(world, "Bo", at(15, 20));
        ada.client.walkTo(at(20, 20));
        assertEquals(0, leastDistance(world, 3));
    }

    @Test
    void playerWithARadiusWalksRoundAnotherWithOneSmallCorrection() {
        Scenario world = start(SOLID_PLAYERS, List.of());
        ScenarioPlayer ada = join(world, "Ada", at(10, 20));
        ScenarioPlayer bo = join(world, "Bo", at(15, 20));
        ada.client.walkTo(at(20, 20));

        assertTrue(leastDistance(world, 3) >= 720);
        assertEquals(at(20, 20), ada.drawn());
        assertEquals(at(15, 20), bo.drawn());
        assertFewSmallCorrections(ada);
    }

    @Test
    void holdingAKeyAgainstAGuardInADoorIsNotCorrectedAgainAndAgain() {
        Scenario world = start(SOLID_PLAYERS, passage(1, 1));
        setUp.add(zone -> zone.spawn("statue", new Point(20, 20)));
        ScenarioPlayer ada = join(world, "Ada", at(14, 20));
        ada.client.steer(0);

        assertTrue(leastDistance(world, 5) >= 720);
        assertEquals(19.2, ada.drawn().tileX(), 0.3);
        assertFewSmallCorrections(ada);

        ada.client.steer(180);
        world.runFor(Duration.ofSeconds(1));
        assertTrue(ada.drawn().tileX() < 15.5);
    }

    @Test
    void playerWhoIsAwayDoesNotPlugADoorway() {
        Scenario world = start(SOLID_PLAYERS, passage(1, 1));
        ScenarioPlayer ada = join(world, "Ada", at(15, 20));
        ScenarioPlayer bo = join(world, "Bo", at(20, 20));
        bo.offline = true;
        bo.cable.clientEnd.close().syncUninterruptibly();
        world.runFor(Duration.ofSeconds(1));
        ada.client.walkTo(at(28, 20));

        assertTrue(leastDistance(world, 8) >= 720);
        assertEquals(at(28, 20), ada.drawn());
    }

    @Test
    void clientStaysInStepWhileAPackChasesItsPlayerToAndFroThroughADoor() {
        Scenario world = start(SOLID_PLAYERS, passage(1, 2));
        ScenarioPlayer ada = join(world, "Ada", at(15, 20));
        setUp.add(zone -> {
            for (int i = 0; i < 12; i++) {
                zone.spawn(i % 3 == 0 ? "hare" : "walker", new Point(10, 20))
                        .follow(zone.unit(ada.id()).orElseThrow(), 1.2);
            }
        });
        for (int heading : new int[] {0, 180, 45}) {
            ada.client.steer(heading);
            world.runFor(Duration.ofSeconds(2));
        }
        ada.client.walkTo(at(8, 12));
        world.runUntil(() -> ada.self().position().equals(at(8, 12)));
        world.assertMatchesServer(ada.view());
    }

    @Test
    void playerWhoIdlesInADoorwayIsMovedAsideInTheEnd() {
        Scenario world = start(SOLID_PLAYERS, passage(1, 1));
        ScenarioPlayer ada = join(world, "Ada", at(15, 20));
        join(world, "Bo", at(20, 20));
        ada.client.walkTo(at(28, 20));

        assertTrue(leastDistance(world, 8) >= 720);
        assertEquals(at(28, 20), ada.drawn());
    }
}
