package dev.ninegrid.journal;

import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Head;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A position in a recording, and the state of the world there. */
public final class Playhead {
    private final Recording recording;
    private ReplayedWorld replayed = new ReplayedWorld();
    private List<Entry> entries = List.of();
    private int segment;
    private int next;
    private long now;

    public Playhead(Recording recording) throws RecordingException {
        this.recording = recording;
        seek(recording.start());
    }

    public ReplayedWorld replayed() {
        return replayed;
    }

    public long now() {
        return now;
    }

    public void seek(long time) throws RecordingException {
        rewindTo(recording.segmentAt(Head::getFirstAt, time));
        advanceTo(time, entry -> {});
    }

    /** Seeks to the frame with an index, or the nearest one, including all entries before the next frame. */
    public void seekFrame(long index) throws RecordingException {
        rewindTo(recording.segmentAt(Head::getFirstIndex, index));
        playWhile(entry -> !entry.hasPlayed() || entry.getPlayed().getIndex() <= index, entry -> {});
        now = replayed.playedAt();
    }

    /** Seeks to the frame with a number, or the nearest one. The numbers must only rise, as they do in one zone. */
    public void seekNumber(long number) throws RecordingException {
        rewindTo(recording.segmentAt(Head::getFirstNumber, number));
        advanceToNumber(number, entry -> {});
    }

    /** Plays up to the frame with a number, including all entries before the next frame. */
    public void advanceToNumber(long number, Consumer<Entry> listener) throws RecordingException {
        playWhile(entry -> !entry.hasPlayed() || entry.getPlayed().getNumber() <= number, listener);
        now = replayed.playedAt();
    }

    private void rewindTo(int index) throws RecordingException {
        entries = recording.entries(index);
        segment = index;
        next = 0;
        replayed = new ReplayedWorld();
        playWhile(entry -> !replayed.played().hasMap(), entry -> {});
        now = replayed.playedAt();
    }

    /** Plays up to a time. The listener receives each entry after it has been applied. */
    public void advanceTo(long time, Consumer<Entry> listener) throws RecordingException {
        playWhile(entry -> entry.getAt() <= time, listener);
        now = Math.max(now, Math.min(time, recording.end()));
    }

    private void playWhile(Predicate<Entry> due, Consumer<Entry> listener) throws RecordingException {
        for (Entry entry = peek(); entry != null && due.test(entry); entry = peek()) {
            if (next == entries.size()) {
                entries = recording.entries(++segment);
                next = 0;
            }
            next++;
            try {
                replayed.take(entry);
            } catch (IllegalArgumentException malformed) {
                throw recording.malformed(entry.getPlayed().getNumber(), malformed);
            }
            listener.accept(entry);
        }
    }

    private @Nullable Entry peek() throws RecordingException {
        return next < entries.size()
                ? entries.get(next)
                : segment + 1 < recording.segmentCount()
                        ? recording.entries(segment + 1).get(0)
                        : null;
    }

    /** The entries of at least that span before this position, starting at a keyframe. */
    public List<Entry> past(Duration span) throws RecordingException {
        var past = new ArrayList<Entry>();
        for (int index = recording.segmentAt(Head::getFirstAt, now - Journal.micros(span.toNanos()));
                index < segment;
                index++) {
            past.addAll(recording.entries(index));
        }
        past.addAll(entries.subList(0, next));
        return past;
    }

    /** The rest of this segment, and the next. */
    public List<Entry> ahead() throws RecordingException {
        var ahead = new ArrayList<>(entries.subList(next, entries.size()));
        if (segment + 1 < recording.segmentCount()) {
            ahead.addAll(recording.entries(segment + 1));
        }
        return ahead;
    }
}
