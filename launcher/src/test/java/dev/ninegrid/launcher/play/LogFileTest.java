package dev.ninegrid.launcher.play;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFileTest {
    @TempDir
    private Path folder;

    @Test
    void logHoldsStandardErrorUpToItsLimitAndIsThenSetAside() throws IOException {
        Path file = folder.resolve("new folder/ninegrid.log");
        try (var log = new LogFile(file)) {
            System.err.println("A warning");
            log.note("x".repeat(2 * LogFile.LIMIT_BYTES));
        }
        assertEquals(LogFile.LIMIT_BYTES, Files.size(file));

        try (var log = new LogFile(file)) {
            log.note(new IOException("A failure"));
        }

        assertTrue(Files.readString(Path.of(file + ".old")).contains("A warning"));
        assertTrue(Files.readString(file).contains("at dev.ninegrid.launcher.play.LogFileTest"));
        assertFalse(Files.readString(file).contains("A warning"));
    }

    @Test
    void logThatCannotBeWrittenStopsNothing() throws IOException {
        Path inTheWay = Files.writeString(folder.resolve("data"), "mine");
        try (var log = new LogFile(inTheWay.resolve("ninegrid.log"))) {
            log.note("Lost");
        }
        assertEquals("mine", Files.readString(inTheWay));
    }
}
