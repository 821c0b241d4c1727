package dev.ninegrid.server.rerun;

import dev.ninegrid.api.Zone;
import dev.ninegrid.journal.Playhead;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingException;
import dev.ninegrid.protocol.wire.Tape.Checkpoint;
import dev.ninegrid.server.game.GameFingerprint;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.rules.HandlerFaultListener;
import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.zone.InvariantChecker;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.recording.PrivateStateTracker.Difference;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Unit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a recorded zone again, a frame at a time, and finds the first frame that differs from the recorded one. */
public final class RerunComparison {
    /** Each lookup of a change's line walks the stack. */
    private static final int LINE_LOOKUPS_PER_FRAME = 100;

    private final Playhead recorded;
    private final long lastFrame;
    private final ZoneRerun run;
    private final HandlerFaultListener faultListener;
    private final Set<HandlerId> brokenInvariants = new HashSet<>();
    private GameVersion game;
    private long frame;
    private boolean ended;
    private @Nullable FrameDifference firstDifference;

    /**
     * Restores a checkpoint.
     *
     * @param reloads gives the game again, with new rule objects, for each recorded reload
     * @throws IOException if the recording is damaged, or is of another game or of a map that the game lacks
     */
    public RerunComparison(
            Recording recording,
            int checkpoint,
            GameVersion game,
            Supplier<GameVersion> reloads,
            Consumer<RuleFault> faults)
            throws IOException {
        Checkpoint start = recording.checkpoint(checkpoint);
        requireFit(recording, start, game);
        frame = start.getFrame();
        recorded = new Playhead(recording);
        recorded.seek(recording.end());
        lastFrame = recorded.replayed().number();
        recorded.seekNumber(frame);
        faultListener = (message, cause) -> faults.accept(new RuleFault(frame, message, cause));
        this.game = game;
        run = ZoneRerun.from(recording, checkpoint, game, faultListener);
        run.onReload(() -> {
            this.game = reloads.get();
            return this.game;
        });
    }

    /** Throws, and says why, unless the recording holds a checkpoint. */
    public static void requireCheckpoints(Recording recording) throws IOException {
        if (!recording.checkpointFrames().isEmpty()) {
            return;
        }
        String reason = new Playhead(recording).replayed().viewer() != 0
                ? "is a recording of one player's view, which lacks the rest of the zone"
                : "has no private state, as it is in format 1 or is a public copy";
        throw new IOException(recording.file() + " " + reason + ", so the rules cannot run again."
                + " Record the zone with 'server --record DIR' or the workbench."
                + " This file can still be played, verified and exported.");
    }

    private static void requireFit(Recording recording, Checkpoint start, GameVersion game) throws IOException {
        String recordedGame = GameFingerprint.parse(start.getFingerprint()).game();
        if (!recordedGame.isEmpty() && !recordedGame.equals(game.data().id())) {
            throw new IOException("%s is a recording of the game '%s', and this is '%s'. Give that game's folder."
                    .formatted(
                            recording.file(),
                            UntrustedText.excerpt(recordedGame),
                            game.data().id()));
        }
        if (game.mapBySavedName(start.getMap()).isEmpty()) {
            throw new IOException(
                    "%s is a recording of the map '%s', which the game does not have. Use the version that was recorded."
                            .formatted(recording.file(), UntrustedText.excerpt(start.getMap())));
        }
    }

    /**
     * Runs the next frame, and the rules that follow it. It goes on after a difference, with the recorded events.
     *
     * @return false at the end of the recording
     */
    public boolean nextFrame() throws RecordingException {
        if (ended) {
            return false;
        }
        if (frame < lastFrame) {
            recorded.advanceToNumber(frame + 1, entry -> {});
            run.zone().history().allowLineLookups(firstDifference == null ? LINE_LOOKUPS_PER_FRAME : 0);
            ended = !run.nextFrame(this::compare);
        } else {
            // Handlers may still fail in the events after the last frame, such as the last player's logout.
            run.nextFrame(zone -> {});
            ended = true;
        }
        checkInvariants();
        return !ended;
    }

    /** An invariant tends to stay broken, so each is reported once. */
    private void checkInvariants() {
        InvariantChecker.firstBroken(run.zone(), game.rules())
                .map(RuleSet.Invariant::id)
                .filter(brokenInvariants::add)
                .ifPresent(id -> faultListener.report("The " + id + " does not hold.", null));
    }

    private void compare(ZoneSimulation zone) {
        frame = zone.frame();
        if (firstDifference != null) {
            return;
        }
        // The run may have skipped to a later checkpoint. The recorded frames then catch up before the next frame.
        Map<Integer, Unit> then = recorded.replayed().units();
        var differences = new ArrayList<Difference>(
                recorded.replayed().number() == frame ? RerunUnitComparison.between(then, zone.units()) : List.of());
        differences.addAll(run.privateDifferences());
        if (!differences.isEmpty()) {
            var units = new ArrayList<>(then.values());
            units.addAll(zone.units());
            firstDifference = FrameDifference.of(frame, differences, units, zone.history());
        }
    }

    /** The last frame that has run. */
    public long frame() {
        return frame;
    }

    public Optional<FrameDifference> firstDifference() {
        return Optional.ofNullable(firstDifference);
    }

    /** Sentences about whatever kept the run from being exact. */
    public List<String> notes() {
        return run.notes();
    }

    public Zone zone() {
        return run.zone().api();
    }
}
