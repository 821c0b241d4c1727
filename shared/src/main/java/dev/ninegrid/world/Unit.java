package dev.ninegrid.world;

import org.jspecify.annotations.Nullable;

/**
 * All that every viewer knows of one character at the end of one frame.
 *
 * @param look which character to draw; a client takes it modulo the number that it has
 * @param facing see {@link Facing}
 * @param motion null while it stands
 * @param cell where viewers find it, which lags its position by the {@linkplain Grid#margin() margin}
 * @param away whether its player's link has dropped
 */
public record Unit(
        int id,
        String name,
        int look,
        Position position,
        int facing,
        @Nullable Motion motion,
        Cell cell,
        boolean away) {

    /** A unit whose player is there. */
    public Unit(int id, String name, int look, Position position, int facing, @Nullable Motion motion, Cell cell) {
        this(id, name, look, position, facing, motion, cell, false);
    }

    public boolean isMoving() {
        return motion != null;
    }

    /** Whether a knockback is moving it. */
    public boolean isPushed() {
        return motion != null && motion.pushed();
    }

    /** This unit one frame later. It reads no clock and no other unit, so a partial view gets the server's answer. */
    public Unit step() {
        if (motion == null) {
            return this;
        }
        Motion ahead = motion.advance();
        if (ahead == null) {
            return moved(motion.last(), facing, null);
        }
        return moved(
                ahead.position(), ahead.pushed() ? facing : Facing.toward(ahead.from(), ahead.next(), facing), ahead);
    }

    public Unit inCell(Cell newCell) {
        return new Unit(id, name, look, position, facing, motion, newCell, away);
    }

    /** This unit, standing somewhere else. */
    public Unit placedAt(Position place, Cell newCell) {
        return new Unit(id, name, look, place, facing, null, newCell, away);
    }

    public Unit withAway(boolean isAway) {
        return new Unit(id, name, look, position, facing, motion, cell, isAway);
    }

    public Unit moved(Position newPosition, int newFacing, @Nullable Motion newMotion) {
        return new Unit(id, name, look, newPosition, newFacing, newMotion, cell, away);
    }
}
