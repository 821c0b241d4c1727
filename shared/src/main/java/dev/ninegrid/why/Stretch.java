package dev.ninegrid.why;

import dev.ninegrid.io.OutputFile;
import dev.ninegrid.io.WholeFile;
import dev.ninegrid.journal.Recording;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;

/** A part of a recording, between two of its times. */
public record Stretch(Recording recording, long from, long to) {
    public static Stretch allOf(Recording recording) {
        return new Stretch(recording, recording.start(), recording.end());
    }

    /** The class is named after the file. */
    public void exportTest(Path file) throws IOException {
        OutputFile.requireReplaceable(file, TestScript.SIGNATURE, "exported test");
        write(
                file,
                TestScript.of(
                        recording, from, to, String.valueOf(file.getFileName()).replaceFirst("\\.java$", "")));
    }

    public void exportTrace(Path file) throws IOException {
        OutputFile.requireReplaceable(file, ChromeTrace.SIGNATURE, "exported trace");
        var json = new StringWriter();
        ChromeTrace.write(recording, from, to, json);
        write(file, json.toString());
    }

    private static void write(Path file, String text) throws IOException {
        try {
            WholeFile.write(file.toAbsolutePath(), text);
        } catch (IOException failure) {
            throw new IOException("Cannot write " + file + " (" + failure + "). Check its folder.", failure);
        }
    }
}
