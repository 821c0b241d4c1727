package dev.ninegrid.testkit;

import static dev.ninegrid.server.testing.DebuggingPlayer.assertSays;
import static dev.ninegrid.server.testing.Scenario.at;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import io.netty.util.concurrent.Ticker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Records real clients on the fake clock, with late path searches, late {@code zone.async} results and reloads, and runs
 * that again. {@code -Dninegrid.recordedSeconds=3600} makes it an hour.
 */
class TestReplayTest {
    private static final int SECONDS = Integer.getInteger("ninegrid.recordedSeconds", 24);
    private static final int SECONDS_BETWEEN_RELOADS = Math.max(10, SECONDS / 30);

    private static final Attribute<Integer> LUCK = Attribute.integer("luck", 0);
    private static final Attribute<Integer> RELOADS = Attribute.integer("reloads", 0);

    /** The outside world: it never gives the same answer twice, so only the recorded results can match. */
    private static final AtomicInteger ORACLE = new AtomicInteger();

    @TempDir
    static Path folder;

    private static Path recording;
    private static int adasLuck;
    private static int reloads;
    private static long lastFrameWithAda;

    private record Fortune(int number, List<String> words) {}

    private record Rats(Consumer<Player> onPoke) implements Game {
        Rats() {
            this(player -> player.give("key", 1));
        }

        @Override
        public void define(Rules rules) {
            rules.declare(LUCK, RELOADS);
            rules.on(Event.ZoneStarted.class, started -> {
                for (int rat = 0; rat < 6; rat++) {
                    started.zone().spawn("rat", new Point(14 + rat, 24)).startTimer("wander", ofSeconds(1));
                }
            });
            rules.on(Event.Reloaded.class, reloaded -> reloaded.zone().add(RELOADS, 1));
            rules.onTimer("wander", Rats::wander);
            rules.action("poke", poke -> {
                Player player = poke.player();
                onPoke.accept(player);
                player.zone()
                        .async(
                                () -> new Fortune(ORACLE.incrementAndGet() % 97, List.of("good")),
                                fortune -> player.add(LUCK, fortune.number()));
            });
        }

        private static void wander(Unit rat) {
            var random = rat.zone().random();
            rat.walkTo(new Point(random.nextDouble(12, 39), random.nextDouble(1, 20)));
            rat.startTimer("wander", ofMillis(random.nextInt(500, 4_000)));
        }
    }

    @BeforeAll
    static void record() throws IOException {
        // The portal is moved out of the way, so that everybody stays in one zone.
        TwoMapGame.write(
                TwoMapGame.writeIn(folder).resolve("maps/east.tmx"),
                TwoMapGame.map("west").replace("x='95' y='40'", "x='0' y='380'"));
        LoadedGame game = TwoMapGame.load(folder, null, new Rats());
        var setup = new ServerSetup().record(folder.resolve("recordings"));
        var world = new Scenario(Ticker.newMockTicker(), null, null, setup, Scenario.newDatabase(), same -> game);
        Queue<Runnable> slowWork = new ArrayDeque<>();
        world.slowWork = slowWork::add;
        var random = new SplittableRandom(1);
        ScenarioPlayer ada = world.join("Ada", at(5, 5));
        ScenarioPlayer guest = world.join("Guest0", at(5, 5));
        LoadedGame running = game;
        for (int second = 1; second <= SECONDS; second++) {
            world.searchTime = ofMillis(random.nextInt(200));
            for (ScenarioPlayer player : List.of(ada, guest)) {
                player.client.walkTo(at(random.nextDouble(12, 39), random.nextDouble(1, 20)));
                var unused = player.client.act("poke");
            }
            world.runFor(ofMillis(400));
            while (!slowWork.isEmpty() && random.nextInt(4) > 0) {
                slowWork.remove().run();
            }
            if (second % SECONDS_BETWEEN_RELOADS == 0) {
                running = TwoMapGame.load(folder, running, new Rats());
                world.components.play(running);
                reloads++;
                guest.client.close();
                guest = world.join("Guest" + second, at(5, 5));
            }
            world.runFor(ofMillis(600));
        }
        adasLuck = world.zone.api().players().get(0).get(LUCK);
        lastFrameWithAda = world.zone.frame();
        ada.client.close();
        guest.client.close();
        world.runFor(ofSeconds(1));
        try (Stream<Path> files = Files.list(folder.resolve("recordings"))) {
            recording = files.sorted().findFirst().orElseThrow();
        }
    }

    private static String differenceUnder(Game rules) {
        TestReplay replay = TestReplay.start(folder, recording, rules);
        replay.advanceTo(100);
        return assertThrows(AssertionError.class, replay::assertSameAsRecorded).getMessage();
    }

    @Test
    void searchesAsyncResultsAndReloadsRunAgainWithNoDifference() throws IOException {
        int oracleCalls = ORACLE.get();
        int frames = 0;
        TestReplay last = null;
        // A server begins another file after an hour.
        try (Stream<Path> files = Files.list(recording.getParent())) {
            for (Path file : files.sorted().toList()) {
                last = TestReplay.start(folder, file, new Rats());
                long start = last.zone().frame();
                advanceAsFarAs(last, lastFrameWithAda);
                last.assertSameAsRecorded();
                frames += (int) (last.zone().frame() - start);
            }
        }

        assertTrue(frames >= SECONDS * 25, frames + " frames");
        assertTrue(adasLuck > 0 && reloads > 1);
        assertEquals(adasLuck, last.player("Ada").get(LUCK));
        assertEquals(reloads, last.zone().get(RELOADS));
        assertEquals(oracleCalls, ORACLE.get());
    }

    private static void advanceAsFarAs(TestReplay replay, long frame) {
        try {
            replay.advanceTo(frame);
        } catch (IllegalArgumentException fileEnds) {
            assertSays(fileEnds.getMessage(), "The recording ends at frame");
        }
    }

    @Test
    void privateValueThatDiffersIsNamedWithBothValuesAndItsHandler() {
        assertSays(
                differenceUnder(new Rats(player -> player.give("key", 2))),
                "is the first that differs",
                "Ada #7, item key",
                "recorded: 1",
                "now:      2",
                "changed by action 'poke' by Ada, at TestReplayTest.java:");
    }

    @Test
    void teleportAndSpawnAreDifferencesToo() {
        String difference = differenceUnder(new Rats(player -> {
            player.give("key", 1);
            player.teleport(new Point(30, 30));
            player.zone().spawn("rat", new Point(3, 3));
        }));

        assertSays(difference, "Ada #7, position", "now:      (30.0, 30.0)", "existence", "rat at (3.0, 3.0)");
    }

    @Test
    void handlerThatThrowsFailsTheTestWithItsException() {
        var thrown = new IllegalStateException("No keys left");
        TestReplay replay = TestReplay.start(folder, recording, new Rats(player -> {
            throw thrown;
        }));

        assertEquals(
                thrown, assertThrows(AssertionError.class, replay::advanceToEnd).getCause());
    }
}
