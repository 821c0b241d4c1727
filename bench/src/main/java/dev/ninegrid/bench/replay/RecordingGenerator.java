package dev.ninegrid.bench.replay;

import dev.ninegrid.game.GameException;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.directory.DirectoryDependencies;
import dev.ninegrid.server.directory.PartyLookup;
import dev.ninegrid.server.directory.PlayerDirectory;
import dev.ninegrid.server.directory.ZoneOpener;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.PublishedGame;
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
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Has a real zone record an hour of strolling players, on a clock that runs as fast as it can. */
final class RecordingGenerator {
    private static final String MAP = """
            <map orientation='orthogonal' width='32' height='32' tilewidth='1' tileheight='1'>
            <objectgroup name='Collisions'><object x='10' y='8' width='2' height='9'/>
            <object x='18' y='20' width='6' height='2'/></objectgroup></map>""";

    private final ManualZoneScheduler zones = new ManualZoneScheduler();
    private final Queue<ScheduledTask> alarms = new PriorityQueue<>(Comparator.comparingLong(ScheduledTask::frame));
    private long frame;

    private record ScheduledTask(long frame, Runnable task) {}

    private RecordingGenerator() {}

    /** The map is a single cell, so each player sees all the others. */
    static Path make(Path scratch, int players) throws IOException, GameException {
        Path folder = scratch.resolve("recordings-" + players);
        new RecordingGenerator().play(Files.writeString(scratch.resolve("yard.tmx"), MAP), folder, players);
        try (Stream<Path> files = Files.list(folder)) {
            return files.findAny().orElseThrow();
        }
    }

    private void play(Path map, Path folder, int players) throws IOException, GameException {
        GameVersion gameVersion = new GameLoader(null, file -> {}).map(map).gameVersion();
        var parts = new ZoneSimulation.Dependencies(
                ZoneWorkers.allOn(zones),
                new NoOpWorldStore(),
                Duration.ZERO,
                (message, cause) -> {
                    throw new IllegalStateException(message, cause);
                },
                () -> frame * FrameRate.PERIOD.toNanos(),
                InstantSource.system(),
                new RecordingConfig(folder, true, Runnable::run, InstantSource.system(), () -> PublishedGame.NONE));
        var directory = new PlayerDirectory(
                new DirectoryDependencies(
                        zones,
                        (delay, task) -> alarms.add(new ScheduledTask(frame + FrameRate.framesIn(delay), task)),
                        ZoneOpener.inThisProcess(zones, parts),
                        parts.worldStore(),
                        1,
                        PartyLookup.NONE,
                        ChatLink.NONE),
                gameVersion);
        directory.play(gameVersion);
        var connection = new ZoneMessage.ConnectionRef(new NoOpGateLink(), 1);
        directory.send(new ZoneMessage.Join(
                connection,
                new Identity("Watcher", 0, "", InetAddress.getLoopbackAddress(), true),
                Wire.Sync.getDefaultInstance(),
                0));
        zones.runTasks();
        directory.send(new ZoneMessage.Order(
                connection,
                Wire.DebugOrder.newBuilder()
                        .setBots(Wire.DebugOrder.Bots.newBuilder()
                                .setCount(players - 1)
                                .setNear(WorldCodec.encode(Position.ofTiles(16, 16))))
                        .build()));
        while (++frame <= FrameRate.framesIn(Duration.ofHours(1))) {
            while (!alarms.isEmpty() && alarms.element().frame() <= frame) {
                alarms.remove().task().run();
            }
            zones.runFrame(zone -> {});
        }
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
