package dev.ninegrid.api;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** One running map. A full map has several, each with its own units and attributes. */
public interface Zone extends Holder {
    /** The map's file name, without its extension. */
    String map();

    /** Which copy of its map it is: from 1 for public ones, and from 1,001 for private ones. */
    int instance();

    /** The key of a {@linkplain Player#moveToInstance private instance}; empty for a public one. */
    Optional<String> instanceKey();

    /** The number of the last frame. There are 25 in a second. */
    long frame();

    /** Every unit, players too, oldest first. */
    List<Unit> units();

    List<Player> players();

    Optional<Unit> unit(int id);

    /** The units within a distance of a point, nearest first. Walls do not count. */
    List<Unit> near(Point point, double distance);

    /** The map's areas of a class. Letter case, spaces, underscores and dashes make no difference. */
    List<Area> areas(String type);

    Optional<Area> area(int id);

    /** One of the map's own custom properties, found as by {@link Area#property}. */
    Optional<String> property(String name);

    /** The map's width and height in tiles, as x and y. Only an infinite map may start elsewhere than at (0, 0). */
    Point size();

    /** Makes a unit of one of the {@code units} of {@code game.json}, on a point or the nearest open ground. */
    Unit spawn(String kind, Point point);

    /** The same, with a name in place of its kind's. */
    Unit spawn(String kind, Point point, String name);

    /** This zone's random numbers. With a {@code seed} in {@code game.json}, and in tests, they are the same on each run. */
    RandomGenerator random();

    /**
     * Runs slow work on another thread, and hands its result back between two frames. The work must not touch the zone,
     * and a unit may have gone by the time that it ends; changes to a {@link Player} still reach them. The work is not saved, so a crash loses it.
     */
    <T> void async(Callable<T> work, Consumer<? super T> then);

    /**
     * Brings about an {@link Event.Message} for the player of that name, wherever they are. An account gets it exactly once: soon, or at its next login. It is saved together with the sender's other changes, so it can carry items. A guest gets it only while on, and if nobody has the name, {@link Event.MessageReturned} follows.
     *
     * @param subject tells handlers what it is about
     */
    void send(String player, String subject, String text);

    /** Finds the players with the highest values, among all who are on and, if it is saved, all accounts. The count is 0 to 1,000. */
    void ranking(Attribute<Integer> attribute, int count, Consumer<List<Rank>> then);
}
