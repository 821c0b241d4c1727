package dev.ninegrid.api;

/**
 * A game's rules. Name the class in {@code META-INF/services/dev.ninegrid.api.Game}; a jar may name several.
 */
@FunctionalInterface
public interface Game {
    /** Declares attributes and registers handlers. It is called once for each load, and serves all zones. */
    void define(Rules rules);
}
