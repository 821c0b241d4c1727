package dev.ninegrid.bench.replay;

import dev.ninegrid.bench.harness.SteppedServer;
import dev.ninegrid.game.GameException;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.stream.Stream;

/** Has a real zone record an hour of strolling players, on a clock that runs as fast as it can. */
final class RecordingGenerator {
    private static final String MAP = """
            <map orientation='orthogonal' width='32' height='32' tilewidth='1' tileheight='1'>
            <objectgroup name='Collisions'><object x='10' y='8' width='2' height='9'/>
            <object x='18' y='20' width='6' height='2'/></objectgroup></map>""";

    private RecordingGenerator() {}

    /** The map is a single cell, so each player sees all the others. */
    static Path make(Path scratch, int players) throws IOException, GameException {
        Path folder = scratch.resolve("recordings-" + players);
        play(Files.writeString(scratch.resolve("yard.tmx"), MAP), folder, players);
        try (Stream<Path> files = Files.list(folder)) {
            return files.findAny().orElseThrow();
        }
    }

    private static void play(Path map, Path folder, int players) throws GameException {
        GameVersion game = new GameLoader(null, file -> {}).map(map).gameVersion();
        var recordings = new RecordingConfig(
                folder,
                RecordingConfig.When.WITH_PLAYERS,
                Runnable::run,
                InstantSource.system(),
                () -> PublishedGame.NONE);
        try (var server = new SteppedServer(game, recordings)) {
            server.send(new ZoneMessage.Order(
                    server.join("Watcher", new NoOpGateLink(), Wire.Sync.getDefaultInstance()),
                    Wire.DebugOrder.newBuilder()
                            .setBots(Wire.DebugOrder.Bots.newBuilder()
                                    .setCount(players - 1)
                                    .setNear(WorldCodec.encode(Position.ofTiles(16, 16))))
                            .build()));
            for (long left = FrameRate.framesIn(Duration.ofHours(1)); left > 0; left--) {
                server.runFrame();
            }
        }
    }
}
