package dev.ninegrid.journal;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Tape.Head;
import dev.ninegrid.text.UserMessage;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** An index of the intact parts of a recording file, and whether the file is complete, truncated or damaged. */
final class RecordingIndex {
    /** A part's header, and the file offset of its body. */
    record PartLocation(Head head, long offset) {}

    private final List<List<PartLocation>> segments = new ArrayList<>();
    private final Map<ByteString, PartLocation> files = new HashMap<>();
    private final List<PartLocation> privateParts = new ArrayList<>();
    private final List<Head.Mark> marks = new ArrayList<>();
    private Head last = Head.getDefaultInstance();
    private @Nullable UserMessage damage;
    private boolean complete;

    private RecordingIndex() {}

    /** Scans the file up to its end or the first failed checksum. */
    static RecordingIndex scan(Path file) throws IOException {
        var contents = new RecordingIndex();
        contents.read(file);
        return contents;
    }

    private void read(Path file) throws IOException {
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            in.skipNBytes(RecordingFormat.MAGIC.length);
            int version = in.readInt();
            if (version < RecordingFormat.OLDEST_VERSION || version > RecordingFormat.VERSION) {
                throw new RecordingException(UserMessage.of(
                        "%s is in format %d, and this Ninegrid reads %d. Upgrade Ninegrid.",
                        file, version, RecordingFormat.VERSION));
            }
            long offset = (long) RecordingFormat.MAGIC.length + Integer.BYTES;
            while (!complete) {
                Head head = RecordingFormat.readHead(in);
                if (head == null
                        || RecordingFormat.crcOf(RecordingFormat.readExactly(in, head.getLength())) != head.getCrc()) {
                    damage = head != null && head.getLastNumber() > 0
                            ? UserMessage.of("in frames %s to %s", head.getFirstNumber(), head.getLastNumber())
                            : segments.isEmpty()
                                    ? UserMessage.of("before its first frame")
                                    : UserMessage.of("after frame %s", last.getLastNumber());
                    return;
                }
                offset += RecordingFormat.sizeOf(head);
                add(new PartLocation(head, offset));
                offset += head.getLength();
            }
        } catch (EOFException truncated) {
            // The file is truncated. The parts before that point are intact.
        }
    }

    private void add(PartLocation part) {
        Head head = part.head();
        complete = head.getEnd();
        if (head.getKeyframe()) {
            segments.add(new ArrayList<>());
        }
        if (head.getCheckpoint() || head.getSteps()) {
            privateParts.add(part);
        } else if (!head.getHash().isEmpty()) {
            files.put(head.getHash(), part);
        } else if (!complete && !segments.isEmpty()) {
            segments.get(segments.size() - 1).add(part);
            marks.addAll(head.getMarksList());
            last = head;
        }
    }

    /** Describes where the damage is, if there is any. */
    Optional<UserMessage> damage() {
        return Optional.ofNullable(damage);
    }

    boolean isCut() {
        return !complete && damage == null;
    }

    /** The header of the first part that holds frames. */
    Head first() {
        return segments.get(0).get(0).head();
    }

    Head last() {
        return last;
    }

    List<Head.Mark> marks() {
        return Collections.unmodifiableList(marks);
    }

    @Nullable
    PartLocation file(ByteString hash) {
        return files.get(hash);
    }

    /** The checkpoints and the parts with steps, in order. */
    List<PartLocation> privateParts() {
        return Collections.unmodifiableList(privateParts);
    }

    List<PartLocation> checkpoints() {
        return privateParts.stream().filter(part -> part.head().getCheckpoint()).toList();
    }

    int segmentCount() {
        return segments.size();
    }

    List<PartLocation> segment(int index) {
        return segments.get(index);
    }

    /** The last segment that begins at or before a time or frame index, or else the first segment. */
    int segmentAt(ToLongFunction<Head> key, long value) {
        int found = 0;
        while (found + 1 < segments.size()
                && key.applyAsLong(segments.get(found + 1).get(0).head()) <= value) {
            found++;
        }
        return found;
    }
}
