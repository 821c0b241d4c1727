package dev.ninegrid.api;

import java.time.Duration;

/** What holds attributes and timers: a unit or a zone. A player takes both along to another map. */
public interface Holder {
    /** The value, or else the attribute's default. */
    <T> T get(Attribute<T> attribute);

    <T> void set(Attribute<T> attribute, T value);

    /** Changes a number, and returns its new value. */
    default int add(Attribute<Integer> attribute, int amount) {
        int sum = Math.addExact(get(attribute), amount);
        set(attribute, sum);
        return sum;
    }

    /** Fires an {@link Event.Timer} once, after the delay in whole frames. It replaces a running timer of that name. A player's or a saved unit's timers run on while it is logged out or its zone is closed, and those that have run out fire when it is back. A zone's own are not saved. */
    void startTimer(String name, Duration delay);

    void cancelTimer(String name);

    boolean hasTimer(String name);
}
