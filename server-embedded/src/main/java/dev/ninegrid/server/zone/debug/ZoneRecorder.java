package dev.ninegrid.server.zone.debug;

import com.google.protobuf.ByteString;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.journal.TypedTextMask;
import dev.ninegrid.move.Input;
import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.GameFileLists;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.recording.EventLog;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.TintFade;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records a whole zone, in files of about an hour. */
final class ZoneRecorder {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneRecorder.class);
    private static final long FRAMES_IN_FILE = 3_600L * FrameRate.PER_SECOND;
    private static final long FRAMES_TO_AWAIT_ASYNC = 60L * FrameRate.PER_SECOND;
    private static final long FRAMES_BEFORE_RETRY = 60L * FrameRate.PER_SECOND;

    private final ZoneContext context;
    private final RecordingConfig recordings;
    private final LongSupplier clock;
    private final EventLog events;
    private final List<Entry.Builder> inputs = new ArrayList<>();
    private final TypedTextMask typedText = new TypedTextMask();
    private @Nullable RecordingWriter writer;
    private @Nullable PublishedMap recordedMap;
    private @Nullable PublishedGame recordedGame;
    private TintFade recordedTint = TintFade.NONE;
    private boolean requested;
    private long index;
    private long retryFrame;

    ZoneRecorder(ZoneContext context, RecordingConfig recordings, LongSupplier clock, EventLog events) {
        this.events = events;
        this.context = context;
        this.recordings = recordings;
        this.clock = clock;
    }

    boolean isOn() {
        return writer != null;
    }

    void execute(ZoneMessage.Order order, PublishedMap map) {
        Path folder = recordings.folder();
        if (folder == null || recordings.when() != RecordingConfig.When.ON_REQUEST) {
            order.refuse(
                    folder == null
                            ? UserMessage.of(
                                    "This server has no folder to record in. Start it with --data or --record.")
                            : UserMessage.of("This server records every zone that has players."
                                    + " To change that, start it without --record."));
            return;
        }
        requested = order.order().getRecord();
        if (requested) {
            RecordingWriter open = writer != null ? writer : open(folder, map);
            answerWhen(open.opened(), order, UserMessage.of("Recording the zone to %s on the server.", open.file()));
        } else if (writer != null) {
            RecordingWriter open = writer;
            close();
            answerWhen(open.ended(), order, UserMessage.of("The zone's recording is %s on the server.", open.file()));
        } else {
            order.grant(UserMessage.of("The zone was not being recorded."));
        }
    }

    private static void answerWhen(CompletableFuture<Void> done, ZoneMessage.Order order, UserMessage sentence) {
        var unused = done.whenComplete((nothing, failure) -> {
            if (failure == null) {
                order.grant(sentence);
            } else {
                order.refuse(UserMessage.from(failure));
            }
        });
    }

    /** Starts or ends the recording if needed, and begins a new file every hour. Call between frames. */
    void openOrClose(PublishedMap map, boolean hasPlayers) {
        if (writer != null && writer.ended().isCompletedExceptionally()) {
            requested = false;
            retryFrame = context.frame() + FRAMES_BEFORE_RETRY;
            close();
        }
        if (writer != null) {
            writer.flushIfDue(Journal.micros(clock.getAsLong()));
        }
        boolean wanted = requested || isAutomatic(hasPlayers);
        if (writer != null && (!wanted || isFileFull())) {
            close();
        }
        if (writer == null && wanted && recordings.folder() != null) {
            open(recordings.folder(), map);
        }
    }

    /** Starts the recording that the server's settings call for, if there is none yet. Call before an event. */
    void openIfAutomatic(PublishedMap map, boolean hasPlayers) {
        if (writer == null && recordings.folder() != null && isAutomatic(hasPlayers)) {
            open(recordings.folder(), map);
        }
    }

    /** A file ends a little late if that lets the next one start with no {@code zone.async} work pending. */
    private boolean isFileFull() {
        return index >= FRAMES_IN_FILE + (context.asyncJobs().pending() == 0 ? 0 : FRAMES_TO_AWAIT_ASYNC);
    }

    private boolean isAutomatic(boolean hasPlayers) {
        return context.frame() >= retryFrame
                && switch (recordings.when()) {
                    case ON_REQUEST -> false;
                    case WITH_PLAYERS -> hasPlayers;
                    case ALWAYS -> true;
                };
    }

    private RecordingWriter open(Path folder, PublishedMap map) {
        var time = LocalDateTime.ofInstant(recordings.calendar().instant(), ZoneId.systemDefault());
        var next = RecordingWriter.ofZone(
                folder.resolve(RecordingWriter.nameFor(map.info().getZone() + "-" + map.title(), time)),
                recordings.disk());
        var unused = next.ended().whenComplete((nothing, failure) -> {
            if (failure == null) {
                LOG.info("Recorded {}", next.file());
            } else {
                LOG.error("{}", failure.getMessage());
            }
        });
        writer = next;
        events.start(next);
        recordedMap = null;
        index = 0;
        return next;
    }

    void close() {
        events.stop();
        if (writer != null) {
            var unused = writer.close();
        }
        writer = null;
        inputs.clear();
    }

    void note(PlayerEntity player, List<Input> sent) {
        if (isOn()) {
            // A paused zone executes no input, and later only the newest of each kind, so the older ones are dropped.
            for (Input input : sent) {
                Wire.Input wire = MoveCodec.encode(input);
                inputs.removeIf(earlier -> earlier.getUnit() == player.id()
                        && earlier.getInput().getKindCase() == wire.getKindCase()
                        && earlier.getInput().getFrame() == wire.getFrame());
                inputs.add(Entry.newBuilder().setUnit(player.id()).setInput(wire));
            }
        }
    }

    void note(PlayerEntity player, Wire.Act granted) {
        if (isOn()) {
            add(Entry.newBuilder().setUnit(player.id()).setAct(typedText.withoutText(granted)));
        }
    }

    void noteTeleport(Entity entity) {
        add(Entry.newBuilder().setTeleported(entity.id()));
    }

    void note(Timing timing) {
        add(Entry.newBuilder().setTiming(timing));
    }

    private void add(Entry.Builder entry) {
        if (writer != null) {
            writer.add(entry.setAt(Journal.micros(clock.getAsLong())).build());
        }
    }

    /** Call after the step. */
    void noteFrame(PublishedMap map, List<Wire.Block> blocks) {
        if (writer == null) {
            return;
        }
        inputs.removeIf(this::addIfDone);
        PublishedGame game = recordings.game().get();
        boolean fresh = recordedMap == null || recordedMap.revision() != map.revision();
        TintFade tint = context.tint().fade();
        var frame = Wire.Frame.newBuilder().addAllBlocks(fresh ? List.of() : blocks);
        if (!tint.equals(recordedTint)) {
            frame.setTint(WorldCodec.encode(tint));
            recordedTint = tint;
        }
        var played = Played.newBuilder()
                .setIndex(index + 1)
                .setNumber(context.frame())
                .setFresh(fresh)
                .setCellSize(map.info().getCellSize())
                .setLasts(Journal.shortMicros(FrameRate.PERIOD.toNanos()))
                .setFrame(typedText.mask(frame.build()).toByteString());
        if (fresh || !game.equals(recordedGame) || index % Journal.FRAMES_IN_SEGMENT == 0) {
            store(writer, map.info().getFilesList(), map.files());
            store(writer, GameFileLists.all(game.info()), game.files());
            played.setMap(map.info())
                    .setGame(game.info())
                    .setKeyframe(Wire.Frame.newBuilder()
                            .setTint(WorldCodec.encode(tint))
                            .addAllSnapshots(
                                    FrameStepper.snapshotsOf(context.aoi().units()))
                            .build()
                            .toByteString());
        }
        recordedMap = map;
        recordedGame = game;
        index++;
        add(Entry.newBuilder().setPlayed(played));
    }

    /** Writes an input just before the frame that executed it. Returns whether it no longer needs to be kept. */
    private boolean addIfDone(Entry.Builder input) {
        Entity player = context.entities().withId(input.getUnit());
        boolean done = player != null
                && player.movement().ack().sequence() >= input.getInput().getSequence();
        if (done) {
            add(input);
        }
        return done || player == null;
    }

    private static void store(RecordingWriter writer, List<Wire.MapInfo.File> files, List<ByteString> contents) {
        for (int file = 0; file < files.size(); file++) {
            writer.addFile(files.get(file).getSha256(), contents.get(file));
        }
    }
}
