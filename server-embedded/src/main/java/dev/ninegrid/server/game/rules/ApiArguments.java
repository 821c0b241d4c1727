package dev.ninegrid.server.game.rules;

import dev.ninegrid.protocol.text.PlayerText;
import org.jspecify.annotations.Nullable;

/** Checks what a game passes to the API, so that a mistake fails in the game's own call and not later in the engine. */
public final class ApiArguments {
    private ApiArguments() {}

    /** Refuses null, with a sentence that begins with {@code what}. */
    public static <T> T require(@Nullable T argument, String what) {
        if (argument == null) {
            throw new NullPointerException(what + " cannot be null.");
        }
        return argument;
    }

    /** For text that is stored or sent to another node, where half of a surrogate pair would not arrive. */
    public static String requireText(@Nullable String text, String what, int maxLength) {
        String given = require(text, what);
        if (given.length() > maxLength
                || given.codePoints().anyMatch(code -> Character.getType(code) == Character.SURROGATE)) {
            throw new IllegalArgumentException("%s may have up to %d whole characters.".formatted(what, maxLength));
        }
        return given;
    }

    /** For text that is shown on one line. Returns it as it will be shown. */
    public static String requireLine(@Nullable String text, String what, int maxLength) {
        String line = PlayerText.clean(require(text, what));
        if (line.length() > maxLength) {
            throw new IllegalArgumentException("%s may have up to %d characters, and this has %d. Shorten it."
                    .formatted(what, maxLength, line.length()));
        }
        return line;
    }

    public static double requireDistance(double tiles) {
        if (!(tiles >= 0)) {
            throw new IllegalArgumentException("A distance cannot be " + tiles + ". Give 0 or more tiles.");
        }
        return tiles;
    }
}
