package dev.ninegrid.diagnostics;

import dev.ninegrid.io.AtomicFile;
import dev.ninegrid.io.OverwriteGuard;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;

/** A time range of a recording, which can be exported as a test or a trace. */
public record RecordingRange(Recording recording, long from, long to) {
    public static RecordingRange allOf(Recording recording) {
        return new RecordingRange(recording, recording.start(), recording.end());
    }

    /** Exports the range as a JUnit test. The class is named after the file. */
    public void exportTest(Path file) throws IOException {
        OverwriteGuard.requireReplaceable(file, ExportedTestFile.SIGNATURE, UserMessage.of("exported test"));
        write(file, JUnitTestExporter.of(recording, from, to, new ExportedTestFile(file)));
    }

    public void exportTrace(Path file) throws IOException {
        OverwriteGuard.requireReplaceable(file, ChromeTraceExporter.SIGNATURE, UserMessage.of("exported trace"));
        var json = new StringWriter();
        ChromeTraceExporter.write(recording, from, to, json);
        write(file, json.toString());
    }

    private static void write(Path file, String text) throws IOException {
        try {
            AtomicFile.write(file.toAbsolutePath(), text);
        } catch (IOException failure) {
            throw new UserIOException(
                    UserMessage.of("Cannot write %s (%s). Check its folder.", file, failure), failure);
        }
    }
}
