package dev.ninegrid.client.replay;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Corrections;
import dev.ninegrid.client.OwnUnit;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.client.sync.ReplicaView;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.journal.TypedTextMask;
import dev.ninegrid.move.MovementState;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.GameFileLists;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what one client plays to its journal and its recording. Until it is started, each call only tests a flag. */
public final class ClientJournal {
    private static final long STALL_NANOS = Duration.ofMillis(200).toNanos();
    private static final long SAMPLE_NANOS = Duration.ofMillis(200).toNanos();
    private static final int MAX_ARRIVALS = 1_000;

    private final Journal journal = new Journal();
    private final TypedTextMask typedText = new TypedTextMask();
    private final EventExecutor loop;
    private final Supplier<ConnectionState> gate;
    private final Map<ByteString, ByteString> files = new HashMap<>();
    private final NavigableMap<Long, FrameArrival> arrivals = new TreeMap<>();
    private Wire.GameInfo game = Wire.GameInfo.getDefaultInstance();
    private @Nullable View last;
    private @Nullable RecordingWriter writer;
    private boolean started;
    private boolean keyframeDue;
    private boolean wasSlowed;
    private boolean borrowed;
    private long index;
    private long keyframeIndex;
    private long lastNanos;
    private long sampledNanos;

    /** What the journal samples from the client's current gate connection. */
    public interface ConnectionState {
        Wire.MapInfo manifest();

        Wire.Tempo tempo();

        Optional<OwnUnit> own();

        NetworkStatus network();

        FrameQueueStatus frameQueue();

        ClientStats stats();

        Corrections corrections();
    }

    public ClientJournal(EventExecutor loop, Supplier<ConnectionState> gate) {
        this.loop = loop;
        this.gate = gate;
    }

    public List<Entry> entries() {
        return journal.entries();
    }

    public void start() {
        started = true;
    }

    /** Records to the writer from the next frame on. Null ends the recording. */
    public void writeTo(@Nullable RecordingWriter next) {
        writer = next;
        keyframeDue = true;
        if (next != null) {
            keepFlushing(next);
        }
    }

    private void keepFlushing(RecordingWriter open) {
        if (open.equals(writer)) {
            open.flushIfDue(Journal.micros(loop.ticker().nanoTime()));
            var unused = loop.schedule(() -> keepFlushing(open), SAMPLE_NANOS, TimeUnit.NANOSECONDS);
        }
    }

    public void note(UnaryOperator<Entry.Builder> content) {
        note(loop.ticker().nanoTime(), content);
    }

    public void note(long nanos, UnaryOperator<Entry.Builder> content) {
        if (started) {
            Entry entry = content.apply(Entry.newBuilder().setAt(Journal.micros(nanos)))
                    .build();
            journal.add(entry);
            if (writer != null) {
                copy(entry, writer);
            }
        }
    }

    public void copy(Entry entry, RecordingWriter to) {
        filesAndSoundsOf(entry)
                .forEach(hash -> Optional.ofNullable(files.get(hash)).ifPresent(content -> to.addFile(hash, content)));
        to.add(entry);
    }

    private static Stream<ByteString> filesAndSoundsOf(Entry entry) {
        return Stream.concat(
                Journal.filesOf(entry),
                GameFileLists.sounds(entry.getPlayed().getGame()).stream().map(Wire.MapInfo.File::getSha256));
    }

    /**
     * Call before the action or command is sent. It is recorded only if the server accepts it, and without the typed
     * text.
     */
    public void noteWhenGranted(Wire.Act act, CompletableFuture<?> answer) {
        Wire.Act recorded = typedText.withoutText(act);
        var unused = answer.thenRun(() -> note(entry -> entry.setAct(recorded)));
    }

    public void onEvent(ClientEvent event) {
        if (event instanceof ClientEvent.Corrected corrected) {
            note(entry -> entry.setCorrection(JournalCodec.encode(corrected.correction())));
        } else if (event instanceof ClientEvent.Desynced desynced) {
            note(entry -> entry.setDesync(JournalCodec.encode(desynced.report())));
        } else if (event instanceof ClientEvent.Sounded sounded) {
            note(entry -> entry.setSound(sounded.sound()));
        } else if (event instanceof ClientEvent.Searched searched) {
            note(entry -> entry.setSearch(WorldCodec.encode(searched.trace())));
        }
    }

    public void onGameInfo(Wire.GameInfo next) {
        game = next;
        keyframeDue = true;
    }

    /** Keeps the files for as long as the journal needs them. */
    public void onFilesDownloaded(Map<ByteString, ByteString> contents) {
        Set<ByteString> needed = Stream.concat(
                        journal.entries().stream().flatMap(ClientJournal::filesAndSoundsOf),
                        GameFileLists.all(game).stream().map(Wire.MapInfo.File::getSha256))
                .collect(Collectors.toSet());
        gate.get().manifest().getFilesList().forEach(file -> needed.add(file.getSha256()));
        files.keySet().retainAll(needed);
        files.putAll(contents);
        if (writer != null) {
            contents.forEach(writer::addFile);
        }
    }

    private record FrameArrival(long atNanos, FrameQueueStatus.Delivery delivery) {}

    public void received(long frame, FrameQueueStatus.Delivery delivery) {
        if (started) {
            arrivals.putIfAbsent(frame, new FrameArrival(loop.ticker().nanoTime(), delivery));
            if (arrivals.size() > MAX_ARRIVALS) {
                arrivals.pollLastEntry();
            }
        }
    }

    public void shown(ReplicaView view, DecodedFrame decoded) {
        Wire.Frame header = decoded.header();
        borrowed = header.hasEpoch() ? header.getEpoch().getBorrowed() : borrowed;
        if (!started) {
            return;
        }
        long now = loop.ticker().nanoTime();
        Wire.Frame source = decoded.toWire();
        View before = last;
        boolean state = view.sync() == SyncMode.STATE;
        boolean fresh = before == null
                || source.hasEpoch()
                || before.sync() != view.sync()
                || (!state && before.frame() + 1 != view.frame());
        Wire.Frame frame =
                state && !fresh ? JournalCodec.difference(Objects.requireNonNull(before), view, source) : source;
        var played = Played.newBuilder()
                .setIndex(++index)
                .setNumber(view.frame())
                .setState(state)
                .setCellSize(view.map().grid().cellSize())
                .setFresh(fresh)
                .setLasts(Journal.shortMicros(view.lastsNanos()))
                .setFrame(typedText
                        .mask(frame.hasMap() ? frame.toBuilder().clearMap().build() : frame)
                        .toByteString());
        if (fresh || keyframeDue || index - keyframeIndex >= Journal.FRAMES_IN_SEGMENT) {
            played.setKeyframe(typedText.mask(view.replica().keyframe(borrowed)).toByteString())
                    .setMap(view.replica().manifest())
                    .setGame(game);
            keyframeIndex = index;
            keyframeDue = false;
        }
        addTimes(played, before != null && before.map().zone() == view.map().zone(), now);
        gate.get().own().ifPresent(own -> addOwn(played, own, now));
        last = view;
        note(now, entry -> entry.setPlayed(played));
        if (before == null || now - sampledNanos >= SAMPLE_NANOS) {
            sampledNanos = now;
            note(now, entry -> entry.setLink(JournalCodec.sample(gate.get())));
        }
    }

    private void addTimes(Played.Builder played, boolean sameZone, long now) {
        FrameArrival arrived = arrivals.get(played.getNumber());
        if (arrived != null) {
            played.setWaited(Journal.shortMicros(now - arrived.atNanos()))
                    .setDelivery(JournalCodec.encode(arrived.delivery()));
        }
        (sameZone ? arrivals.headMap(played.getNumber(), true) : arrivals).clear();
        if (sameZone && !wasSlowed && now - lastNanos > STALL_NANOS) {
            played.setStalled(Journal.shortMicros(now - lastNanos));
        }
        wasSlowed = gate.get().tempo().getSlowness() != 1;
        lastNanos = now;
    }

    /** Call when a debugger changes the zone's speed, so that the pause is not recorded as a stall. */
    public void slowed() {
        wasSlowed = true;
    }

    private static void addOwn(Played.Builder played, OwnUnit own, long now) {
        played.setStamina((int) Math.round(own.stamina() * MovementState.FULL_STAMINA));
        if (own.isPredicted()) {
            played.setPredicted(WorldCodec.encode(own.unit().cell(), List.of(own.unit())))
                    .setDrawn(WorldCodec.encode(own.drawnPosition(now)));
        }
    }
}
