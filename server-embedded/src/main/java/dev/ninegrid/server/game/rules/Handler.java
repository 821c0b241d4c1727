package dev.ninegrid.server.game.rules;

import java.util.function.Consumer;

/** One of a game's callbacks, or a step of the engine that runs as a transaction in the same way. */
public record Handler<T>(HandlerId id, Consumer<? super T> code) {
    /** Creates a handler whose site is the line of the game's code that is calling the API. */
    public static <T> Handler<T> ofCaller(String description, Consumer<? super T> code) {
        return new Handler<>(HandlerId.ofCaller(description), code);
    }
}
