package dev.ninegrid.client.sync;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.client.SyncComparison;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.RandomInputs;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Watches fifty players in both modes over each preset link. docs/netcode.md quotes what it prints. */
@Tag("slow")
class ModeComparisonTest {
    private static final int WINDOWS = 12;

    enum Habit {
        /** A click every three seconds. */
        CLICKS,

        /** Keys, runs and clicks, three times a second. */
        KEYS
    }

    @ParameterizedTest
    @EnumSource
    void frameSyncCostsFewerBytesAndIsCloserUnlessTheLinkLosesMuch(Habit habit) {
        var random = new SplittableRandom(12);
        var world = Scenario.on(ObstacleMap.map());
        var players = new ArrayList<ScenarioPlayer>();
        for (int index = 0; index < 50; index++) {
            players.add(world.beginJoining("P" + index, Scenario.at(2 + 0.8 * index, 44)));
        }
        var watchers = new EnumMap<NetworkPreset, ScenarioPlayer>(NetworkPreset.class);
        var seen = new EnumMap<NetworkPreset, List<SyncComparison>>(NetworkPreset.class);
        for (NetworkPreset link : NetworkPreset.values()) {
            watchers.put(
                    link,
                    world.join(
                            link.name(),
                            Scenario.at(18, 24),
                            ClientOptions.PLAIN.withComparing(true).withNetwork(link.conditions())));
            seen.put(link, new ArrayList<>());
        }

        play(world, players, habit, random);
        for (int window = 0; window < WINDOWS; window++) {
            play(world, players, habit, random);
            watchers.forEach((link, watcher) ->
                    seen.get(link).add(watcher.client.comparison().orElseThrow()));
        }

        seen.forEach((link, windows) -> {
            Mean frames = Mean.of(windows, SyncComparison::frames);
            Mean state = Mean.of(windows, SyncComparison::state);
            System.out.println(habit + " " + link + ": frames " + frames + ", state " + state);
            assertTrue(frames.bytes() < state.bytes());
            // On the mobile link they are about level.
            if (link != NetworkPreset.MOBILE) {
                assertEquals(link.conditions().lossPercent() < 1, frames.error() < state.error());
            }
        });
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
