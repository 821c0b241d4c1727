package dev.ninegrid.client.sync;

import dev.ninegrid.client.SyncMode;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The times between the frames that clients play in frame sync. */
final class PlaybackGaps {
    private final List<Long> gapsMs = new ArrayList<>();

    /** Adds a player's gaps from now on. */
    void watch(Scenario world, ScenarioPlayer player) {
        long[] lastNanos = {world.clock.nanoTime()};
        player.onFrame = player.onFrame.andThen(view -> {
            if (view.sync() == SyncMode.FRAMES) {
                gapsMs.add(TimeUnit.NANOSECONDS.toMillis(world.clock.nanoTime() - lastNanos[0]));
                lastNanos[0] = world.clock.nanoTime();
            }
        });
    }

    long percentileMs(int percent) {
        Collections.sort(gapsMs);
        return gapsMs.get((gapsMs.size() - 1) * percent / 100);
    }

    @Override
    public String toString() {
        return "gaps p99 " + percentileMs(99) + " ms, worst " + percentileMs(100) + " ms of " + gapsMs.size();
    }
}
