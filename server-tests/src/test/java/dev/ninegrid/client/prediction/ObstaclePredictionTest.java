package dev.ninegrid.client.prediction;

import static dev.ninegrid.server.testing.DoorGame.DOORWAY;
import static dev.ninegrid.server.testing.DoorGame.OPEN;
import static dev.ninegrid.server.testing.Scenario.at;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.DoorGame;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.world.Bounds;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Obstacles as a predicting client meets them, on the simulator's overseas link. */
@ParameterizedClass
@EnumSource
@Tag("slow")
class ObstaclePredictionTest {
    private final ClientOptions options;

    @TempDir
    Path folder;

    private LoadedGame game;
    private Scenario world;
    private Unit door;

    ObstaclePredictionTest(SyncMode mode) {
        options = ClientOptions.PLAIN
                .withSync(mode)
                .withPredicting(true)
                .withNetwork(NetworkPreset.OVERSEAS.conditions());
    }

    @BeforeEach
    void start() {
        game = TwoMapGame.load(DoorGame.writeIn(folder), null, new DoorGame());
        world = Scenario.playing(game, Scenario.newDatabase());
        world.runFor(ofMillis(100));
        door = world.zone.api().spawn("door", DOORWAY);
    }

    private ScenarioPlayer join() {
        ScenarioPlayer ada = world.join("Ada", at(10, 20), options);
        world.runFor(ofSeconds(3));
        return ada;
    }

    /** Holds a key, and returns how far east the player was ever drawn. */
    private double hold(ScenarioPlayer player, int heading, Duration time) {
        player.client.steer(heading);
        double farthest = 0;
        for (long step = 0; step < time.toMillis() / 20; step++) {
            world.runFor(ofMillis(20));
            farthest = Math.max(farthest, player.drawn().tileX());
        }
        return farthest;
    }

    private static void assertNeverCorrected(ScenarioPlayer player) {
        assertEquals(List.of(), player.corrections());
        assertEquals(0, player.client.stats().desyncs());
    }

    @Test
    void holdingAKeyAgainstAClosedDoorIsNeverCorrected() {
        ScenarioPlayer ada = join();

        assertEquals(19.7, hold(ada, 0, ofSeconds(6)), 0.02);
        hold(ada, 45, ofSeconds(1));
        hold(ada, 315, ofSeconds(2));

        assertNeverCorrected(ada);
    }

    @Test
    void walksAroundABuildingAndThroughAnOpenDoorAreNeverCorrected() {
        world.zone.api().spawn("house", new Point(15, 20.5));
        door.set(OPEN, true);
        ScenarioPlayer ada = join();

        world.walk(ada, at(30, 20));

        assertEquals(at(30, 20), ada.self().position());
        assertNeverCorrected(ada);
    }

    @Test
    void heldKeyCarriesOnOnceTheDoorOpens() {
        ScenarioPlayer ada = join();
        hold(ada, 0, ofSeconds(3));

        door.set(OPEN, true);

        assertTrue(hold(ada, 0, ofSeconds(2)) > 26);
        assertTrue(ada.corrections().size() <= 1, ada.corrections()::toString);
    }

    @Test
    void doorThatClosesAheadStopsTheDrawnPlayer() {
        door.set(OPEN, true);
        ScenarioPlayer ada = join();
        hold(ada, 0, ofMillis(800));

        door.set(OPEN, false);

        assertEquals(19.7, hold(ada, 0, ofSeconds(3)), 0.02);
        assertNeverCorrected(ada);
    }

    @Test
    void predictionEndsWhereTheServerDoesAfterRandomChanges() {
        var random = new SplittableRandom(5);
        ScenarioPlayer ada = join();
        Unit self = world.zone.api().players().get(0);
        var crates = new ArrayDeque<Unit>();
        for (int change = 0; change < 60; change++) {
            var near = new Point(
                    self.position().x() + random.nextDouble(-3, 3),
                    self.position().y() + random.nextDouble(-3, 3));
            crates.add(world.zone.api().spawn("crate", near));
            if (crates.size() > 6) {
                crates.remove().remove();
            }
            switch (random.nextInt(4)) {
                case 0 -> ada.client.walkTo(at(random.nextDouble(40), random.nextDouble(40)));
                case 1 -> ada.client.steer(random.nextInt(360));
                case 2 -> crates.element().walkTo(self.position());
                default -> door.set(OPEN, !door.get(OPEN));
            }
            world.runFor(ofMillis(random.nextInt(40, 500)));
        }
        world.runFor(ofSeconds(3));
        ada.client.stop();
        world.runFor(ofSeconds(3));

        assertEquals(at(self.position().x(), self.position().y()), ada.drawn());
        assertEquals(0, ada.client.stats().desyncs());
    }

    @Test
    void playersOwnRadiusIsPredictedAfterAReload() {
        door.set(OPEN, true);
        ScenarioPlayer ada = join();
        TwoMapGame.write(
                folder.resolve("game.json"), DoorGame.DATA.replace("\"player\": {}", "\"player\": {\"radius\": 1.5}"));
        world.components.play(TwoMapGame.load(folder, game, new DoorGame()));
        world.runFor(ofSeconds(3));

        assertTrue(hold(ada, 0, ofSeconds(4)) < 19.2);

        assertNeverCorrected(ada);
    }

    @Test
    void pathThatWasCutDuringItsSearchIsNotFollowed() {
        door.remove();
        world.searchTime = ofMillis(300);
        Unit rat = world.zone.api().spawn("rat", new Point(19, 20));
        rat.walkTo(new Point(30, 20));
        world.runFor(ofMillis(200));

        world.zone.api().spawn("door", DOORWAY);
        world.runUntil(() -> !rat.isMoving());

        assertTrue(rat.position().x() < 20);
    }

    @Test
    void replayKnowsWhenTheDoorWasOpen() throws IOException {
        Path file = folder.resolve("door.ngrec");
        DebuggingPlayer ada = DebuggingPlayer.owning(world, at(10, 20), options);
        ada.await(ada.debugger.record(file));
        world.runFor(ofSeconds(3));
        door.set(OPEN, true);
        world.runFor(ofSeconds(3));
        ada.await(ada.debugger.stopRecording());
        Recording recording = Recording.open(file);
        ReplayClient replay = new ReplayClient(recording, Runnable::run).begin(event -> {});

        replay.seek(recording.end());
        assertEquals(List.of(), obstaclesIn(replay));
        replay.seek(recording.start() + 1_000_000);
        assertEquals(List.of(new Bounds(20_000, 19_000, 21_000, 21_000)), obstaclesIn(replay));
    }

    private static List<Bounds> obstaclesIn(ReplayClient replay) {
        View view = replay.view().orElseThrow();
        return view.units().stream()
                .flatMap(unit -> Stream.ofNullable(replay.game().data().obstacleOf(unit)))
                .toList();
    }
}
