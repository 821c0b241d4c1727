package dev.ninegrid.api;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Collects a game's declarations and handlers. It can be used only during {@link Game#define}.
 *
 * <p>The names of attributes, actions, dialogs and commands consist of up to 40 lower-case letters, digits and underscores,
 * beginning with a letter.
 */
public interface Rules {
    /**
     * Declares attributes, which must be done before they are used. A game may have 256.
     *
     * @throws IllegalArgumentException if a name is already declared with other settings
     */
    void declare(Attribute<?>... attributes);

    /**
     * Declares an attribute, and registers a function that converts values saved while it had another type.
     *
     * <p>Without one, a value is converted only if nothing is lost. Otherwise it is kept aside, and the attribute has
     * its default.
     *
     * @param conversion is given an Integer, a Double, a Boolean or a String. If it throws, the value stays aside
     */
    <T> void convert(Attribute<T> attribute, Function<Object, ? extends T> conversion);

    /**
     * Subscribes to one kind of event. Several handlers of an event are called in the order of subscribing.
     *
     * @param kind one of the interfaces in {@link Event}, such as {@code Event.PlayerJoined.class}
     */
    <E extends Event> void on(Class<E> kind, Consumer<? super E> handler);

    /**
     * Subscribes to the {@linkplain Holder#startTimer timers} of one name on all units. The handler gets the timer's
     * unit.
     */
    void onTimer(String name, Consumer<Unit> handler);

    /** Subscribes to the zones' own timers of one name. The handler gets the timer's zone. */
    void onZoneTimer(String name, Consumer<Zone> handler);

    /**
     * Sets the handler of one of the {@code actions} in {@code game.json}. The engine checks the action's cooldown,
     * target, range and line of sight before it calls the handler.
     *
     * @throws IllegalArgumentException if the action already has a handler
     */
    void action(String name, Consumer<Action> handler);

    /**
     * Sets the handler of the answers to each {@link Dialog} of that name. It is called at most once for each time that
     * a player is asked, unless it throws, and not at all if the dialog closes without an answer.
     *
     * @param handler it may throw a {@link Refusal}
     * @throws IllegalArgumentException if the name already has a handler
     */
    void onChoice(String name, Consumer<Choice> handler);

    /**
     * Adds a function that derives a player's quests from their state, such as attributes and items. The lists of
     * several functions are joined, and may have 20 quests together.
     *
     * <p>It is called after the player's attributes or items have changed, and once a second. It may only read: if it
     * changes anything, that is undone and reported as a fault.
     */
    void quests(Function<Player, List<Quest>> quests);

    /**
     * States a condition that must hold in every zone after every frame. The testkit and {@code ninegrid simulate} fail
     * if it does not. A live server never calls it, so it costs nothing there.
     *
     * <pre>{@code
     * rules.invariant("no debt", zone -> zone.players().stream().allMatch(p -> p.get(GOLD) >= 0));
     * }</pre>
     *
     * @param name says what must hold, in up to 1,000 characters
     * @param condition may only read, and should draw no random numbers. If it changes anything, that is undone and
     *     reported as a fault
     * @throws IllegalArgumentException if the name is blank or taken
     */
    void invariant(String name, Predicate<Zone> condition);

    /**
     * Adds the slash command {@code /name}.
     *
     * @param help the description that {@code /help} shows, of up to 1,000 characters
     * @param handler gets the player and the text typed after the name. It may throw a {@link Refusal}
     * @throws IllegalArgumentException if the name is taken, by the game or by one of Ninegrid's reserved commands
     */
    void command(String name, String help, BiConsumer<Player, String> handler);
}
