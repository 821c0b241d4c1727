package dev.ninegrid.api;

import java.time.Duration;

/**
 * Something that holds attributes and timers: a {@link Unit} or a {@link Zone}. A player takes both along to another
 * map.
 */
public interface Holder {
    /**
     * The attribute's value. Until the rules set it, a unit has the value from its map object or its kind, or else the
     * attribute's default.
     *
     * @throws IllegalArgumentException if the attribute is not {@linkplain Rules#declare declared}
     */
    <T> T get(Attribute<T> attribute);

    /**
     * Sets the attribute's value.
     *
     * @throws IllegalArgumentException if the attribute is not declared, a text is longer than 1,000 characters, or a
     *     decimal is not finite
     */
    <T> void set(Attribute<T> attribute, T value);

    /**
     * Adds an amount, which may be negative, to an attribute, and returns the new value.
     *
     * @throws ArithmeticException if the sum overflows an {@code int}
     */
    default int add(Attribute<Integer> attribute, int amount) {
        int sum = Math.addExact(get(attribute), amount);
        set(attribute, sum);
        return sum;
    }

    /**
     * Starts a timer that fires one {@link Event.Timer}. It replaces this holder's running timer of the same name. To
     * repeat a timer, start it again in its handler.
     *
     * <p>The timers of players and saved units keep running while the player is logged out or the zone is closed. Those
     * that have expired by then fire on return. A zone's own timers are not saved.
     *
     * @param name up to 1,000 characters
     * @param delay up to 3,650 days, rounded up to whole frames of 40 ms
     * @throws IllegalArgumentException if this holder would have more than 10,000 timers
     */
    void startTimer(String name, Duration delay);

    /** Stops the timer of that name. It does nothing if there is none. */
    void cancelTimer(String name);

    /** Whether a timer of that name is running. */
    boolean hasTimer(String name);
}
