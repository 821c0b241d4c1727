package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the last time that a unit moved other than by walking, and why. */
public final class JumpExplainer {
    /** Frames that are played this close together are never drawn. */
    private static final long UNDRAWN_MICROS = 5_000;

    /** All frames that a stall has delayed arrive within this time of the first. */
    private static final long BACKLOG_MICROS = 1_000_000;

    private static final int MAX_STEP = 2 * Motion.MAX_SPEED;

    private final ReplayedWorld replayed = new ReplayedWorld();
    private final int unitId;
    private String name;
    private String jump = "";
    private long jumpFrame;
    private Tape.@Nullable Correction correction;
    private boolean byDebugger;
    private int stalled;
    private long stallEnd;
    private long lastPlayedAt;
    private @Nullable Burst burst;

    /** The start of frames that were played at once. */
    private record Burst(long frame, Position from) {}

    private JumpExplainer(int unitId) {
        this.unitId = unitId;
        name = "Unit #" + unitId;
    }

    public static String explain(List<Entry> entries, int unitId) {
        var explainer = new JumpExplainer(unitId);
        Journal.inLastZone(entries).forEach(explainer::take);
        return explainer.answer();
    }

    private void take(Entry entry) {
        if (entry.hasCorrection() && replayed.viewer() == unitId) {
            correction = entry.getCorrection();
        }
        byDebugger |= entry.hasTeleported() && entry.getTeleported() == unitId;
        if (replayed.take(entry)) {
            Unit before = replayed.before().get(unitId);
            Unit now = replayed.units().get(unitId);
            name = now == null ? name : DebugText.name(now);
            if (before != null && now != null) {
                // A predicted unit walks on while frames are held up.
                if (replayed.viewer() != unitId || !replayed.played().hasPredicted()) {
                    followStall(before);
                    followBurst(before, now);
                }
                checkForJump(before, now);
            } else {
                burst = null;
            }
            lastPlayedAt = replayed.playedAt();
        }
    }

    private void followStall(Unit before) {
        if (replayed.played().getStalled() > 0) {
            stalled = replayed.played().getStalled();
            stallEnd = replayed.playedAt();
            if (before.isMoving()) {
                note(
                        "stood still for %s before frame %d, because no frame came. Then the frames that had piled up were played faster."
                                .formatted(DebugText.millis(stalled), replayed.number()));
            }
        }
    }

    private void followBurst(Unit before, Unit now) {
        if (burst == null || replayed.playedAt() - lastPlayedAt >= UNDRAWN_MICROS) {
            burst = new Burst(replayed.number(), before.position());
        } else if (before.isMoving() && burst.from().distanceTo(now.position()) > Position.PER_TILE) {
            note("jumped %s at frame %d: %s%d frames were played at once."
                    .formatted(
                            DebugText.tiles(burst.from().distanceTo(now.position())),
                            burst.frame(),
                            stalled > 0 && replayed.playedAt() - stallEnd < BACKLOG_MICROS
                                    ? "no frame had come for " + DebugText.millis(stalled) + ", and then "
                                    : "",
                            replayed.number() - burst.frame() + 1));
        }
    }

    private void checkForJump(Unit before, Unit now) {
        int distance = before.position().distanceTo(now.position());
        Optional<Command> cause = replayed.commandsFor(unitId)
                .filter(command -> command instanceof Command.Place || command instanceof Command.Push)
                .reduce((one, later) -> later);
        if (cause.orElse(null) instanceof Command.Push push) {
            note("was knocked back %s in frame %d."
                    .formatted(
                            DebugText.tiles(before.position()
                                    .distanceTo(push.waypoints()
                                            .get(push.waypoints().size() - 1))),
                            replayed.number()));
        } else if (cause.isPresent()) {
            // Only the unit's own player, the debugger and a zone's recording are told that it was a debugger.
            boolean wouldKnow = replayed.viewer() == 0 || replayed.viewer() == unitId;
            note("jumped %s in frame %d: %s teleported it to %s."
                    .formatted(
                            DebugText.tiles(distance),
                            replayed.number(),
                            byDebugger ? "a debugger" : wouldKnow ? "the rules" : "the rules or a debugger",
                            DebugText.place(now.position())));
            byDebugger = false;
        } else if (!replayed.followed() && distance > ((now.isMoving() || before.isMoving()) ? MAX_STEP : 0)) {
            note(
                    "jumped %s in frame %d: snapshots replaced the view, as they do after missed frames, a desync or a change of map."
                            .formatted(DebugText.tiles(distance), replayed.number()));
        } else if (distance > MAX_STEP) {
            note("jumped %s in frame %d: %s"
                    .formatted(
                            DebugText.tiles(distance),
                            replayed.number(),
                            replayed.played().getState()
                                    ? "state sync took up a pose that was far from the last."
                                    : "it left and came again elsewhere."));
        }
    }

    private void note(String what) {
        jump = what;
        jumpFrame = replayed.number();
    }

    private String answer() {
        if (correction != null && correction.getFrame() > jumpFrame) {
            return "%s was corrected by %s in frame %d: %s"
                    .formatted(name, DebugText.tiles(correction.getSize()), correction.getFrame(), causeOf(correction));
        }
        if (jump.isEmpty()) {
            return name + " has not jumped while it was in view in the last two minutes.";
        }
        return name + " " + jump
                + (correction != null && correction.getFrame() == jumpFrame
                        ? " Prediction could not know, and was corrected by " + DebugText.tiles(correction.getSize())
                                + "."
                        : "");
    }

    private static String causeOf(Tape.Correction correction) {
        return switch (correction.getCause()) {
            case LATE_INPUT ->
                "an input reached the zone, or its path was found, after the frame that it was meant for.";
            case REFUSED_INPUT ->
                "a walk had begun here, but the zone refused it, since the unit was frozen or being knocked back.";
            case KNOCKBACK -> "it was knocked back, which prediction could not know.";
            case RULES -> "the game's rules walked, stopped, froze or slowed it, which prediction could not know.";
            case RESYNC, UNRECOGNIZED ->
                "the server's state replaced the prediction, as it does with new snapshots or a much faster link.";
        };
    }
}
