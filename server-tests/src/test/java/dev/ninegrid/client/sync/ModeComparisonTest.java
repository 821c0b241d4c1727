package dev.ninegrid.client.sync;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.client.SyncComparison;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.RandomInputs;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Watches fifty players in both modes over each preset link. docs/netcode.md quotes what it prints. */
@Tag("slow")
class ModeComparisonTest {
    private static final int WINDOWS = 12;
    private static final int SEEDS = Integer.getInteger("ninegrid.linkSeeds", 3);

    enum Habit {
        /** A click every three seconds. */
        CLICKS,

        /** Keys, runs and clicks, three times a second. */
        KEYS
    }

    @ParameterizedTest
    @EnumSource
    void frameSyncIsCloserAndSmoothOnEveryLink(Habit habit) {
        var random = new SplittableRandom(12);
        var world = Scenario.on(ObstacleMap.map());
        var players = new ArrayList<ScenarioPlayer>();
        for (int index = 0; index < 50; index++) {
            players.add(world.beginJoining(
                    "P" + index, Scenario.at(2 + 0.8 * index, 44), ClientOptions.PLAIN.withFramesByUdp(false)));
            // Other tests compare replicas with the server. Here it would take most of the time.
            players.get(index).onFrame = view -> {};
        }
        List<Link> links = Stream.of(NetworkPreset.values())
                .map(preset -> new Link(world, preset))
                .toList();

        play(world, players, habit, random);
        links.forEach(link -> link.begin(world));
        for (int window = 0; window < WINDOWS; window++) {
            play(world, players, habit, random);
            links.forEach(Link::sample);
        }

        links.forEach(link -> System.out.println(habit + " " + link));
        links.forEach(Link::check);
    }

    /** The watchers on one preset, each with its own seed, and what they have measured. */
    private static final class Link {
        final NetworkPreset preset;
        final Map<ScenarioPlayer, List<SyncComparison>> watchers = new LinkedHashMap<>();

        /** It takes frame sync alone, because one that compares also gets repeats of state sync's events. */
        final ScenarioPlayer metered;

        final PlaybackGaps gaps = new PlaybackGaps();
        long bytesBefore;

        Link(Scenario world, NetworkPreset preset) {
            this.preset = preset;
            var options = ClientOptions.PLAIN.withComparing(true).withNetwork(preset.conditions());
            metered = world.join(preset.name(), Scenario.at(18, 24), options.withComparing(false));
            for (int seed = 1; seed <= SEEDS; seed++) {
                watchers.put(
                        world.join(preset.name() + seed, Scenario.at(18, 24), options.withSeed(seed)),
                        new ArrayList<>());
            }
        }

        void begin(Scenario world) {
            watchers.keySet().forEach(watcher -> gaps.watch(world, watcher));
            bytesBefore = frameBytes();
        }

        private long frameBytes() {
            return metered.client.network().bytesIn().get(MessageKind.FRAMES);
        }

        long frameBytesPerSecond() {
            return (frameBytes() - bytesBefore) / (5 * WINDOWS);
        }

        void sample() {
            watchers.forEach((watcher, windows) ->
                    windows.add(watcher.client.comparison().orElseThrow()));
        }

        void check() {
            for (List<SyncComparison> windows : watchers.values()) {
                Mean frames = Mean.of(windows, SyncComparison::frames);
                Mean state = Mean.of(windows, SyncComparison::state);
                String figures = preset + ": frames " + frames + ", state " + state;
                assertTrue(preset != NetworkPreset.LAN || 2 * frameBytesPerSecond() < state.bytes(), figures);
                assertTrue(frames.error() < state.error() && frames.delayMs() < state.delayMs(), figures);
                assertTrue(frames.delayMs() <= 220, figures);
            }
            assertTrue(gaps.percentileMs(99) < 80 && gaps.percentileMs(100) < 300, preset + ": " + gaps);
        }

        @Override
        public String toString() {
            List<SyncComparison> all =
                    watchers.values().stream().flatMap(List::stream).toList();
            return "%s: frames %s, state %s, %s; frames alone %d bytes/s"
                    .formatted(
                            preset,
                            Mean.of(all, SyncComparison::frames),
                            Mean.of(all, SyncComparison::state),
                            gaps,
                            frameBytesPerSecond());
        }
    }

    private static void play(Scenario world, List<ScenarioPlayer> players, Habit habit, SplittableRandom random) {
        for (int beat = 0; beat < 100; beat++) {
            for (ScenarioPlayer player : players) {
                if (habit == Habit.CLICKS && random.nextInt(60) == 0) {
                    RandomInputs.click(player.client, random);
                } else if (habit == Habit.KEYS && random.nextInt(20) < 3) {
                    RandomInputs.act(player.client, random);
                }
            }
            world.runFor(Duration.ofMillis(50));
        }
    }

    private record Mean(double bytes, double error, double delayMs) {
        static Mean of(List<SyncComparison> windows, Function<SyncComparison, SyncComparison.ModeResult> mode) {
            List<SyncComparison.ModeResult> sides = windows.stream().map(mode).toList();
            return new Mean(
                    mean(sides, SyncComparison.ModeResult::bytesPerSecond),
                    mean(sides, side -> side.errorTiles().orElseThrow()),
                    mean(sides, side -> (double) side.delay().toMillis()));
        }

        private static double mean(
                List<SyncComparison.ModeResult> sides, ToDoubleFunction<SyncComparison.ModeResult> figure) {
            return sides.stream().mapToDouble(figure).average().orElseThrow();
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.0f bytes/s %.2f tiles %.0f ms", bytes, error, delayMs);
        }
    }
}
