package dev.ninegrid.api;

/**
 * The entry point of a game's rules.
 *
 * <pre>{@code
 * public final class MyGame implements Game {
 *     static final Attribute<Integer> GOLD = Attribute.integer("gold", 0).visibleToOwner().saved();
 *
 *     public void define(Rules rules) {
 *         rules.declare(GOLD);
 *         rules.on(Event.PlayerJoined.class, event -> event.player().add(GOLD, 10));
 *     }
 * }
 * }</pre>
 *
 * <p>The class must be public, have a constructor without parameters, and be named in
 * {@code META-INF/services/dev.ninegrid.api.Game}. A jar may name several such classes.
 */
@FunctionalInterface
public interface Game {
    /**
     * Declares the game's attributes and registers its handlers. It is called once each time the rules are loaded, and
     * what it registers applies to all zones.
     */
    void define(Rules rules);
}
