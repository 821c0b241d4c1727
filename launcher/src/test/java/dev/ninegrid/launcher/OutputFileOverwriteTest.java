package dev.ninegrid.launcher;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.diagnostics.RecordingRange;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.TinyMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A command that writes a file replaces at most an earlier one of its own kind. */
class OutputFileOverwriteTest {
    private static final Path RELEASED = Path.of("src/test/compatibility/0.1.0");
    private static final Path RECORDING = RELEASED.resolve("client.ngrec");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({
        "replay RECORDING --export-trace OUT, game/game.json, game.json",
        "replay RECORDING --export-trace OUT, zone.ngrec, zone.ngrec",
        "replay RECORDING --export-test OUT, game/game.json, Rules.java",
        "map render MAP OUT, game/art/emerald.png, emerald.png",
        "map render MAP OUT, game/game.json, notes.png",
        "console localhost:1 --name Ada --record OUT, game/game.json, game.json",
        "cluster key OUT, game/game.json, game.json",
        "admin backup OUT --data DATA, game/game.json, game.json",
        "new OUT, game/game.json, game.json"
    })
    void anotherKindOfFileIsLeftAsItIs(String call, String original, String name) throws IOException {
        Path file = Files.copy(RELEASED.resolve(original), folder.resolve(name));

        CommandRun run = run(call, file);

        assertEquals(1, run.exitCode(), run.toString());
        assertTrue(run.err().contains(file.toString()), run.err());
        assertArrayEquals(Files.readAllBytes(RELEASED.resolve(original)), Files.readAllBytes(file));
    }

    @ParameterizedTest
    @CsvSource({
        "replay RECORDING --export-trace OUT, --to 1, trace.json",
        "map render MAP OUT, --navmesh, map.png",
    })
    void emptyFileAndEarlierOutputAreReplaced(String call, String variation, String name) throws IOException {
        Path file = Files.createFile(folder.resolve(name));
        assertEquals(0, run(call, file).exitCode());
        long firstSize = Files.size(file);

        assertEquals(0, run(call + " " + variation, file).exitCode());

        assertNotEquals(firstSize, Files.size(file));
    }

    /** The window exports through this, after the system's dialog has asked about replacing the file. */
    @Test
    void exportedTestReplacesOnlyAnExportedTest() throws IOException {
        RecordingRange range = RecordingRange.allOf(Recording.open(RECORDING));
        Path rules = Files.writeString(folder.resolve("Rules.java"), "class Rules {}");
        Path test = folder.resolve("RecordedTest.java");
        range.exportTest(test);

        range.exportTest(test);
        assertThrows(IOException.class, () -> range.exportTest(rules));

        assertEquals("class Rules {}", Files.readString(rules));
    }

    private CommandRun run(String call, Path output) throws IOException {
        Path map = TinyMap.write(folder.resolve("tiny.tmx"));
        Path data = folder.resolve("data");
        if (call.contains("DATA")) {
            Files.copy(
                    RELEASED.resolve("data/ninegrid.db"),
                    Files.createDirectory(data).resolve("ninegrid.db"));
        }
        return CommandRun.of(Stream.of(call.split(" "))
                .map(word -> switch (word) {
                    case "RECORDING" -> RECORDING;
                    case "MAP" -> map;
                    case "DATA" -> data;
                    case "OUT" -> output;
                    default -> word;
                })
                .toArray());
    }
}
