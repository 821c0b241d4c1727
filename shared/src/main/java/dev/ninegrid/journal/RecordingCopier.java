package dev.ninegrid.journal;

import dev.ninegrid.protocol.wire.Tape.Head;
import dev.ninegrid.text.UserMessage;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a range of a recording as a recording of its own. It copies whole parts, and so may copy a little more. */
public final class RecordingCopier {
    private static final int NO_CHECKPOINT = Integer.MAX_VALUE;

    private final Recording recording;
    private final int firstSegment;
    private final int firstCheckpoint;
    private final long lastFrame;
    private final long to;
    private int segment = -1;
    private int checkpoint = -1;

    private RecordingCopier(Recording recording, int firstSegment, int firstCheckpoint, long to) throws IOException {
        this.recording = recording;
        this.firstSegment = firstSegment;
        this.firstCheckpoint = firstCheckpoint;
        this.to = to;
        var playhead = new Playhead(recording);
        playhead.seek(to);
        lastFrame = playhead.replayed().number();
    }

    /** Copies what is needed to play the range, and none of the private parts. */
    public static void copyViewable(Recording recording, long from, long to, Path file) throws IOException {
        new RecordingCopier(recording, recording.segmentAt(Head::getFirstAt, from), NO_CHECKPOINT, to).write(file);
    }

    /** Copies what is needed to run the zone again from a checkpoint up to a time. */
    public static void copyFromCheckpoint(Recording recording, int checkpoint, long to, Path file) throws IOException {
        long frame = recording.checkpointFrames().get(checkpoint);
        new RecordingCopier(recording, recording.segmentAt(Head::getFirstNumber, frame), checkpoint, to).write(file);
    }

    private void write(Path file) throws IOException {
        RecordingWriter.requireReplaceable(file);
        if (Files.exists(file) && Files.isSameFile(file, recording.file())) {
            throw new RecordingException(UserMessage.of("%s is the recording itself. Give another name.", file));
        }
        try {
            // Only its owner can read a temporary file, which is what private parts need.
            Path draft = Files.createTempFile(
                    Files.createDirectories(file.toAbsolutePath().resolveSibling(".")), "draft", ".tmp");
            try {
                copyTo(draft);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            throw new RecordingException(
                    UserMessage.of("Cannot write %s (%s). Check its folder.", file, failure), failure);
        }
    }

    private void copyTo(Path draft) throws IOException {
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(recording.file())));
                var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
            out.write(RecordingFormat.readExactly(in, RecordingFormat.MAGIC.length + Integer.BYTES));
            try {
                copyIntactParts(in, out);
            } catch (EOFException cutShort) {
                // The parts before the cut are whole.
            }
            RecordingFormat.write(out, Head.newBuilder().setEnd(true), new byte[0]);
        }
    }

    private void copyIntactParts(DataInputStream in, DataOutputStream out) throws IOException {
        for (Head head = RecordingFormat.readHead(in);
                head != null && !head.getEnd();
                head = RecordingFormat.readHead(in)) {
            byte[] body = RecordingFormat.readExactly(in, head.getLength());
            if (RecordingFormat.crcOf(body) != head.getCrc()) {
                return;
            }
            segment += head.getKeyframe() ? 1 : 0;
            checkpoint += head.getCheckpoint() ? 1 : 0;
            if (isWanted(head)) {
                RecordingFormat.write(out, head.toBuilder(), body);
            }
        }
    }

    private boolean isWanted(Head head) {
        if (head.getCheckpoint() || head.getSteps()) {
            return checkpoint >= firstCheckpoint
                    && (head.getFirstNumber() < lastFrame || (head.getCheckpoint() && checkpoint == firstCheckpoint));
        }
        // Any segment may refer to a map, art or sound file that was stored long before it.
        return !head.getHash().isEmpty() || (segment >= firstSegment && head.getFirstAt() <= to);
    }
}
