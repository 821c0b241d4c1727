package dev.ninegrid.bench.replay;

import dev.ninegrid.game.GameException;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.atlas.Atlas;
import dev.ninegrid.server.atlas.Opener;
import dev.ninegrid.server.atlas.Parties;
import dev.ninegrid.server.game.Loading;
import dev.ninegrid.server.link.DeafGate;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.net.Listener;
import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Messages;
import dev.ninegrid.server.store.Servers;
import dev.ninegrid.server.store.ZoneAddress;
import dev.ninegrid.server.store.ZoneClaim;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.ManualZones;
import dev.ninegrid.server.zone.Recordings;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.world.Frames;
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
final class RecordedHour {
    private static final String MAP = """
            <map orientation='orthogonal' width='32' height='32' tilewidth='1' tileheight='1'>
            <objectgroup name='Collisions'><object x='10' y='8' width='2' height='9'/>
            <object x='18' y='20' width='6' height='2'/></objectgroup></map>""";

    private final ManualZones zones = new ManualZones();
    private final Queue<Alarm> alarms = new PriorityQueue<>(Comparator.comparingLong(Alarm::frame));
    private long frame;

    private record Alarm(long frame, Runnable task) {}

    private RecordedHour() {}

    /** The map is a single cell, so each player sees all the others. */
    static Path make(Path scratch, int players) throws IOException, GameException {
        Path folder = scratch.resolve("recordings-" + players);
        new RecordedHour().play(Files.writeString(scratch.resolve("yard.tmx"), MAP), folder, players);
        try (Stream<Path> files = Files.list(folder)) {
            return files.findAny().orElseThrow();
        }
    }

    private void play(Path map, Path folder, int players) throws IOException, GameException {
        Edition edition = new Loading(null, file -> {}).map(map).edition();
        var parts = new dev.ninegrid.server.zone.Zone.Parts(
                ZoneWorkers.allOn(zones),
                new NoAccounts(),
                Duration.ZERO,
                (message, cause) -> {
                    throw new IllegalStateException(message, cause);
                },
                () -> frame * Frames.PERIOD.toNanos(),
                InstantSource.system(),
                new Recordings(folder, true, Runnable::run, InstantSource.system(), () -> PublishedGame.NONE));
        var atlas = new Atlas(
                new Atlas.Parts(
                        zones,
                        (delay, task) -> alarms.add(new Alarm(frame + Frames.in(delay), task)),
                        Opener.inThisProcess(zones, parts),
                        parts.keeper(),
                        1,
                        Parties.NONE),
                edition);
        atlas.play(edition);
        var seat = new ZoneMessage.Seat(new DeafGate(), 1);
        atlas.send(new ZoneMessage.Join(
                seat,
                new Identity("Watcher", 0, "", InetAddress.getLoopbackAddress(), true),
                Wire.Sync.getDefaultInstance(),
                0));
        zones.runTasks();
        atlas.send(new ZoneMessage.Order(
                seat,
                Wire.DebugOrder.newBuilder()
                        .setBots(Wire.DebugOrder.Bots.newBuilder()
                                .setCount(players - 1)
                                .setNear(WorldCodec.encode(Position.ofTiles(16, 16))))
                        .build()));
        while (++frame <= Frames.in(Duration.ofHours(1))) {
            while (!alarms.isEmpty() && alarms.element().frame() <= frame) {
                alarms.remove().task().run();
            }
            zones.runFrame(zone -> {});
        }
        zones.stopAll();
        zones.runTasks();
    }

    private static final class NoAccounts implements Keeper {
        @Override
        public CompletableFuture<Optional<Claim>> claim(long account) {
            return CompletableFuture.completedFuture(Optional.empty());
        }

        @Override
        public CompletableFuture<ZoneClaim> claim(ZoneAddress zone) {
            return CompletableFuture.completedFuture(ZoneClaim.of(1, 1, null));
        }

        @Override
        public void keep(Changes changes, Listener listener) {}

        @Override
        public CompletableFuture<List<Messages.Waiting>> mailOf(long account, String game, long after, int most) {
            return CompletableFuture.completedFuture(List.of());
        }

        @Override
        public CompletableFuture<Servers.Requests> poll(String game) {
            return CompletableFuture.completedFuture(Servers.Requests.NONE);
        }

        @Override
        public CompletableFuture<Map<String, String>> valuesOf(String key) {
            return CompletableFuture.completedFuture(Map.of());
        }
    }
}
