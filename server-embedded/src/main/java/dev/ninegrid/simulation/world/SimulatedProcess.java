package dev.ninegrid.simulation.world;

import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.directory.DirectoryDependencies;
import dev.ninegrid.server.directory.PartyLookup;
import dev.ninegrid.server.directory.PlayerDirectory;
import dev.ninegrid.server.directory.ZoneOpener;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.rules.HandlerFaultListener;
import dev.ninegrid.server.gate.LoopbackGate;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.pool.JobExecutor;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.ManualZoneScheduler;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.world.FrameRate;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongSupplier;

/** All that a simulated server holds in memory, from one start until it stops or crashes. */
final class SimulatedProcess {
    /** Long enough for players to act or leave meanwhile. */
    private static final int ASYNC_FRAMES = 12;

    private static final Instant FIRST_START = Instant.parse("2030-01-01T00:00:00Z");

    final ManualZoneScheduler zones = new ManualZoneScheduler();
    final PlayerDirectory directory;
    final LoopbackGate gate;

    private final Queue<Alarm> alarms =
            new PriorityQueue<>(Comparator.comparingLong(Alarm::frame).thenComparingLong(Alarm::order));
    private final LongSupplier frame;
    private long lastAlarm;

    private record Alarm(long frame, long order, Runnable task) {}

    SimulatedProcess(
            GameVersion game,
            WorldOptions options,
            WorldStore store,
            PartyLookup parties,
            HandlerFaultListener faults,
            LongSupplier frame) {
        this.frame = frame;
        // Searches end before the next frame, and no handler takes any time.
        ZoneWorkers instant = ZoneWorkers.allOn(zones);
        JobExecutor slow = job -> after(ASYNC_FRAMES, () -> runOnOtherThread(job));
        var dependencies = new ZoneSimulation.Dependencies(
                options.slowAsync()
                        ? new ZoneWorkers(instant.searches(), instant.shortSearchTime(), instant.traces(), slow)
                        : instant,
                store,
                ServerSetup.DEFAULT_GRACE,
                faults,
                // A recording needs times. They still stand still within a frame.
                () -> options.recordings().folder() == null ? 0 : frame.getAsLong() * FrameRate.PERIOD.toNanos(),
                () -> FIRST_START.plus(FrameRate.PERIOD.multipliedBy(frame.getAsLong())),
                options.recordings());
        directory = new PlayerDirectory(
                new DirectoryDependencies(
                        zones,
                        (delay, task) -> after(FrameRate.framesIn(delay), task),
                        ZoneOpener.inThisProcess(zones, dependencies),
                        store,
                        options.seed(),
                        parties,
                        ChatLink.NONE),
                game);
        gate = new LoopbackGate(directory);
        directory.play(game);
    }

    /** Waits for the work, so the run stays deterministic, yet work that touches its zone fails as on a server. */
    private static void runOnOtherThread(Runnable work) {
        var thread = new Thread(work, "simulated-async");
        thread.setDaemon(true);
        thread.start();
        try {
            thread.join();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The wait for zone.async work was interrupted.", stopping);
        }
    }

    private void after(long frames, Runnable task) {
        alarms.add(new Alarm(frame.getAsLong() + frames, ++lastAlarm, task));
    }

    void runDueAlarms() {
        while (!alarms.isEmpty() && alarms.element().frame() <= frame.getAsLong()) {
            alarms.remove().task().run();
        }
    }
}
