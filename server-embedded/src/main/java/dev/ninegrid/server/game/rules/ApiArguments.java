package dev.ninegrid.server.game.rules;

import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.game.sound.SoundUses;
import dev.ninegrid.text.UntrustedText;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks what a game passes to the API, so that a mistake fails in the game's own call and not later in the engine. */
public final class ApiArguments {
    public static final int MAX_UNIT_NAME_LENGTH = 40;

    private ApiArguments() {}

    /** Rejects null, with a message that begins with {@code what}. */
    public static <T> T require(@Nullable T argument, String what) {
        if (argument == null) {
            throw new NullPointerException(what + " cannot be null.");
        }
        return argument;
    }

    /**
     * Checks text that is stored or sent to another node. An unpaired surrogate is rejected, since it would not survive
     * encoding.
     */
    public static String requireText(@Nullable String text, String what, int maxLength) {
        String given = require(text, what);
        if (given.length() > maxLength || hasLoneSurrogate(given)) {
            throw new IllegalArgumentException("%s may have up to %d whole characters.".formatted(what, maxLength));
        }
        return given;
    }

    /** A loop and not a stream, since each start of a timer comes here. */
    private static boolean hasLoneSurrogate(String text) {
        for (int index = 0; index < text.length(); ) {
            int code = text.codePointAt(index);
            if (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE) {
                return true;
            }
            index += Character.charCount(code);
        }
        return false;
    }

    /** Checks text that is shown on one line, and returns it as it will be shown. */
    public static String requireLine(@Nullable String text, String what, int maxLength) {
        String line = UntrustedText.clean(require(text, what));
        if (line.length() > maxLength) {
            throw new IllegalArgumentException("%s may have up to %d characters, and this has %d. Shorten it."
                    .formatted(what, maxLength, line.length()));
        }
        return line;
    }

    /** Returns the entry of that name in one of the sections of {@code game.json}. */
    public static <T> T requireEntry(Map<String, T> section, String title, String name) {
        T entry = section.get(require(name, "A name from game.json"));
        if (entry == null) {
            throw new IllegalArgumentException("'%s' is not in \"%s\" in game.json. Add it, or correct it; %s."
                    .formatted(name, title, GameNames.choices(section.keySet())));
        }
        return entry;
    }

    /** Clients download a map's music only when they are on that map, so it cannot be played as an effect. */
    public static void requireSoundEffect(GameData game, String sound) {
        requireEntry(game.sounds(), "sounds", sound);
        if (!SoundUses.isEffect(game, sound)) {
            throw new IllegalArgumentException(
                    "'%s' is a map's music. To play its file as an effect, list it in \"sounds\" under a second name."
                            .formatted(sound));
        }
    }

    public static int requireItemCount(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("A count of items cannot be " + count + ". Give 0 or more.");
        }
        return count;
    }

    public static double requireDistance(double tiles) {
        if (!(tiles >= 0)) {
            throw new IllegalArgumentException("A distance cannot be " + tiles + ". Give 0 or more tiles.");
        }
        return tiles;
    }
}
