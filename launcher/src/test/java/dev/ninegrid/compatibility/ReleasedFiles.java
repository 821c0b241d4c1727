package dev.ninegrid.compatibility;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.config.ServerConfig;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.server.GameServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs today's product on a copy of a release's fixtures. */
final class ReleasedFiles {
    private ReleasedFiles() {}

    static void copy(String version, Path folder) throws IOException {
        Path released = Path.of("src/test/compatibility", version);
        try (Stream<Path> files = Files.walk(released)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(released.relativize(file)));
            }
        }
    }

    static GameServer start(Path folder) throws Exception {
        var config = ServerConfig.read(folder.resolve("server.json"), Map.of(), name -> Optional.empty(), folder);
        return GameServer.start(config.setup(), GameSelection.sourceOf(config.game(), config.map()));
    }

    static ServerAddress addressOf(GameServer server) {
        return new ServerAddress("127.0.0.1", server.address().getPort());
    }

    static void assertHas(CommandRun run, String... parts) {
        assertEquals(0, run.exitCode(), run.toString());
        Stream.of(parts).forEach(part -> assertTrue(run.out().contains(part), part + " is not in " + run));
    }
}
