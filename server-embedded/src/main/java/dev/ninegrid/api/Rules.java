package dev.ninegrid.api;

import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Takes a game's declarations and handlers, during {@link Game#define} only. */
public interface Rules {
    /** Makes attributes known, which they must be before they are used. */
    void declare(Attribute<?>... attributes);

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
