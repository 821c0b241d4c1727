package dev.ninegrid.journal;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Head;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.text.UserMessage;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;

/** Compresses a recording's parts and writes them to its file. Every call may block. */
final class RecordingFileWriter {
    private static final long MAX_FILE_BYTES = 2_000_000_000;

    private final Path file;
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private DataOutputStream out = new DataOutputStream(OutputStream.nullOutputStream());
    private OutputStream segment = OutputStream.nullOutputStream();
    private Played lastPlayed = Played.getDefaultInstance();

    RecordingFileWriter(Path file) {
        this.file = file;
    }

    /** Checks that the file can be written, without truncating an older recording in it. */
    void claim(boolean ownerOnly) throws IOException {
        Files.createDirectories(file.toAbsolutePath().resolveSibling("."));
        Set<StandardOpenOption> options = Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (ownerOnly && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.newByteChannel(
                            file,
                            options,
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                    .close();
        } else {
            Files.newByteChannel(file, options).close();
        }
    }

    void writeFile(ByteString hash, ByteString content) throws IOException {
        writeDeflated(Head.newBuilder().setHash(hash), content);
    }

    void writeDeflated(Head.Builder head, ByteString content) throws IOException {
        var body = new ByteArrayOutputStream();
        try (var deflating = new DeflaterOutputStream(body)) {
            content.writeTo(deflating);
        }
        RecordingFormat.write(output(), head, body.toByteArray());
        requireRoom();
    }

    void writeEntries(List<Entry> entries) throws IOException {
        Entry first = entries.get(0);
        boolean keyframe = !first.getPlayed().getMapHash().isEmpty();
        if (keyframe) {
            segment.close();
            packed.reset();
            segment = new DeflaterOutputStream(packed, true);
        }
        var head = Head.newBuilder()
                .setKeyframe(keyframe)
                .setFirstAt(first.getAt())
                .setLastAt(entries.get(entries.size() - 1).getAt())
                .setFirstIndex(keyframe ? first.getPlayed().getIndex() : lastPlayed.getIndex() + 1)
                .setFirstNumber(keyframe ? first.getPlayed().getNumber() : lastPlayed.getNumber() + 1);
        for (Entry entry : entries) {
            entry.writeDelimitedTo(segment);
            lastPlayed = entry.hasPlayed() ? entry.getPlayed() : lastPlayed;
            markOf(entry)
                    .ifPresent(
                            kind -> head.addMarksBuilder().setAt(entry.getAt()).setKind(kind));
        }
        segment.flush();
        RecordingFormat.write(output(), head.setLastNumber(lastPlayed.getNumber()), packed.toByteArray());
        packed.reset();
        requireRoom();
    }

    private void requireRoom() throws RecordingException {
        if (out.size() > MAX_FILE_BYTES) {
            throw new RecordingException(
                    UserMessage.of("The recording %s has reached 2 GB, so it ends here. Start another.", file));
        }
    }

    private static Optional<Head.Mark.Kind> markOf(Entry entry) {
        if (entry.hasDesync()) {
            return Optional.of(Head.Mark.Kind.DESYNC);
        }
        return entry.hasCorrection()
                ? Optional.of(Head.Mark.Kind.CORRECTION)
                : entry.getPlayed().getStalled() > 0 ? Optional.of(Head.Mark.Kind.STALL) : Optional.empty();
    }

    private DataOutputStream output() throws IOException {
        if (out.size() == 0) {
            out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
            out.write(RecordingFormat.MAGIC);
            out.writeInt(RecordingFormat.VERSION);
        }
        return out;
    }

    /** Marks the end, or removes a file that has stayed empty. */
    void finish() throws IOException {
        if (out.size() > 0) {
            RecordingFormat.write(out, Head.newBuilder().setEnd(true), new byte[0]);
        } else if (Files.size(file) == 0) {
            Files.delete(file);
        }
        release();
    }

    void release() throws IOException {
        segment.close();
        out.close();
    }
}
