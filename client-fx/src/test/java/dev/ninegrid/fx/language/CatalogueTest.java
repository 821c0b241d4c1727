package dev.ninegrid.fx.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.client.command.TypedLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks the catalogues against the source, so that neither changes without the other. */
class CatalogueTest {
    private static final String LITERAL = "\"(?:[^\"\\\\\\n]|\\\\.)*+\"";
    private static final String JOINED = LITERAL + "(?:\\s*\\+\\s*" + LITERAL + ")*+";
    private static final Pattern CALL =
            Pattern.compile("\\b(?:tr\\(|later\\(|trAs\\(\\s*(" + LITERAL + "),)\\s*(" + JOINED + ")");
    private static final Pattern MESSAGE =
            Pattern.compile("\\bUserMessage(?:\\s*\\.of\\(|::of\\b)\\s*(?:(" + JOINED + ")\\s*[,)]|([\\w.]*))");
    private static final Pattern JAVADOC = Pattern.compile("(?sm)^\\s*/\\*\\*.*?\\*/");
    private static final Pattern PLACEHOLDER = Pattern.compile("%(?:(\\d)\\$)?([-+,0]*\\d*(?:\\.\\d)?[sdfx])|%%");

    private final Map<String, String> phrases = read(TranslationCatalogue.WINDOW_FILES);
    private final Map<String, String> messages = read(TranslationCatalogue.MESSAGE_FILES);

    @Test
    void everyTextHasATranslationAndEveryTranslationAText() throws IOException {
        Set<String> used = new TreeSet<>();
        for (String source : sources("client-fx", "launcher")) {
            CALL.matcher(source)
                    .results()
                    .forEach(call ->
                            used.add((call.group(1) == null ? "" : text(call.group(1)) + "|") + text(call.group(2))));
        }

        assertEquals(Set.of(), without(used, phrases.keySet()), "Translate these");
        assertEquals(Set.of(), without(phrases.keySet(), used), "Remove these from the catalogue");
    }

    @Test
    void everyMessageHasATranslationAndEveryTranslationAMessage() throws IOException {
        Set<String> used = new TreeSet<>();
        for (String source : sources("shared", "server-embedded", "client-fx", "launcher")) {
            MESSAGE.matcher(JAVADOC.matcher(source).replaceAll("")).results().forEach(call -> used.add(keyOf(call)));
        }

        assertEquals(Set.of(), without(used, messages.keySet()), "Translate these in messages.json");
        assertEquals(Set.of(), without(messages.keySet(), used), "Remove these from messages.json");
    }

    /** The help is the one key that is a constant, since the console's annotation needs it too. */
    private static String keyOf(MatchResult call) {
        if (call.group(1) != null) {
            return text(call.group(1));
        }
        assertEquals("TypedLine.HELP", call.group(2), "A message's template must be a string literal");
        return TypedLine.HELP;
    }

    @Test
    void translationsKeepTheirPlaceholders() {
        phrases.forEach((english, chinese) -> assertEquals(placeholders(english), placeholders(chinese), english));
        messages.forEach((english, chinese) -> assertEquals(placeholders(english), placeholders(chinese), english));
    }

    @Test
    void filesAgreeOnATextThatTheyShare() {
        var seen = new HashMap<String, String>();
        var disputed = new TreeSet<String>();
        for (String file : TranslationCatalogue.WINDOW_FILES) {
            read(List.of(file)).forEach((english, chinese) -> {
                if (!seen.computeIfAbsent(english, first -> chinese).equals(chinese)) {
                    disputed.add(english);
                }
            });
        }

        assertEquals(Set.of(), disputed, "Use one translation, or tell the meanings apart with trAs");
    }

    private static Map<String, String> read(List<String> files) {
        return TranslationCatalogue.read(Language.SIMPLIFIED_CHINESE, files).translations();
    }

    private static List<String> sources(String... modules) throws IOException {
        var sources = new ArrayList<String>();
        for (String module : modules) {
            try (Stream<Path> files = Files.walk(Path.of("..", module, "src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    sources.add(Files.readString(file));
                }
            }
        }
        return sources;
    }

    /** The value of string literals that are joined by plus signs. */
    private static String text(String literals) {
        return Pattern.compile(LITERAL)
                .matcher(literals)
                .results()
                .map(MatchResult::group)
                .map(literal -> literal.substring(1, literal.length() - 1).translateEscapes())
                .collect(Collectors.joining());
    }

    private static Set<String> without(Set<String> all, Set<String> some) {
        var rest = new TreeSet<>(all);
        rest.removeAll(some);
        return rest;
    }

    /** Each argument's number and format. */
    private static Set<String> placeholders(String template) {
        var found = new TreeSet<String>();
        int next = 1;
        for (Matcher match = PLACEHOLDER.matcher(template); match.find(); ) {
            String number = match.group(1) == null && match.group(2) != null ? String.valueOf(next++) : match.group(1);
            found.add(match.group(2) == null ? "%%" : number + "$" + match.group(2));
        }
        return found;
    }
}
