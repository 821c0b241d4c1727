package dev.ninegrid.journal;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The last two minutes of entries, from a keyframe on. Any thread may use it. */
public final class Journal {
    public static final Duration KEPT = Duration.ofMinutes(2);
    public static final int FRAMES_IN_SEGMENT = 10 * FrameRate.PER_SECOND;
    private static final long MAX_BYTES = 128L * 1024 * 1024;

    private final Deque<List<Entry>> segments = new ArrayDeque<>();
    private long bytes;

    public static long micros(long nanos) {
        return TimeUnit.NANOSECONDS.toMicros(nanos);
    }

    /** Converts to microseconds for a 32-bit field, which holds about half an hour. */
    public static int shortMicros(long nanos) {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, micros(nanos)));
    }

    static boolean isKeyframe(Entry entry) {
        return entry.getPlayed().hasMap();
    }

    /** What comes before the first keyframe is dropped. */
    public synchronized void add(Entry entry) {
        if (isKeyframe(entry)) {
            while (segments.size() > 1 && (bytes > MAX_BYTES || isOld(segments.getFirst(), entry.getAt()))) {
                bytes -= segments.removeFirst().stream()
                        .mapToLong(Journal::sizeOf)
                        .sum();
            }
            segments.add(new ArrayList<>());
        }
        // While a zone is paused no keyframe comes, and samples would pile up without end.
        if (!segments.isEmpty() && (entry.hasPlayed() || segments.getLast().size() < 100 * FRAMES_IN_SEGMENT)) {
            segments.getLast().add(entry);
            bytes += sizeOf(entry);
        }
    }

    private static boolean isOld(List<Entry> segment, long now) {
        return now - segment.get(segment.size() - 1).getAt() > micros(KEPT.toNanos());
    }

    private static long sizeOf(Entry entry) {
        return entry.hasPlayed()
                ? entry.getPlayed().getFrame().size()
                        + entry.getPlayed().getKeyframe().size()
                : entry.getSerializedSize();
    }

    /** Oldest first. */
    public synchronized List<Entry> entries() {
        return segments.stream().flatMap(List::stream).toList();
    }

    /** The entries since the last change of zone. Frame numbers and unit ids are unambiguous only within them. */
    public static List<Entry> inLastZone(List<Entry> entries) {
        int start = 0;
        Played before = null;
        for (int index = 0; index < entries.size(); index++) {
            Played played = entries.get(index).getPlayed();
            if (played.hasMap()) {
                if (before != null
                        && (played.getMap().getZone() != before.getMap().getZone()
                                || played.getNumber() < before.getNumber())) {
                    start = index;
                }
                before = played;
            }
        }
        return entries.subList(start, entries.size());
    }

    /** Newest first. */
    public static Stream<Entry> backward(List<Entry> entries) {
        return IntStream.iterate(entries.size() - 1, index -> index >= 0, index -> index - 1)
                .mapToObj(entries::get);
    }

    /** The hashes of the map's and the art's files that an entry needs. */
    public static Stream<ByteString> filesOf(Entry entry) {
        return Stream.concat(
                        entry.getPlayed().getMap().getFilesList().stream(),
                        entry.getPlayed().getGame().getArtList().stream())
                .map(Wire.MapInfo.File::getSha256);
    }
}
