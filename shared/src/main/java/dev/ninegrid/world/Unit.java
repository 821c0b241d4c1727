package dev.ninegrid.world;

import dev.ninegrid.Internal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that every viewer knows of one unit at the end of one frame.
 *
 * @param look which built-in character to draw; a client takes it modulo its number of characters
 * @param facing see {@link Facing}
 * @param motion null while it stands
 * @param cell the AOI cell that it belongs to, which lags behind its position by the {@linkplain CellGrid#margin()
 *     margin}
 * @param away whether its player's connection has dropped
 * @param kind one of the game's, or {@link #PLAYER}
 * @param attributes the public ones that are set; each is an Integer, a Double, a Boolean or a String
 * @param hidden whether only its own player and their party see it
 */
public record Unit(
        int id,
        String name,
        int look,
        Position position,
        int facing,
        @Internal @Nullable Motion motion,
        @Internal Cell cell,
        boolean away,
        String kind,
        Map<String, Object> attributes,
        boolean hidden) {
    public static final String PLAYER = "player";

    /** The look that marks a projectile. No character has it. */
    @Internal
    public static final int PROJECTILE_LOOK = 127;

    /**
     * The engine's own attribute, set while a unit of a blocking kind does not block. Clients thus need not see the
     * game's attribute that opened it. No game can declare this name.
     */
    @Internal
    public static final String OPEN = "$open";

    @Internal
    public Unit {
        attributes = Map.copyOf(attributes);
    }

    /** A unit that is not hidden. */
    @Internal
    public Unit(
            int id,
            String name,
            int look,
            Position position,
            int facing,
            @Nullable Motion motion,
            Cell cell,
            boolean away,
            String kind,
            Map<String, Object> attributes) {
        this(id, name, look, position, facing, motion, cell, away, kind, attributes, false);
    }

    /** A connected player with no attributes. */
    @Internal
    public Unit(int id, String name, int look, Position position, int facing, @Nullable Motion motion, Cell cell) {
        this(id, name, look, position, facing, motion, cell, false, PLAYER, Map.of());
    }

    public boolean isPlayer() {
        return kind.equals(PLAYER);
    }

    /** Whether the game's rules have launched it, so that it flies straight and does not walk. */
    public boolean isProjectile() {
        return look == PROJECTILE_LOOK;
    }

    public boolean isMoving() {
        return motion != null;
    }

    /** Whether a knockback is moving it. */
    public boolean isPushed() {
        return motion != null && motion.pushed();
    }

    /**
     * Returns this unit one frame later. It reads no clock and no other unit, so a client that sees only some units
     * gets the same result as the server.
     */
    @Internal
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

    @Internal
    public Unit inCell(Cell newCell) {
        return new Unit(id, name, look, position, facing, motion, newCell, away, kind, attributes, hidden);
    }

    /** This unit, standing somewhere else. */
    @Internal
    public Unit placedAt(Position place, Cell newCell) {
        return moved(place, facing, null).inCell(newCell);
    }

    @Internal
    public Unit withAway(boolean isAway) {
        return new Unit(id, name, look, position, facing, motion, cell, isAway, kind, attributes, hidden);
    }

    @Internal
    public Unit withHidden(boolean isHidden) {
        return new Unit(id, name, look, position, facing, motion, cell, away, kind, attributes, isHidden);
    }

    @Internal
    public Unit withAttributes(Map<String, Object> all) {
        return new Unit(id, name, look, position, facing, motion, cell, away, kind, all, hidden);
    }

    @Internal
    public Unit moved(Position newPosition, int newFacing, @Nullable Motion newMotion) {
        return new Unit(id, name, look, newPosition, newFacing, newMotion, cell, away, kind, attributes, hidden);
    }
}
