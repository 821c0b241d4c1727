package dev.ninegrid.journal;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/** Writes a recording, a second at a time, on another thread. One thread at a time may call it, and nothing blocks. */
public final class RecordingWriter {
    public static final String EXTENSION = ".ngrec";
    private static final long PART_MICROS = 1_000_000;

    /** More than a full journal and its files can take. */
    private static final long MAX_WAITING_BYTES = 400L * 1024 * 1024;

    private static final int MAX_STEP_BYTES_IN_PART = 1024 * 1024;

    private final Path file;
    private final Executor disk;

    /** Used only on the disk executor's thread. */
    private final RecordingFileWriter parts;

    private final CompletableFuture<Void> opened = new CompletableFuture<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final AtomicLong waitingBytes = new AtomicLong();
    private final Set<ByteString> stored = new HashSet<>();
    private List<Entry> part = new ArrayList<>();
    private boolean begun;

    /** Private parts wait here for the first frame, so that a recording without one leaves no file. */
    private final List<Runnable> beforeFirstFrame = new ArrayList<>();

    private Tape.Steps.Builder steps = Tape.Steps.newBuilder();
    private int stepBytes;
    private long stepsFlushedAt = Long.MIN_VALUE;
    private long frameBeforeSteps;
    private long lastFrame;

    private interface DiskTask {
        void run() throws IOException;
    }

    /**
     * Replaces an older recording once there is something to write, but never another kind of file. The executor must
     * run its tasks one at a time, in order.
     */
    public RecordingWriter(Path file, Executor disk) {
        this(file, disk, false);
    }

    /** For a recording that is to hold checkpoints and steps. A new file can be read only by its owner. */
    public static RecordingWriter ofZone(Path file, Executor disk) {
        return new RecordingWriter(file, disk, true);
    }

    private RecordingWriter(Path file, Executor disk, boolean ownerOnly) {
        this.file = file;
        this.disk = disk;
        parts = new RecordingFileWriter(file);
        submit(0, () -> {
            requireReplaceable(file);
            parts.claim(ownerOnly);
            opened.complete(null);
        });
    }

    public static void requireReplaceable(Path file) throws IOException {
        if (Files.exists(file)
                && !(Files.isRegularFile(file) && (Files.size(file) == 0 || Recording.isRecording(file)))) {
            throw new RecordingException(
                    UserMessage.of("%s is there already, and is no recording. Give another name.", file));
        }
    }

    /** A name that sorts by time, and that any file system takes. */
    public static String nameFor(String subject, LocalDateTime time) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd-HHmmss-SSS", Locale.ROOT).format(time) + "-"
                + UntrustedText.excerpt(subject).replaceAll("[^A-Za-z0-9]+", "-") + EXTENSION;
    }

    public Path file() {
        return file;
    }

    /** Completes when the file is open. Like {@link #ended}, it fails with a {@link RecordingException}. */
    public CompletableFuture<Void> opened() {
        return opened;
    }

    public CompletableFuture<Void> ended() {
        return ended;
    }

    /** What comes before the first keyframe is dropped. */
    public void add(Entry entry) {
        boolean keyframe = Journal.isKeyframe(entry);
        begun |= keyframe;
        if (!begun) {
            return;
        }
        beforeFirstFrame.forEach(Runnable::run);
        beforeFirstFrame.clear();
        if (keyframe && !part.isEmpty()) {
            flush();
        }
        flushIfDue(entry.getAt());
        Played played = entry.getPlayed();
        part.add(
                !keyframe
                        ? entry
                        : entry.toBuilder()
                                .setPlayed(played.toBuilder()
                                        .clearMap()
                                        .clearGame()
                                        .setMapHash(store(played.getMap()))
                                        .setGameHash(store(played.getGame())))
                                .build());
    }

    public void add(Tape.Checkpoint checkpoint) {
        flushSteps();
        lastFrame = checkpoint.getFrame();
        frameBeforeSteps = lastFrame;
        addPrivatePart(Tape.Head.newBuilder().setCheckpoint(true), checkpoint);
    }

    /** A checkpoint must come first. */
    public void add(Tape.Step step) {
        steps.addList(step);
        if (step.hasTick() && (step.getTick() == Tape.Step.Pace.FRAME || step.getTick() == Tape.Step.Pace.LAST_FRAME)) {
            lastFrame++;
        }
        stepBytes += step.getSerializedSize();
        if (stepBytes > MAX_STEP_BYTES_IN_PART) {
            flushSteps();
        }
    }

    private void flushSteps() {
        if (steps.getListCount() > 0) {
            addPrivatePart(Tape.Head.newBuilder().setSteps(true), steps.build());
            steps = Tape.Steps.newBuilder();
            stepBytes = 0;
            frameBeforeSteps = lastFrame;
        }
    }

    private void addPrivatePart(Tape.Head.Builder head, MessageLite content) {
        head.setFirstNumber(frameBeforeSteps).setLastNumber(lastFrame);
        Runnable write =
                () -> submit(content.getSerializedSize(), () -> parts.writeDeflated(head, content.toByteString()));
        if (begun) {
            write.run();
        } else {
            beforeFirstFrame.add(write);
        }
    }

    private ByteString store(MessageLite message) {
        ByteString content = message.toByteString();
        ByteString hash = ContentHash.of(content);
        addFile(hash, content);
        return hash;
    }

    /** Each content is written once. */
    public void addFile(ByteString hash, ByteString content) {
        if (stored.add(hash)) {
            submit(content.size(), () -> parts.writeFile(hash, content));
        }
    }

    /** Call periodically, so that the last second before a pause does not stay in memory. */
    public void flushIfDue(long nowMicros) {
        if (nowMicros - PART_MICROS >= stepsFlushedAt) {
            stepsFlushedAt = nowMicros;
            flushSteps();
        }
        if (!part.isEmpty() && nowMicros - part.get(0).getAt() >= PART_MICROS) {
            flush();
        }
    }

    private void flush() {
        List<Entry> entries = part;
        part = new ArrayList<>();
        submit(entries.stream().mapToLong(Entry::getSerializedSize).sum(), () -> parts.writeEntries(entries));
    }

    /** Returns {@link #ended}. */
    public CompletableFuture<Void> close() {
        flushSteps();
        if (!part.isEmpty()) {
            flush();
        }
        submit(0, () -> {
            parts.finish();
            ended.complete(null);
        });
        return ended;
    }

    private void submit(long bytes, DiskTask task) {
        if (ended.isDone()) {
            return;
        }
        if (waitingBytes.addAndGet(bytes) > MAX_WAITING_BYTES) {
            fail(new RecordingException(UserMessage.of(
                    "The disk cannot keep up with the recording %s, so it ends here. Use a faster one.", file)));
        }
        disk.execute(() -> {
            waitingBytes.addAndGet(-bytes);
            try {
                if (!ended.isDone()) {
                    task.run();
                }
            } catch (IOException failure) {
                fail(
                        failure instanceof RecordingException known
                                ? known
                                : new RecordingException(
                                        UserMessage.of(
                                                "Cannot write the recording %s (%s)."
                                                        + " Check the folder and the room on its disk.",
                                                file, failure),
                                        failure));
            }
            if (ended.isCompletedExceptionally()) {
                try {
                    parts.release();
                } catch (IOException again) {
                    // The first failure has already been reported.
                }
            }
        });
    }

    private void fail(RecordingException failure) {
        opened.completeExceptionally(failure);
        ended.completeExceptionally(failure);
    }
}
