package dev.ninegrid.api;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Something that stands on the map: a player, a creature or an object.
 *
 * <p>A unit that no longer {@linkplain #exists exists} keeps its last state, and ignores orders. For the exceptions,
 * see {@link #give}, {@link #take} and {@link Player}.
 */
public interface Unit extends Holder {
    /** The unit's id, which no other unit in this zone gets. */
    int id();

    /** The name of the unit's entry among the {@code units} in {@code game.json}; {@code "player"} for a player. */
    String kind();

    /** The name that players see. It comes from the player's login, the spawn call, the map object or the kind. */
    String name();

    /** The zone that the unit is in, or was in. */
    Zone zone();

    /** The map object that the unit was spawned from. Empty for a player, and for a unit from {@link Zone#spawn}. */
    Optional<Area> origin();

    /** False once the unit has been removed or, for a player, has left this zone. */
    boolean exists();

    /** Where the unit is. A teleport changes this at once; other movement shows from the next frame. */
    Point position();

    /** The direction that the unit faces, in degrees clockwise from east. */
    int facing();

    /** The straight-line distance to another unit, in tiles. Walls do not count. */
    default double distanceTo(Unit other) {
        return position()
                .distanceTo(
                        Objects.requireNonNull(other, "A unit cannot be null.").position());
    }

    /** Whether the unit was {@linkplain Zone#launch launched}. A projectile ignores all orders to move. */
    boolean isProjectile();

    /** Whether the unit is moving, or has been ordered to walk and is about to. */
    boolean isMoving();

    /**
     * Makes the unit walk to a point by the shortest path around walls, or as near as it can get.
     * {@link Event.UnitArrived} follows, unless something interrupts the walk.
     */
    void walkTo(Point goal);

    /**
     * Whether the unit could walk to a point now, with its radius and among the units that block. A point beside a wall
     * counts if the unit can get its body up to it. This makes no path search, and ignores whether the unit is frozen.
     */
    boolean canReach(Point point);

    /**
     * Makes the unit chase another, and stand facing it whenever it is within a distance with no wall between.
     * Followers that have a radius spread round their target.
     *
     * <p>It goes on until {@link #walkTo}, {@link #stop}, {@link #teleport}, another {@code follow} or a player's own
     * input ends it, or the target leaves the zone. It only pauses while the unit is knocked back or frozen, or the
     * target is hidden. It raises no {@link Event.UnitArrived}. Repeating the same order changes nothing.
     *
     * @param distance in tiles, between the two centres, or to the edge of a target that blocks
     * @throws IllegalArgumentException if the distance is negative, or the target is this unit or in another zone
     */
    void follow(Unit target, double distance);

    /** Halts the unit, and cancels its walk or its order to follow. */
    void stop();

    /** Turns the unit toward a point, if it is standing. */
    void face(Point point);

    /**
     * Knocks the unit away from a point, and cancels its walk. It slides along walls.
     *
     * @param from if the unit stands exactly there, it is knocked backwards
     * @param distance 0 to 20 tiles
     * @throws IllegalArgumentException if the distance is outside that range
     */
    void push(Point from, double distance);

    /**
     * Moves the unit to a point at once, and cancels its walk. If the point is in a wall or off the map, the unit lands
     * on the nearest ground that it could walk to. A unit whose kind {@code blocks} lands exactly at the point,
     * even in a wall.
     */
    void teleport(Point point);

    /** Freezes or unfreezes the unit. Only a teleport moves a frozen unit: walks, inputs and pushes do not. */
    void setFrozen(boolean frozen);

    /** Whether the unit is {@linkplain #setFrozen frozen}. */
    boolean isFrozen();

    /** The unit's walking speed in tiles a second: its own if it has one, or else its kind's. Freezing does not change it. */
    double speed();

    /**
     * Gives the unit its own speed, instead of its kind's.
     *
     * @param speed 0 to 30 tiles a second
     */
    void setSpeed(double speed);

    /** Plays an effect from {@code game.json} on the unit, once, for everyone who sees it. */
    default void show(String effect) {
        show(effect, "");
    }

    /** Plays an effect, with a text of up to 300 characters that floats up from the unit. */
    void show(String effect, String text);

    /** Shows a speech bubble of up to 300 characters over the unit, for everyone who sees it. */
    void say(String text);

    /**
     * How many the unit holds of an item from {@code game.json}. The items of players and of saved units
     * are saved.
     *
     * @throws IllegalArgumentException if {@code game.json} has no such item
     */
    int count(String item);

    /**
     * An unmodifiable copy of the unit's item counts, by the items' names in {@code game.json} and in alphabetical
     * order.
     */
    Map<String, Integer> items();

    /**
     * Gives the unit items.
     *
     * @throws IllegalArgumentException if the count is negative, or the unit would hold more than 999,999,999 of the
     *     item
     * @throws IllegalStateException if the unit has been removed, since the items would be lost
     */
    void give(String item, int count);

    /**
     * Takes items from the unit, if it has enough. The items of a removed unit can still be taken.
     *
     * @return false if it has fewer, in which case none are taken
     */
    boolean take(String item, int count);

    /**
     * Removes the unit from the zone. {@link Event.UnitRemoved} follows.
     *
     * @throws IllegalStateException if it is a player
     */
    void remove();

    /**
     * Removes the unit if it still exists, and makes its {@linkplain #origin map object} spawn a new one after a delay.
     * For a saved kind, the delay survives a restart. An object that has been deleted, or has already spawned again,
     * spawns nothing.
     *
     * @param delay up to 3,650 days
     * @throws IllegalStateException if the unit has no origin
     */
    void respawnAfter(Duration delay);
}
