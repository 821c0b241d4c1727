package dev.ninegrid.api;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * One running instance of a map. When a map is full it gets further zones, each with its own units, attributes and
 * timers.
 */
public interface Zone extends Holder {
    /** The map's name: its file's path from the game's {@code maps} folder, without the extension. */
    String map();

    /** Which instance of its map this is. Public instances count from 1, and private ones from 1,001. */
    int instance();

    /** The key of a {@linkplain Player#moveToInstance private instance}; empty for a public one. */
    Optional<String> instanceKey();

    /** The number of the last frame. A zone runs 25 frames a second. */
    long frame();

    /** All units including the players, oldest first. The list is an unmodifiable copy. */
    List<Unit> units();

    /** The players, in order of arrival. It includes those whose connection has dropped and who may still reconnect. */
    List<Player> players();

    /** The unit with that {@linkplain Unit#id id}, if it still exists. */
    Optional<Unit> unit(int id);

    /** The units, including players, within a distance in tiles of a point, nearest first. Walls do not count. */
    List<Unit> near(Point point, double distance);

    /**
     * Whether no wall and no obstacle lies on the straight line between two points, at any distance.
     *
     * <p>Walls count as they are drawn, without the margin that units keep from them. See-through walls, such as
     * water, do not count, and neither does an obstacle that contains either point. A point in a wall or off the map
     * cannot be seen.
     */
    boolean canSee(Point from, Point to);

    /** Whether two units' positions {@linkplain #canSee(Point, Point) see} each other. A hidden unit is seen too. */
    default boolean canSee(Unit from, Unit to) {
        return canSee(
                Objects.requireNonNull(from, "A unit cannot be null.").position(),
                Objects.requireNonNull(to, "A unit cannot be null.").position());
    }

    /**
     * The map's areas of one Tiled class. The class is matched ignoring letter case, spaces, underscores and dashes.
     */
    List<Area> areas(String type);

    /** The area with that {@linkplain Area#id ID}, if the map has one. */
    Optional<Area> area(int id);

    /** The value of one of the map's own custom properties. Names are matched as by {@link Area#property}. */
    Optional<String> property(String name);

    /** The map's width and height in tiles, as x and y. Only an infinite map may start elsewhere than at (0, 0). */
    Point size();

    /**
     * Whether a point is on the map, and inside neither a wall nor a unit that blocks. A point right beside a wall is
     * open, although no unit's centre can come that close.
     */
    boolean isOpen(Point point);

    /**
     * Spawns a unit at a point, or on the nearest open ground. A kind that {@code blocks} is put exactly at the point,
     * even in a wall. {@link Event.UnitSpawned} follows.
     *
     * @param kind one of the {@code units} in {@code game.json}
     * @throws IllegalArgumentException if there is no such kind, or it is {@code "player"}
     * @throws IllegalStateException if the zone already has 100,000 units, or the kind blocks and 10,000
     *     units do already
     */
    Unit spawn(String kind, Point point);

    /**
     * Spawns a unit as {@link #spawn(String, Point)} does, with its own name of up to 40 characters instead of its
     * kind's.
     */
    Unit spawn(String kind, Point point, String name);

    /**
     * Launches a projectile from a unit's position. It flies straight at its kind's speed, and ignores orders to move.
     *
     * <p>{@link Event.UnitSpawned} follows. The flight ends with an {@link Event.Hit} at the first unit or wall in its
     * way, or else with {@link Event.UnitArrived} at the end of its range. The projectile is then removed.
     *
     * @param kind one of the {@code units} in {@code game.json}
     * @param shooter is never hit by it
     * @param toward gives only the direction. The shooter's own position means the way that it faces
     * @param range more than 0, and up to 1,000 tiles
     * @throws IllegalArgumentException if there is no such kind, or it is the player, is saved, blocks or has no speed
     * @throws IllegalStateException if the zone already has 10,000 projectiles, or 100,000 units
     */
    Unit launch(String kind, Unit shooter, Point toward, double range);

    /**
     * Fades the colour by which this zone's picture is multiplied, as for nightfall. Units with a {@code light} lift it
     * around them. The tint is not saved, so set it again on {@link Event.ZoneStarted}.
     *
     * @param color as {@code "#405080"}; {@code "#ffffff"} is daylight. If a fade to it is running, that continues
     * @param fade from zero, which changes it at once, to one day
     */
    void setTint(String color, Duration fade);

    /** Fades back to the map's {@code tint} in {@code game.json}, or to none. */
    void resetTint(Duration fade);

    /** The colour that the zone has or is fading to, in lower case. It is {@code "#ffffff"} if there is no tint. */
    String tint();

    /**
     * This zone's random number generator. In tests, and with a {@code seed} in {@code game.json}, it gives the same
     * numbers on every run.
     */
    RandomGenerator random();

    /**
     * Runs slow work on another thread, and passes its result to a handler on the zone's thread, between two frames.
     *
     * <p>The work starts once the calling handler has returned. It is not saved, so a crash loses it. A unit may be
     * gone by the time the result arrives, but changes to a {@link Player} who has left still reach them.
     *
     * @param work must not use the zone or its units. If it throws, the fault is logged and {@code then} is not called
     * @param then runs as a transaction of its own
     * @throws IllegalStateException if the zone is already waiting for 10,000 pieces of work
     */
    <T> void async(Callable<T> work, Consumer<? super T> then);

    /**
     * Sends a message to the player of that name, wherever they are. It arrives as an {@link Event.Message} in their
     * zone.
     *
     * <p>A player with an account receives it exactly once: soon if they are online, and otherwise at their next login.
     * It is saved together with the sender's other changes, so it can safely carry items. A guest receives it only
     * while online. If nobody has the name, {@link Event.MessageReturned} follows in this zone.
     *
     * @param subject tells handlers what the message is about
     * @param text up to 10,000 characters together with the subject
     * @throws IllegalStateException if the zone sends more than 200 messages a frame, after a burst of 20,000
     */
    void send(String player, String subject, String text);

    /**
     * Finds the players with the highest values of an attribute. It covers all online players and, if the attribute is
     * saved, all accounts.
     *
     * @param count the most rows to return, from 0 to 1,000
     * @param then gets the rows, highest first. It runs later, as the handler of {@link #async} does
     */
    void ranking(Attribute<Integer> attribute, int count, Consumer<List<Rank>> then);
}
