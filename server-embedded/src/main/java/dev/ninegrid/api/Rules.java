package dev.ninegrid.api;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Takes a game's declarations and handlers, during {@link Game#define} only. */
public interface Rules {
    /** Makes attributes known, which they must be before they are used. */
    void declare(Attribute<?>... attributes);

    /**
     * Converts an attribute's values that were saved while it had another type. Without this, a value is converted only where
     * nothing is lost, and otherwise is kept aside, with the default in its place.
     *
     * @param conversion is given an Integer, a Double, a Boolean or a String. If it throws, the value stays aside
     */
    <T> void convert(Attribute<T> attribute, Function<Object, ? extends T> conversion);

    /** Subscribes to a kind of event. Handlers are called in the order of subscribing. */
    <E extends Event> void on(Class<E> kind, Consumer<? super E> handler);

    /** Subscribes to units' timers of one name. */
    void onTimer(String name, Consumer<Unit> handler);

    /** The same for zones' own timers. */
    void onZoneTimer(String name, Consumer<Zone> handler);

    /** Carries out an action of {@code game.json}, once its cooldown, target and range have been checked. */
    void action(String name, Consumer<Action> handler);

    /** Adds the slash command {@code /name}. The handler gets the player and what was typed after the name. */
    void command(String name, String help, BiConsumer<Player, String> handler);
}
