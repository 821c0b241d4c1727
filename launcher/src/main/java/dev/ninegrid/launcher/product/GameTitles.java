package dev.ninegrid.launcher.product;

import dev.ninegrid.game.GameData;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The title of a game, from its {@code game.json}. */
public final class GameTitles {
    private GameTitles() {}

    /** Its {@code title}, or else its id in words: {@code moon_farm} is Moon Farm. */
    public static String of(GameData game) {
        return !game.title().isEmpty()
                ? game.title()
                : Stream.of(game.id().split("_+"))
                        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                        .collect(Collectors.joining(" "));
    }

    /** The title's translations, by language tag. */
    public static Map<String, String> translationsOf(GameData game) {
        var titles = new HashMap<String, String>();
        game.translations().forEach((language, texts) -> {
            String title = texts.getOrDefault(of(game), "").strip();
            if (!title.isEmpty()) {
                titles.put(language, title);
            }
        });
        return Map.copyOf(titles);
    }
}
