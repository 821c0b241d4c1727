package dev.ninegrid.fx.language;

import dev.ninegrid.game.TranslationTemplate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Translates a game's texts by the {@link TranslationTemplate}s of its game.json. A line is matched whole if a template
 * fits it, and otherwise sentence by sentence.
 */
final class TemplateTranslator {
    /** Limits the nesting of {@code tr} placeholders, which keeps the time linear. */
    private static final int MAX_DEPTH = 4;

    private final List<TranslationTemplate> templates;

    TemplateTranslator(Map<String, String> translations) {
        templates = translations.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> new TranslationTemplate(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingInt(TranslationTemplate::fixedLength)
                        .reversed())
                .toList();
    }

    String translate(String original) {
        return Stream.of(original.split("\n", -1)).map(this::line).collect(Collectors.joining("\n"));
    }

    /** Translates the text only if one template fits all of it. */
    String translateWhole(String text) {
        return match(text, 0).orElse(text);
    }

    private String line(String original) {
        return match(original, 0).orElseGet(() -> sentences(original));
    }

    private String sentences(String original) {
        var translated = new ArrayList<String>();
        for (int from = 0; from < original.length(); ) {
            int to = TranslationTemplate.endOfSentence(original, from);
            translated.add(translateWhole(original.substring(from, to)));
            from = to + 1;
        }
        return SentenceJoiner.join(translated);
    }

    private Optional<String> match(String text, int depth) {
        if (depth > MAX_DEPTH) {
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
