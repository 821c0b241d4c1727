package dev.ninegrid.server.game.rules;

import java.util.function.Consumer;

/**
 * One of a game's callbacks.
 *
 * @param site the file and line at which it was registered
 */
public record Handler<T>(String site, Consumer<? super T> code) {
    /** Creates a handler whose site is the line of the game's code that is calling the API. */
    public static <T> Handler<T> ofCaller(Consumer<? super T> code) {
        return new Handler<>(siteOfCaller(), code);
    }

    static String siteOfCaller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame ->
                                !frame.getClassName().matches("dev\\.ninegrid\\.server\\.(game\\.rules|zone)\\..*"))
                        .findFirst())
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("an unknown place");
    }
}
