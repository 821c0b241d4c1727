package dev.ninegrid.journal;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Head;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** A recording on disk, as far as it is sound. It holds an index, and reads a segment when that is asked for. */
public final class Recording {
    private static final int SEGMENTS_CACHED = 16;
    private static final long BYTES_CACHED = 128L * 1024 * 1024;

    private final Path file;
    private final List<List<Part>> segments = new ArrayList<>();
    private final Map<ByteString, Part> files = new HashMap<>();
    private final List<Head.Mark> marks = new ArrayList<>();
    private final Map<Integer, Segment> cache = new LinkedHashMap<>(SEGMENTS_CACHED, 1, true);
    private Head last = Head.getDefaultInstance();
    private @Nullable String damage;
    private boolean whole;

    private record Part(Head head, long offset) {}

    private record Segment(List<Entry> entries, int bytes) {}

    /** Takes entries in order. */
    public interface Reader {
        void take(Entry entry) throws IOException;
    }

    private Recording(Path file) {
        this.file = file;
    }

    public static boolean isOne(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(Parts.MAGIC, in.readNBytes(Parts.MAGIC.length));
        }
    }

    /** It fails only if there is not one frame to play. */
    public static Recording open(Path file) throws RecordingException {
        var recording = new Recording(file);
        try {
            if (!Files.isRegularFile(file) || !isOne(file)) {
                throw new RecordingException(file + (Files.exists(file) ? " is no recording." : " is not there.")
                        + " Give a file that --record or the workbench has written.");
            }
            recording.scan();
        } catch (IOException failure) {
            throw recording.explain(failure);
        }
        if (recording.segments.isEmpty()) {
            throw new RecordingException(
                    recording.damage().orElse(file + " ends before its first frame. Record again."));
        }
        return recording;
    }

    private RecordingException explain(IOException failure) {
        return failure instanceof RecordingException known
                ? known
                : new RecordingException(
                        "Cannot read " + file + " (" + failure + "). Check that it is still there, and unchanged.",
                        failure);
    }

    private void scan() throws IOException {
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            in.skipNBytes(Parts.MAGIC.length);
            int version = in.readInt();
            if (version != Parts.VERSION) {
                throw new RecordingException("%s is in format %d, and this Ninegrid reads %d. Upgrade Ninegrid."
                        .formatted(file, version, Parts.VERSION));
            }
            long offset = (long) Parts.MAGIC.length + Integer.BYTES;
            while (!whole) {
                Head head = Parts.readHead(in);
                if (head == null || Parts.crcOf(Parts.readExactly(in, head.getLength())) != head.getCrc()) {
                    damage = head != null && head.getLastNumber() > 0
                            ? "in frames " + head.getFirstNumber() + " to " + head.getLastNumber()
                            : segments.isEmpty() ? "before its first frame" : "after frame " + last.getLastNumber();
                    return;
                }
                offset += Parts.sizeOf(head);
                index(new Part(head, offset));
                offset += head.getLength();
            }
        } catch (EOFException cut) {
            // All before the cut is sound.
        }
    }

    private void index(Part part) {
        Head head = part.head();
        whole = head.getEnd();
        if (head.getKeyframe()) {
            segments.add(new ArrayList<>());
        }
        if (!head.getHash().isEmpty()) {
            files.put(head.getHash(), part);
        } else if (!whole && !segments.isEmpty()) {
            segments.get(segments.size() - 1).add(part);
            marks.addAll(head.getMarksList());
            last = head;
        }
    }

    public Path file() {
        return file;
    }

    /** A sentence, if it ends early because its bytes have been changed. */
    public Optional<String> damage() {
        return Optional.ofNullable(damage)
                .map(where -> file + " is damaged " + where
                        + ". What comes before can be played; for the rest, copy it again.");
    }

    /** A sentence, if its writer never finished it. */
    public Optional<String> cut() {
        return whole || damage != null
                ? Optional.empty()
                : Optional.of(file + " was cut short after frame " + last.getLastNumber() + ".");
    }

    public long start() {
        return segments.get(0).get(0).head().getFirstAt();
    }

    public long end() {
        return last.getLastAt();
    }

    public List<Head.Mark> marks() {
        return Collections.unmodifiableList(marks);
    }

    boolean lacks(ByteString hash) {
        return !files.containsKey(hash);
    }

    int segmentCount() {
        return segments.size();
    }

    /** The last that begins at or before a time or an index, or else the first. */
    int segmentAt(ToLongFunction<Head> key, long value) {
        int found = 0;
        while (found + 1 < segments.size()
                && key.applyAsLong(segments.get(found + 1).get(0).head()) <= value) {
            found++;
        }
        return found;
    }

    synchronized List<Entry> entries(int index) throws RecordingException {
        Segment segment = cache.get(index);
        if (segment == null) {
            while (cache.size() >= SEGMENTS_CACHED
                    || cache.values().stream().mapToLong(Segment::bytes).sum() > BYTES_CACHED) {
                cache.remove(cache.keySet().iterator().next());
            }
            segment = read(segments.get(index));
            cache.put(index, segment);
        }
        return segment.entries();
    }

    private Segment read(List<Part> parts) throws RecordingException {
        var entries = new ArrayList<Entry>();
        try {
            ByteString bytes = inflate(parts);
            InputStream in = bytes.newInput();
            for (Entry entry = Entry.parseDelimitedFrom(in); entry != null; entry = Entry.parseDelimitedFrom(in)) {
                entries.add(entries.isEmpty() ? withMapAndGame(entry) : entry);
            }
            if (entries.isEmpty()) {
                throw new DataFormatException("no keyframe");
            }
            return new Segment(List.copyOf(entries), bytes.size());
        } catch (DataFormatException | InvalidProtocolBufferException malformed) {
            throw nonsense(parts.get(0).head().getFirstNumber(), malformed);
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    RecordingException nonsense(long frame, Exception cause) {
        return new RecordingException(
                PlayerText.clean(
                        file + " is damaged at frame " + frame + " (" + cause.getMessage() + "). Record again."),
                cause);
    }

    private Entry withMapAndGame(Entry entry) throws IOException, DataFormatException {
        Played played = entry.getPlayed();
        Part map = files.get(played.getMapHash());
        Part game = files.get(played.getGameHash());
        if (map == null || game == null) {
            throw new DataFormatException("no map");
        }
        return entry.toBuilder()
                .setPlayed(played.toBuilder()
                        .clearMapHash()
                        .clearGameHash()
                        .setMap(Wire.MapInfo.parseFrom(inflate(List.of(map))))
                        .setGame(Wire.GameInfo.parseFrom(inflate(List.of(game)))))
                .build();
    }

    /** By their names; those that it lacks are left out. */
    public Map<String, byte[]> contentsOf(List<Wire.MapInfo.File> wanted) throws RecordingException {
        var contents = new HashMap<String, byte[]>();
        long room = Parts.MAX_BYTES;
        try {
            for (Wire.MapInfo.File one : wanted) {
                Part part = files.get(one.getSha256());
                byte[] content = part == null ? null : inflate(List.of(part)).toByteArray();
                if (content != null) {
                    contents.put(one.getName(), content);
                    room -= content.length;
                }
                if (room < 0) {
                    throw new DataFormatException("files beyond all limits");
                }
            }
        } catch (DataFormatException malformed) {
            throw nonsense(segments.get(0).get(0).head().getFirstNumber(), malformed);
        } catch (IOException failure) {
            throw explain(failure);
        }
        return contents;
    }

    /** A segment's stream has no end, which an InflaterInputStream would take for a fault. */
    private ByteString inflate(List<Part> parts) throws IOException, DataFormatException {
        ByteString.Output out = ByteString.newOutput();
        var inflater = new Inflater();
        var buffer = new byte[64 * 1024];
        try (var in = new RandomAccessFile(file.toFile(), "r")) {
            for (Part part : parts) {
                var body = new byte[part.head().getLength()];
                in.seek(part.offset());
                in.readFully(body);
                inflater.setInput(body);
                for (int count = inflater.inflate(buffer); count > 0; count = inflater.inflate(buffer)) {
                    out.write(buffer, 0, count);
                    if (out.size() > Parts.MAX_BYTES) {
                        throw new DataFormatException("a part beyond all limits");
                    }
                }
            }
        } finally {
            inflater.end();
        }
        return out.toByteString();
    }

    /** The entries up to one time, from the keyframe before another. What the reader finds to be nonsense is named by its frame. */
    public void read(long from, long to, Reader reader) throws IOException {
        long frame = 0;
        for (int index = segmentAt(Head::getFirstAt, from); index <= segmentAt(Head::getFirstAt, to); index++) {
            for (Entry entry : entries(index)) {
                if (entry.getAt() > to) {
                    return;
                }
                frame = entry.hasPlayed() ? entry.getPlayed().getNumber() : frame;
                try {
                    reader.take(entry);
                } catch (IllegalArgumentException malformed) {
                    throw nonsense(frame, malformed);
                }
            }
        }
    }
}
