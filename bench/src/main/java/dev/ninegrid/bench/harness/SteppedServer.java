package dev.ninegrid.bench.harness;

import dev.ninegrid.api.Zone;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.directory.DirectoryDependencies;
import dev.ninegrid.server.directory.PartyLookup;
import dev.ninegrid.server.directory.PlayerDirectory;
import dev.ninegrid.server.directory.ZoneOpener;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.zone.ManualZoneScheduler;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.world.FrameRate;
import java.net.InetAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** The real directory and zone of a one-map game, run frame by frame on the caller's thread. It saves nothing. */
public final class SteppedServer implements AutoCloseable {
    private final ManualZoneScheduler zones = new ManualZoneScheduler();
    private final Queue<ScheduledTask> alarms = new PriorityQueue<>(Comparator.comparingLong(ScheduledTask::frame));
    private final PlayerDirectory directory;
    private long frame;

    private record ScheduledTask(long frame, Runnable task) {}

    public SteppedServer(GameVersion game, RecordingConfig recordings) {
        var parts = new ZoneSimulation.Dependencies(
                ZoneWorkers.allOn(zones),
                new NoOpWorldStore(),
                Duration.ZERO,
                (message, cause) -> {
                    throw new IllegalStateException(message, cause);
                },
                () -> frame * FrameRate.PERIOD.toNanos(),
                InstantSource.system(),
                recordings);
        directory = new PlayerDirectory(
                new DirectoryDependencies(
                        zones,
                        (delay, task) -> alarms.add(new ScheduledTask(frame + FrameRate.framesIn(delay), task)),
                        ZoneOpener.inThisProcess(zones, parts),
                        parts.worldStore(),
                        1,
                        PartyLookup.NONE,
                        ChatLink.NONE),
                game);
        directory.play(game);
        zones.runTasks();
    }

    public Zone zone() {
        return zones.zones().get(0).api();
    }

    /** Logs a guest in with the owner's rights, as the gate's only connection. */
    public ZoneMessage.ConnectionRef join(String name, GateLink gate, Wire.Sync sync) {
        var connection = new ZoneMessage.ConnectionRef(gate, 1);
        send(new ZoneMessage.Join(
                connection, new Identity(name, 0, "", InetAddress.getLoopbackAddress(), true), sync, 0));
        return connection;
    }

    public void send(ZoneMessage message) {
        directory.send(message);
        zones.runTasks();
    }

    /** Runs a frame, and the path searches that it starts. */
    public void runFrame() {
        frame++;
        while (!alarms.isEmpty() && alarms.element().frame() <= frame) {
            alarms.remove().task().run();
        }
        zones.runFrame(zone -> {});
        zones.runTasks();
    }

    @Override
    public void close() {
        zones.stopAll();
        zones.runTasks();
    }

    private static final class NoOpWorldStore implements WorldStore {
        @Override
        public CompletableFuture<Optional<PlayerClaim>> claim(long account) {
            return CompletableFuture.completedFuture(Optional.empty());
        }

        @Override
        public CompletableFuture<ZoneClaim> claim(ZoneAddress zone) {
            return CompletableFuture.completedFuture(ZoneClaim.of(1, 1, null));
        }

        @Override
        public void commit(ChangeSet changes, CommitListener listener) {}

        @Override
        public CompletableFuture<List<MailTable.WaitingMessage>> readMail(
                long account, String game, long after, int most) {
            return CompletableFuture.completedFuture(List.of());
        }

        @Override
        public CompletableFuture<ServerTable.ServerRequests> poll(String game) {
            return CompletableFuture.completedFuture(ServerTable.ServerRequests.NONE);
        }

        @Override
        public CompletableFuture<Map<String, String>> valuesOf(String key) {
            return CompletableFuture.completedFuture(Map.of());
        }
    }
}
