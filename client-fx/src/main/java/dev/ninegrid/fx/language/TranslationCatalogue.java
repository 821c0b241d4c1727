package dev.ninegrid.fx.language;

import dev.ninegrid.io.StrictJsonReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Translations by their English template, from the JSON resources in the folder of a language. */
record TranslationCatalogue(Map<String, String> translations) {
    static final List<String> WINDOW_FILES = List.of("window", "workbench", "guide", "start-up");
    static final List<String> MESSAGE_FILES = List.of("messages");

    static TranslationCatalogue read(Language language, List<String> files) {
        var translations = new HashMap<String, String>();
        for (String file : files) {
            String name = language.tag() + "/" + file + ".json";
            var resource = Objects.requireNonNull(TranslationCatalogue.class.getResourceAsStream(name), name);
            try (var json = new StrictJsonReader(new InputStreamReader(resource, StandardCharsets.UTF_8))) {
                json.beginObject();
                while (json.hasNext()) {
                    translations.putIfAbsent(json.nextName(), json.nextString());
                }
            } catch (IOException e) {
                throw new UncheckedIOException("The catalogue " + name + " cannot be read.", e);
            }
        }
        return new TranslationCatalogue(Map.copyOf(translations));
    }
}
