package dev.ninegrid.why;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.Reel;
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
public final class Jumps {
    /** Frames that are played this close together are never drawn. */
    private static final long UNDRAWN_MICROS = 5_000;

    private static final int LONGEST_STRIDE = 2 * Motion.GREATEST_SPEED;

    private final Reel reel = new Reel();
    private final int unitId;
    private String name;
    private String jump = "";
    private long jumpFrame;
    private Tape.@Nullable Correction correction;
    private @Nullable Stall stall;

    private record Stall(long frame, int micros, Position from, long at) {}

    private Jumps(int unitId) {
        this.unitId = unitId;
        name = "Unit #" + unitId;
    }

    public static String explain(List<Entry> entries, int unitId) {
        var jumps = new Jumps(unitId);
        Journal.inLastZone(entries).forEach(jumps::take);
        return jumps.answer();
    }

    private void take(Entry entry) {
        if (entry.hasCorrection() && reel.viewer() == unitId) {
            correction = entry.getCorrection();
        }
        if (reel.take(entry)) {
            Unit before = reel.before().get(unitId);
            Unit now = reel.units().get(unitId);
            name = now == null ? name : Words.name(now);
            if (before != null && now != null) {
                followStall(before, now);
                judge(before, now);
            }
        }
    }

    private void followStall(Unit before, Unit now) {
        if (reel.played().getStalled() > 0 && before.isMoving()) {
            stall = new Stall(reel.number(), reel.played().getStalled(), before.position(), reel.playedAt());
            note(
                    "stood still for %s before frame %d, because no frame came. Then the frames that had piled up were played faster."
                            .formatted(Words.millis(stall.micros()), stall.frame()));
        } else if (stall != null && reel.playedAt() - stall.at() < UNDRAWN_MICROS) {
            stall = new Stall(stall.frame(), stall.micros(), stall.from(), reel.playedAt());
            note("jumped %s at frame %d: no frame had come for %s, and then %d were played at once."
                    .formatted(
                            Words.tiles(stall.from().distanceTo(now.position())),
                            stall.frame(),
                            Words.millis(stall.micros()),
                            reel.number() - stall.frame() + 1));
        } else {
            stall = null;
        }
    }

    private void judge(Unit before, Unit now) {
        int distance = before.position().distanceTo(now.position());
        Optional<Command> cause = reel.commandsFor(unitId)
                .filter(command -> command instanceof Command.Place || command instanceof Command.Push)
                .reduce((one, later) -> later);
        if (cause.orElse(null) instanceof Command.Push push) {
            note("was knocked back %s in frame %d."
                    .formatted(
                            Words.tiles(before.position()
                                    .distanceTo(push.waypoints()
                                            .get(push.waypoints().size() - 1))),
                            reel.number()));
        } else if (cause.isPresent()) {
            note("jumped %s in frame %d: the rules or a debugger teleported it to %s."
                    .formatted(Words.tiles(distance), reel.number(), Words.place(now.position())));
        } else if (!reel.followed()
                && (now.isMoving() || before.isMoving() ? distance > LONGEST_STRIDE : distance > 0)) {
            note(
                    "jumped %s in frame %d: snapshots replaced the view, as they do after missed frames, a desync or a change of map."
                            .formatted(Words.tiles(distance), reel.number()));
        } else if (distance > LONGEST_STRIDE) {
            note("jumped %s in frame %d: %s"
                    .formatted(
                            Words.tiles(distance),
                            reel.number(),
                            reel.played().getState()
                                    ? "state sync took up a pose that was far from the last."
                                    : "it left and came again elsewhere."));
        }
    }

    private void note(String what) {
        jump = what;
        jumpFrame = reel.number();
    }

    private String answer() {
        if (correction != null && correction.getFrame() > jumpFrame) {
            return "%s was corrected by %s in frame %d: %s"
                    .formatted(name, Words.tiles(correction.getSize()), correction.getFrame(), causeOf(correction));
        }
        if (jump.isEmpty()) {
            return name + " has not jumped while it was in view in the last two minutes.";
        }
        return name + " " + jump
                + (correction != null && correction.getFrame() == jumpFrame
                        ? " Prediction could not know, and was corrected by " + Words.tiles(correction.getSize()) + "."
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
