package dev.ninegrid.api;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A player, a creature or a thing. Once it no longer {@linkplain #exists exists} it keeps its last state, and ignores orders; but see {@link #give} and {@link Player}. */
public interface Unit extends Holder {
    /** Its number in this zone, which no other unit there gets. */
    int id();

    /** Its entry among the {@code units} of {@code game.json}; {@code "player"} for a player. */
    String kind();

    String name();

    Zone zone();

    /** The map's object that it was spawned from. Empty for a player, and for a unit from {@link Zone#spawn}. */
    Optional<Area> origin();

    /** False once it has been removed or, for a player, has left this zone. */
    boolean exists();

    Point position();

    /** In degrees clockwise from east. */
    int facing();

    default double distanceTo(Unit other) {
        return position()
                .distanceTo(
                        Objects.requireNonNull(other, "A unit cannot be null.").position());
    }

    /** Whether it moves, or has been told to. */
    boolean isMoving();

    /** Walks round walls to a point, or as near as it can get. {@link Event.UnitArrived} follows, unless something breaks the walk off. */
    void walkTo(Point goal);

    void stop();

    /** Turns toward a point, if it is standing. */
    void face(Point point);

    /** Knocks it away from a point, by 0 to 20 tiles; more throws. It slides along walls, and its walk is over. */
    void push(Point from, double distance);

    /** Stands it on a point. Aimed into a wall or off the map, it lands on the nearest ground that it could walk to. */
    void teleport(Point point);

    /** While it is frozen nothing moves it but a teleport: no walk, no input and no push. */
    void setFrozen(boolean frozen);

    boolean isFrozen();

    /** Replaces its kind's speed, in tiles a second, from 0 to 30. */
    void setSpeed(double speed);

    /** Shows an effect of {@code game.json} on it, once, to all who see it. */
    default void show(String effect) {
        show(effect, "");
    }

    /** The same, with a short text that floats up from it. */
    void show(String effect, String text);

    /** Gives it a speech bubble, of up to 300 characters. */
    void say(String text);

    /** How many it holds of an item of {@code game.json}. A player's items are saved, and so are a saved unit's. */
    int count(String item);

    /** All that it holds, by the items' names in {@code game.json}, in their alphabetical order. It is a copy. */
    Map<String, Integer> items();

    /**
     * Adds items.
     *
     * @throws IllegalArgumentException if it would hold more than 999,999,999 of one
     * @throws IllegalStateException if it has been removed, since they would be lost
     */
    void give(String item, int count);

    /** Takes that many and returns true, or takes none if it has fewer. What a removed unit held can still be taken. */
    boolean take(String item, int count);

    /**
     * Takes it out of the world.
     *
     * @throws IllegalStateException if it is a player
     */
    void remove();

    /**
     * Removes it, if it still exists, and has its {@linkplain #origin object} spawn a new unit after a delay of up to 3,650 days. For a saved
     * kind the wait outlasts a restart. An object that has been deleted, or has spawned again already, spawns nothing.
     *
     * @throws IllegalStateException if it has no origin
     */
    void respawnAfter(Duration delay);
}
