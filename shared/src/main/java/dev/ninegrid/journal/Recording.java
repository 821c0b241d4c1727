package dev.ninegrid.journal;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.ninegrid.journal.RecordingIndex.PartLocation;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Head;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** The intact part of a recording file. Segments are read on demand and cached. */
public final class Recording {
    private static final int SEGMENTS_CACHED = 16;
    private static final long BYTES_CACHED = 128L * 1024 * 1024;

    private final Path file;
    private final RecordingIndex contents;
    private final Map<Integer, CachedSegment> cache = new LinkedHashMap<>(SEGMENTS_CACHED, 1, true);

    private record CachedSegment(List<Entry> entries, int bytes) {}

    /** Takes entries in order. */
    public interface EntryConsumer {
        void take(Entry entry) throws IOException;
    }

    private Recording(Path file, RecordingIndex contents) {
        this.file = file;
        this.contents = contents;
    }

    public static boolean isRecording(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(RecordingFormat.MAGIC, in.readNBytes(RecordingFormat.MAGIC.length));
        }
    }

    /** Opens a recording. A damaged or truncated one opens too, as long as it has one playable frame. */
    public static Recording open(Path file) throws RecordingException {
        Recording recording;
        try {
            if (!Files.isRegularFile(file) || !isRecording(file)) {
                throw new RecordingException(UserMessage.sentences(
                        Files.exists(file)
                                ? UserMessage.of("%s is no recording.", file)
                                : UserMessage.of("%s is not there.", file),
                        UserMessage.of("Give a file that --record or the workbench has written.")));
            }
            recording = new Recording(file, RecordingIndex.scan(file));
        } catch (IOException failure) {
            throw explain(file, failure);
        }
        if (recording.segmentCount() == 0) {
            throw new RecordingException(
                    recording.damage().orElse(UserMessage.of("%s ends before its first frame. Record again.", file)));
        }
        return recording;
    }

    private static RecordingException explain(Path file, IOException failure) {
        return failure instanceof RecordingException known
                ? known
                : new RecordingException(
                        UserMessage.of(
                                "Cannot read %s (%s). Check that it is still there, and unchanged.", file, failure),
                        failure);
    }

    public Path file() {
        return file;
    }

    /** A message for the user if the recording ends early because it is corrupt. */
    public Optional<UserMessage> damage() {
        return contents.damage()
                .map(where -> UserMessage.of(
                        "%s is damaged %s. What comes before can be played; for the rest, copy it again.",
                        file, where));
    }

    /** A message for the user if the recording was never finished. */
    public Optional<UserMessage> cut() {
        return contents.isCut()
                ? Optional.of(UserMessage.of(
                        "%s was cut short after frame %s.",
                        file, contents.last().getLastNumber()))
                : Optional.empty();
    }

    public long start() {
        return contents.first().getFirstAt();
    }

    public long end() {
        return contents.last().getLastAt();
    }

    public List<Head.Mark> marks() {
        return contents.marks();
    }

    /**
     * For each checkpoint, the last frame before it. Empty if the recording cannot be run again: it is of a player's
     * view, of format 1, or a copy for sharing.
     */
    public List<Long> checkpointFrames() {
        return contents.checkpoints().stream()
                .map(part -> part.head().getFirstNumber())
                .toList();
    }

    public Tape.Checkpoint checkpoint(int index) throws RecordingException {
        return parse(contents.checkpoints().get(index), Tape.Checkpoint.parser());
    }

    /** Reads the steps from a checkpoint to the end of the recording. */
    public StepReader stepsAfter(int checkpoint) {
        List<PartLocation> parts = contents.privateParts();
        int first = parts.indexOf(contents.checkpoints().get(checkpoint)) + 1;
        return new StepReader(this, parts.subList(first, parts.size()), checkpoint + 1);
    }

    <T> T parse(PartLocation part, Parser<T> parser) throws RecordingException {
        try {
            return parser.parseFrom(inflate(List.of(part)));
        } catch (DataFormatException | InvalidProtocolBufferException malformed) {
            throw malformed(part.head().getFirstNumber(), malformed);
        } catch (IOException failure) {
            throw explain(file, failure);
        }
    }

    boolean lacks(ByteString hash) {
        return contents.file(hash) == null;
    }

    int segmentCount() {
        return contents.segmentCount();
    }

    int segmentAt(ToLongFunction<Head> key, long value) {
        return contents.segmentAt(key, value);
    }

    synchronized List<Entry> entries(int index) throws RecordingException {
        CachedSegment segment = cache.get(index);
        if (segment == null) {
            while (cache.size() >= SEGMENTS_CACHED
                    || cache.values().stream().mapToLong(CachedSegment::bytes).sum() > BYTES_CACHED) {
                cache.remove(cache.keySet().iterator().next());
            }
            segment = read(contents.segment(index));
            cache.put(index, segment);
        }
        return segment.entries();
    }

    private CachedSegment read(List<PartLocation> parts) throws RecordingException {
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
            return new CachedSegment(List.copyOf(entries), bytes.size());
        } catch (DataFormatException | InvalidProtocolBufferException malformed) {
            throw malformed(parts.get(0).head().getFirstNumber(), malformed);
        } catch (IOException failure) {
            throw explain(file, failure);
        }
    }

    /** The error for content that passed its checksum, but makes no sense. */
    public RecordingException malformed(long frame, Exception cause) {
        return new RecordingException(
                UserMessage.of("%s is damaged at frame %s (%s). Record again.", file, frame, cause.getMessage())
                        .map(UntrustedText::clean),
                cause);
    }

    private Entry withMapAndGame(Entry entry) throws IOException, DataFormatException {
        Played played = entry.getPlayed();
        PartLocation map = contents.file(played.getMapHash());
        PartLocation game = contents.file(played.getGameHash());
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

    /** The contents of the wanted files by name. Files that the recording lacks are left out. */
    public Map<String, byte[]> contentsOf(List<Wire.MapInfo.File> wanted) throws RecordingException {
        var found = new HashMap<String, byte[]>();
        long bytesLeft = RecordingFormat.MAX_BYTES;
        try {
            for (Wire.MapInfo.File one : wanted) {
                PartLocation part = contents.file(one.getSha256());
                byte[] content = part == null ? null : inflate(List.of(part)).toByteArray();
                if (content != null) {
                    found.put(one.getName(), content);
                    bytesLeft -= content.length;
                }
                if (bytesLeft < 0) {
                    throw new DataFormatException("files beyond all limits");
                }
            }
        } catch (DataFormatException malformed) {
            throw malformed(contents.first().getFirstNumber(), malformed);
        } catch (IOException failure) {
            throw explain(file, failure);
        }
        return found;
    }

    /** A segment's deflate stream has no end marker, which an {@code InflaterInputStream} would treat as an error. */
    private ByteString inflate(List<PartLocation> parts) throws IOException, DataFormatException {
        ByteString.Output out = ByteString.newOutput();
        var inflater = new Inflater();
        var buffer = new byte[64 * 1024];
        try (var in = new RandomAccessFile(file.toFile(), "r")) {
            for (PartLocation part : parts) {
                var body = new byte[part.head().getLength()];
                in.seek(part.offset());
                in.readFully(body);
                inflater.setInput(body);
                for (int count = inflater.inflate(buffer); count > 0; count = inflater.inflate(buffer)) {
                    out.write(buffer, 0, count);
                    if (out.size() > RecordingFormat.MAX_BYTES) {
                        throw new DataFormatException("a part beyond all limits");
                    }
                }
            }
        } finally {
            inflater.end();
        }
        return out.toByteString();
    }

    /**
     * Reads the entries from the keyframe before {@code from} up to {@code to}. If the consumer throws
     * {@link IllegalArgumentException}, the recording is reported as damaged at that frame.
     */
    public void read(long from, long to, EntryConsumer reader) throws IOException {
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
                    throw malformed(frame, malformed);
                }
            }
        }
    }
}
