package dev.ninegrid.server.zone.recording;

import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.external.ExternalInputs;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.world.FrameRate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A live zone's {@link ExternalInputs}. While the zone is recorded, it writes each event as a step, together with what
 * the zone asked for during it, and puts checkpoints between the steps.
 */
public final class EventLog implements ExternalInputs {
    private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);
    private static final long FRAMES_BETWEEN_CHECKPOINTS = 5L * 60 * FrameRate.PER_SECOND;

    private final Consumer<ZoneEvent> inbox;
    private final Supplier<RecordedZone> zone;

    /** Kept while nothing is recorded too, since a recording may start before they complete. Newest last. */
    private final Map<Long, PendingRequest> pending = new LinkedHashMap<>();

    private long lastRequest;
    private @Nullable Output output;
    private Tape.Step.@Nullable Builder step;
    private int cancellationsBefore;

    /** From this frame on, a checkpoint is written as soon as no {@code zone.async} work is pending. */
    private long checkpointFrame;

    private boolean needsCheckpointNow;
    private boolean needsBaseline;

    private record PendingRequest(Source source, long key) {}

    /** What the log reads of its zone. */
    public record RecordedZone(
            ZoneContext context,
            ZonePlayers players,
            PrivateStateTracker privateState,
            Supplier<Tape.Checkpoint> checkpoints) {}

    private record Output(RecordingWriter writer, RecordedZone zone, StepEncoder encoder) {}

    /**
     * Creates a log that is off.
     *
     * @param inbox applies an event on the zone's thread; any thread may call it
     * @param zone is asked when a recording starts
     */
    public EventLog(Consumer<ZoneEvent> inbox, Supplier<RecordedZone> zone) {
        this.zone = zone;
        this.inbox = inbox;
    }

    /** Logs from the next event on. */
    public void start(RecordingWriter writer) {
        RecordedZone recorded = zone.get();
        output = new Output(writer, recorded, new StepEncoder(recorded.context(), recorded.players()));
        needsCheckpointNow = true;
    }

    /** Writes the event that is being applied, and no more. */
    public void stop() {
        end();
        output = null;
    }

    /**
     * Call before an event is applied.
     *
     * @param isRunning false once the zone has begun to stop
     */
    public void begin(ZoneEvent event, boolean isRunning) {
        Output out = output;
        if (out == null) {
            return;
        }
        ZoneContext context = out.zone().context();
        try {
            if (isRunning) {
                writeCheckpointIfDue(out);
            }
            step = needsCheckpointNow ? null : out.encoder().encode(event);
        } catch (RuntimeException fault) {
            abandon(fault);
        }
        cancellationsBefore = context.dispatcher().cancellations();
        if (event instanceof ZoneEvent.GameReloaded) {
            checkpointFrame = context.frame() + 1;
        }
    }

    /** A fault in recording must not harm the zone, so it only ends the log. */
    private void abandon(RuntimeException fault) {
        if (output != null) {
            LOG.error(
                    "{} can be viewed, but cannot be run again past frame {}.",
                    output.writer().file(),
                    output.zone().context().frame(),
                    fault);
        }
        output = null;
        step = null;
    }

    /** The handler of pending work is a closure of the game's code, which no checkpoint can hold. */
    private void writeCheckpointIfDue(Output out) {
        ZoneContext context = out.zone().context();
        boolean isComplete = context.asyncJobs().pending() == 0;
        if (!needsCheckpointNow && !(isComplete && context.frame() >= checkpointFrame)) {
            return;
        }
        Tape.Checkpoint.Builder checkpoint = out.zone().checkpoints().get().toBuilder();
        pending.forEach((id, request) -> checkpoint.addPending(
                ExternalValueCodec.question(request.source(), request.key()).setRequest(id)));
        out.writer().add(checkpoint.build());
        out.zone().privateState().reset();
        needsBaseline = true;
        needsCheckpointNow = false;
        checkpointFrame = context.frame() + (isComplete ? FRAMES_BETWEEN_CHECKPOINTS : 0);
    }

    /** Call when a frame has been sent, before its events are raised. */
    public void noteFrame() {
        if (output != null && step != null) {
            try {
                step.addAllChanges(output.zone().privateState().takeChanges()).setBaseline(needsBaseline);
                needsBaseline = false;
            } catch (RuntimeException fault) {
                abandon(fault);
            }
        }
    }

    /** Call after an event has been applied, even if it has thrown. */
    public void end() {
        if (output != null && step != null && step.getEventCase() != Tape.Step.EventCase.EVENT_NOT_SET) {
            // How far a cancelled handler got depends on the time, so a later run continues from a checkpoint.
            needsCheckpointNow = output.zone().context().dispatcher().cancellations() != cancellationsBefore;
            try {
                output.writer().add(step.setCancelled(needsCheckpointNow).build());
            } catch (RuntimeException fault) {
                abandon(fault);
            }
        }
        step = null;
    }

    @Override
    public <T> T read(Source source, long key, Supplier<T> compute) {
        T value = compute.get();
        if (step != null) {
            try {
                step.addQuestions(ExternalValueCodec.question(source, key)
                        .setValue(ExternalValueCodec.encode(source, value, null)));
            } catch (RuntimeException fault) {
                abandon(fault);
            }
        }
        return value;
    }

    @Override
    public <T> void request(
            Source source, long key, Supplier<CompletableFuture<T>> start, Consumer<CompletableFuture<T>> then) {
        long id = ++lastRequest;
        pending.put(id, new PendingRequest(source, key));
        if (step != null) {
            step.addQuestions(ExternalValueCodec.question(source, key).setRequest(id));
        }
        CompletableFuture<T> result = start.get();
        var unused = result.whenComplete(
                (value, failure) -> inbox.accept(new ZoneEvent.RequestCompleted(id, source, result, () -> {
                    pending.remove(id);
                    then.accept(result);
                })));
    }
}
