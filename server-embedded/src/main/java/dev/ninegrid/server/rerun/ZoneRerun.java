package dev.ninegrid.server.rerun;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingException;
import dev.ninegrid.journal.StepReader;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.HandlerFaultListener;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.recording.CheckpointCodec;
import dev.ninegrid.server.zone.recording.PrivateStateTracker;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Restores a zone from a recording's checkpoint, and applies the recorded events to it under the given rules. Under
 * the rules that were recorded, it repeats every frame exactly.
 *
 * <p>One thread must create and use it. That thread also runs the rules, so a debugger may stop it for any time.
 */
public final class ZoneRerun {
    private final Recording recording;

    private final HandlerFaultListener faultListener;
    private final Set<String> notes = new LinkedHashSet<>();
    private Consumer<ZoneEvent> eventListener = event -> {};
    private GameVersion game;
    private Supplier<GameVersion> reloads = () -> game;
    private RestoredZone current;
    private boolean frameWasSent;

    /** The recorded wall-clock time, advanced by each tick since it was last read. */
    private long millis;

    private record RestoredZone(
            ZoneSimulation zone,
            ByteString mapHash,
            StepReader steps,
            StepDecoder decoder,
            RecordedInputs inputs,
            PrivateStateComparison comparison) {}

    private ZoneRerun(Recording recording, int checkpoint, GameVersion game, HandlerFaultListener faultListener)
            throws RecordingException {
        this.recording = recording;
        this.game = game;
        this.faultListener = faultListener;
        current = restore(checkpoint);
    }

    /** Starts at a checkpoint, which is an index into {@link Recording#checkpointFrames}. */
    public static ZoneRerun from(
            Recording recording, int checkpoint, GameVersion game, HandlerFaultListener faultListener)
            throws RecordingException {
        return new ZoneRerun(recording, checkpoint, game, faultListener);
    }

    private RestoredZone restore(int index) throws RecordingException {
        Tape.Checkpoint checkpoint = recording.checkpoint(index);
        ZoneMap map = game.mapBySavedName(checkpoint.getMap())
                .orElseThrow(() -> new RecordingException(UserMessage.plain(UntrustedText.clean(
                        "%s was recorded on the map '%s', which this game does not have. Give the game that was recorded."
                                .formatted(recording.file(), UntrustedText.excerpt(checkpoint.getMap()))))));
        millis = checkpoint.getMillis();
        ByteString mapHash = CheckpointCodec.hashOf(map);
        var inputs = new RecordedInputs(() -> game.rules(), notes::add);
        inputs.setSameMap(mapHash.equals(checkpoint.getMapHash()));
        inputs.expectAgain(checkpoint.getPendingList());
        var decoder = new StepDecoder(this::reload, game.data().id(), map.name());
        try {
            ZoneSimulation zone = createZone(checkpoint, map, inputs);
            var joins = new HashMap<String, ZoneMessage.Join>();
            checkpoint.getPlayersList().forEach(player -> joins.put(player.getName(), decoder.connect(player, 0)));
            if (!zone.restore(checkpoint, joins)) {
                notes.add("The map or the version of Ninegrid is not the recorded one, so units that were moving at"
                        + " frame %d may take other paths.".formatted(checkpoint.getFrame()));
            }
            if (checkpoint.getPendingAsync() > 0) {
                notes.add("At frame %d the zone was waiting for zone.async work, whose handlers cannot be restored."
                                .formatted(checkpoint.getFrame())
                        + " What they changed will differ.");
            }
            var comparison = new PrivateStateComparison(zone.privateState());
            return new RestoredZone(zone, mapHash, recording.stepsAfter(index), decoder, inputs, comparison);
        } catch (RuntimeException damaged) {
            throw recording.malformed(checkpoint.getFrame(), damaged);
        }
    }

    private ZoneSimulation createZone(Tape.Checkpoint checkpoint, ZoneMap map, RecordedInputs inputs) {
        var world = new IsolatedWorld(attribute -> zone().ranksBy(attribute));
        var dependencies = new ZoneSimulation.Dependencies(
                ZoneWorkers.allOn(Runnable::run),
                world,
                Duration.ofMillis(checkpoint.getGraceMillis()),
                faultListener,
                // A clock that stands still makes no handler too slow, however long a debugger holds it.
                () -> 0,
                () -> Instant.ofEpochMilli(millis),
                RecordingConfig.NONE);
        var spec = new ZoneSimulation.ZoneSpec(1, checkpoint.getInstance(), checkpoint.getKey(), game, map, 0, world);
        return new ZoneSimulation(spec, dependencies, Runnable::run, inputs);
    }

    /** Sets where the game comes from at each recorded reload. Without this, the running one is used again. */
    public void onReload(Supplier<GameVersion> games) {
        reloads = games;
    }

    private GameVersion reload() {
        game = reloads.get();
        return game;
    }

    /** Sets who is told of each event, just before it is applied. */
    public void onEvent(Consumer<ZoneEvent> listener) {
        eventListener = listener;
    }

    /**
     * Applies the events up to the next frame, and runs that frame and its rules.
     *
     * @param observer sees the zone as its viewers were told of it in that frame
     * @return false if the recording has no more frames; its last events have then been applied
     */
    public boolean nextFrame(Consumer<ZoneSimulation> observer) throws RecordingException {
        frameWasSent = false;
        while (!frameWasSent) {
            Tape.Step step = current.steps().next();
            if (step == null || (step.getCancelled() && !skipToCheckpoint())) {
                return false;
            }
            if (!step.getCancelled()) {
                run(step, observer);
            }
        }
        return true;
    }

    private boolean skipToCheckpoint() throws RecordingException {
        int next = current.steps().nextCheckpoint();
        notes.add("After frame %d the server cancelled a handler that did not return. That event was left out."
                .formatted(zone().frame()));
        if (next == recording.checkpointFrames().size()) {
            return false;
        }
        current = restore(next);
        return true;
    }

    private void run(Tape.Step step, Consumer<ZoneSimulation> observer) throws RecordingException {
        RecordedInputs inputs = current.inputs();
        inputs.expect(List.of());
        inputs.completeUnrecorded().forEach(this::apply);
        if (step.hasAdmit()) {
            logOutIfStillHere(step.getAdmit().getPlayer().getName());
        }
        if (step.hasReloadedMapHash()) {
            inputs.setSameMap(step.getReloadedMapHash().equals(current.mapHash()));
        }
        millis += step.hasTick() ? FrameRate.PERIOD.toMillis() : 0;
        step.getQuestionsList().stream()
                .filter(question -> question.getValue().hasMillis())
                .forEach(question -> millis = question.getValue().getMillis());
        inputs.expect(step.getQuestionsList());
        decode(step, () -> {
                    frameWasSent = true;
                    current.comparison().update(step);
                    observer.accept(zone());
                })
                .ifPresent(this::apply);
    }

    private Optional<ZoneEvent> decode(Tape.Step step, Runnable onFrameSent) throws RecordingException {
        try {
            return step.hasResult()
                    ? current.inputs().complete(step.getResult())
                    : Optional.of(current.decoder().decode(step, onFrameSent));
        } catch (InvalidProtocolBufferException | RuntimeException damaged) {
            throw recording.malformed(zone().frame(), damaged);
        }
    }

    /** Under changed rules, a player may not have taken the portal by which they left and now come back. */
    private void logOutIfStillHere(String name) {
        String key = UntrustedText.nameKey(name);
        if (zone().api().players().stream()
                .anyMatch(player -> UntrustedText.nameKey(player.name()).equals(key))) {
            apply(new ZoneEvent.GateMessage(
                    new ZoneMessage.Leave(current.decoder().connectionOf(name))));
        }
    }

    private void apply(ZoneEvent event) {
        eventListener.accept(event);
        zone().accept(event);
    }

    /** The zone as it is now. It is replaced if the run has to continue from a later checkpoint. */
    public ZoneSimulation zone() {
        return current.zone();
    }

    /** How the private state differed from the recorded one when the last frame was sent. */
    public List<PrivateStateTracker.Difference> privateDifferences() {
        return current.comparison().differences();
    }

    /** The reasons, so far, why this run may differ from the recording even under the same rules. */
    public List<String> notes() {
        return List.copyOf(notes);
    }
}
