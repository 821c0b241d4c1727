package dev.ninegrid.diagnostics;

import dev.ninegrid.io.AtomicFile;
import dev.ninegrid.io.OverwriteGuard;
import dev.ninegrid.journal.Playhead;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingCopier;
import dev.ninegrid.protocol.wire.Tape.Checkpoint;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;

/** A time range of a recording, which can be exported as a test, a trace or a copy. */
public record RecordingRange(Recording recording, long from, long to) {
    public static RecordingRange allOf(Recording recording) {
        return new RecordingRange(recording, recording.start(), recording.end());
    }

    public long firstFrame() throws IOException {
        return frameAt(from);
    }

    public long lastFrame() throws IOException {
        return frameAt(to);
    }

    private long frameAt(long time) throws IOException {
        var playhead = new Playhead(recording);
        playhead.seek(time);
        return playhead.replayed().number();
    }

    /**
     * The index of the checkpoint from which the range runs again. That is the last one before it, unless the zone was
     * waiting for {@code zone.async} work there, whose handlers a checkpoint cannot hold. Then it is an earlier one of the
     * same version of the game, or else a later one, at which no work was pending.
     */
    public int checkpoint() throws IOException {
        List<Long> frames = recording.checkpointFrames();
        // A range that begins with the recording includes all that happened before its first frame.
        long first = from <= recording.start() ? -1 : firstFrame();
        int nearest = (int)
                Math.max(0, frames.stream().filter(frame -> frame <= first).count() - 1);
        String version = recording.checkpoint(nearest).getFingerprint();
        for (int index = nearest; index >= 0; index--) {
            Checkpoint earlier = recording.checkpoint(index);
            if (!earlier.getFingerprint().equals(version)) {
                break;
            } else if (earlier.getPendingAsync() == 0) {
                return index;
            }
        }
        long last = lastFrame();
        for (int index = nearest + 1; index < frames.size() && frames.get(index) < last; index++) {
            if (recording.checkpoint(index).getPendingAsync() == 0) {
                return index;
            }
        }
        return nearest;
    }

    /**
     * Exports the range as a JUnit test, whose class is named after the file. If the recording has private state, the
     * part that the test needs is written beside it.
     *
     * @return what was written, for the user
     */
    public UserMessage exportTest(Path file) throws IOException {
        OverwriteGuard.requireReplaceable(file, ExportedTestFile.SIGNATURE, UserMessage.of("exported test"));
        var test = new ExportedTestFile(file);
        if (recording.checkpointFrames().isEmpty()) {
            write(file, JUnitTestExporter.of(recording, from, to, test));
            return UserMessage.of("Wrote %s. It belongs in your game's src/test/java.", file);
        }
        int checkpoint = checkpoint();
        long first = Math.max(firstFrame(), recording.checkpointFrames().get(checkpoint));
        String source = ReplayTestExporter.of(recording, first, lastFrame(), test);
        RecordingCopier.copyFromCheckpoint(recording, checkpoint, to, test.excerpt());
        write(file, source);
        return UserMessage.of(
                "Wrote %s and %s. Both belong in your game's src/test/java. The second holds players' private state.",
                file, test.excerpt().getFileName());
    }

    /** Writes a recording of the range that plays as this one does, but has no private state and cannot run again. */
    public UserMessage exportPublicCopy(Path file) throws IOException {
        RecordingCopier.copyViewable(recording, from, to, file);
        return UserMessage.of("Wrote %s, without the zone's private state.", file);
    }

    public UserMessage exportTrace(Path file) throws IOException {
        OverwriteGuard.requireReplaceable(file, ChromeTraceExporter.SIGNATURE, UserMessage.of("exported trace"));
        var json = new StringWriter();
        ChromeTraceExporter.write(recording, from, to, json);
        write(file, json.toString());
        return UserMessage.of("Wrote %s. Open it in Perfetto or chrome://tracing.", file);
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
