package dev.ninegrid.fx.language;

import dev.ninegrid.game.TranslationTemplate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates finished English by {@link TranslationTemplate}s: each line as a whole if one fits, or else sentence by sentence. */
final class TemplateTranslator {
    /** How deep {@code tr} holes may nest, which keeps the time linear. */
    private static final int DEEPEST = 4;

    private final List<TranslationTemplate> templates;

    TemplateTranslator(Map<String, String> translations) {
        templates = translations.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> new TranslationTemplate(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingInt(TranslationTemplate::fixedLength)
                        .reversed())
                .toList();
    }

    String translate(String english) {
        return Stream.of(english.split("\n", -1)).map(this::line).collect(Collectors.joining("\n"));
    }

    /** Translates the text only if one template fits all of it. */
    String translateWhole(String text) {
        return match(text, 0).orElse(text);
    }

    private String line(String english) {
        return match(english, 0).orElseGet(() -> sentences(english));
    }

    private String sentences(String english) {
        var translated = new StringBuilder();
        for (int from = 0; from < english.length(); ) {
            int to = TranslationTemplate.endOfSentence(english, from);
            String said = translateWhole(english.substring(from, to));
            translated.append(said);
            // Chinese punctuation brings its own space.
            if (to < english.length() && !said.matches("(?s).*[\\u3002\\uFF01\\uFF1F]")) {
                translated.append(' ');
            }
            from = to + 1;
        }
        return translated.toString();
    }

    private Optional<String> match(String text, int depth) {
        if (depth > DEEPEST) {
            return Optional.empty();
        }
        for (TranslationTemplate template : templates) {
            Optional<String> translated =
                    template.translate(text, inner -> match(inner, depth + 1).orElse(inner));
            if (translated.isPresent()) {
                return translated;
            }
        }
        return Optional.empty();
    }
}
