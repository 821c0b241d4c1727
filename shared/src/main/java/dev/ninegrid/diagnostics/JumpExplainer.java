package dev.ninegrid.diagnostics;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.text.UserMessage;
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
    private UserMessage name;

    private @Nullable JumpDescription jump;
    private long jumpFrame;
    private Tape.@Nullable Correction correction;
    private boolean byDebugger;
    private int stalled;
    private long stallEnd;
    private long lastPlayedAt;
    private @Nullable Burst burst;

    /** The start of frames that were played at once. */
    private record Burst(long frame, Position from) {}

    /** Takes the unit's name when the answer is built, since the unit may be renamed after its jump. */
    private interface JumpDescription {
        UserMessage of(UserMessage name, long frame);
    }

    private JumpExplainer(int unitId) {
        this.unitId = unitId;
        name = UserMessage.of("Unit #%d", unitId);
    }

    public static UserMessage explain(List<Entry> entries, int unitId) {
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
            name = now == null ? name : UserMessage.plain(DebugText.name(now));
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
                String pause = DebugText.millis(stalled);
                note((who, frame) -> UserMessage.of(
                        "%s stood still for %s before frame %d, because no frame came."
                                + " Then the frames that had piled up were played faster.",
                        who, pause, frame));
            }
        }
    }

    private void followBurst(Unit before, Unit now) {
        if (burst == null || replayed.playedAt() - lastPlayedAt >= UNDRAWN_MICROS) {
            burst = new Burst(replayed.number(), before.position());
        } else if (before.isMoving() && burst.from().distanceTo(now.position()) > Position.PER_TILE) {
            UserMessage length = DebugText.tiles(burst.from().distanceTo(now.position()));
            long first = burst.frame();
            boolean afterStall = stalled > 0 && replayed.playedAt() - stallEnd < BACKLOG_MICROS;
            String pause = DebugText.millis(stalled);
            note((who, frame) -> afterStall
                    ? UserMessage.of(
                            "%s jumped %s at frame %d: no frame had come for %s,"
                                    + " and then %d frames were played at once.",
                            who, length, first, pause, frame - first + 1)
                    : UserMessage.of(
                            "%s jumped %s at frame %d: %d frames were played at once.",
                            who, length, first, frame - first + 1));
        }
    }

    private void checkForJump(Unit before, Unit now) {
        int distance = before.position().distanceTo(now.position());
        Optional<Command> cause = replayed.commandsFor(unitId)
                .filter(command -> command instanceof Command.Place || command instanceof Command.Push)
                .reduce((one, later) -> later);
        if (cause.orElse(null) instanceof Command.Push push) {
            UserMessage length = DebugText.tiles(before.position()
                    .distanceTo(push.waypoints().get(push.waypoints().size() - 1)));
            note((who, frame) -> UserMessage.of("%s was knocked back %s in frame %d.", who, length, frame));
        } else if (cause.isPresent()) {
            // Only the unit's own player, the debugger and a zone's recording are told that it was a debugger.
            boolean wouldKnow = replayed.viewer() == 0 || replayed.viewer() == unitId;
            UserMessage agent = byDebugger
                    ? UserMessage.of("a debugger")
                    : wouldKnow ? UserMessage.of("the rules") : UserMessage.of("the rules or a debugger");
            noteJump(distance, UserMessage.of("%s teleported it to %s", agent, DebugText.place(now.position())));
            byDebugger = false;
        } else if (!replayed.followed() && distance > ((now.isMoving() || before.isMoving()) ? MAX_STEP : 0)) {
            noteJump(
                    distance,
                    UserMessage.of(
                            "snapshots replaced the view, as they do after missed frames, a desync or a change of map"));
        } else if (distance > MAX_STEP) {
            noteJump(
                    distance,
                    replayed.played().getState()
                            ? UserMessage.of("state sync took up a pose that was far from the last")
                            : UserMessage.of("it left and came again elsewhere"));
        }
    }

    private void noteJump(int distance, UserMessage cause) {
        note((who, frame) ->
                UserMessage.of("%s jumped %s in frame %d: %s.", who, DebugText.tiles(distance), frame, cause));
    }

    private void note(JumpDescription what) {
        jump = what;
        jumpFrame = replayed.number();
    }

    private UserMessage answer() {
        if (correction != null && correction.getFrame() > jumpFrame) {
            return UserMessage.of(
                    "%s was corrected by %s in frame %d: %s",
                    name, DebugText.tiles(correction.getSize()), correction.getFrame(), causeOf(correction));
        }
        if (jump == null) {
            return UserMessage.of("%s has not jumped while it was in view in the last two minutes.", name);
        }
        return UserMessage.sentences(
                jump.of(name, jumpFrame),
                correction != null && correction.getFrame() == jumpFrame
                        ? UserMessage.of(
                                "Prediction could not know, and was corrected by %s.",
                                DebugText.tiles(correction.getSize()))
                        : UserMessage.EMPTY);
    }

    private static UserMessage causeOf(Tape.Correction correction) {
        return switch (correction.getCause()) {
            case LATE_INPUT ->
                UserMessage.of(
                        "an input reached the zone, or its path was found, after the frame that it was meant for.");
            case REFUSED_INPUT ->
                UserMessage.of("a walk had begun here, but the zone refused it, since the unit was frozen or being"
                        + " knocked back.");
            case KNOCKBACK -> UserMessage.of("it was knocked back, which prediction could not know.");
            case RULES ->
                UserMessage.of(
                        "the game's rules walked, stopped, froze or slowed it, which prediction could not know.");
            case RESYNC, UNRECOGNIZED ->
                UserMessage.of("the server's state replaced the prediction, as it does with new snapshots or a much"
                        + " faster link.");
        };
    }
}
