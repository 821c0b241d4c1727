package dev.ninegrid.simulation.explore;

import dev.ninegrid.api.Player;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.TradingData;
import dev.ninegrid.simulation.world.SimulatedWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes up what players type after a slash command or into a dialog: ordinary values, and those at the edges. */
final class TextGenerator {
    private static final double CHANCE_OF_EDGE = 0.4;
    private static final int MAX_HINTED_TOKENS = 4;

    /** A placeholder in a help text, such as {@code NAME}, {@code <amount>} or {@code [item]}. */
    private static final Pattern PLACEHOLDER = Pattern.compile("<[^<>]+>|\\[[^\\[\\]]+]|\\b[A-Z][A-Z_]*\\b");

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");
    private static final Pattern NAMES_PLAYER = Pattern.compile("name|player|who|friend|target|user|recipient");
    private static final Pattern NAMES_NUMBER =
            Pattern.compile("amount|count|number|how m|price|quantity|sum|bet|bid|level|gold|coin|^\\W*[nxy]\\W*$");

    private static final List<Integer> ORDINARY_NUMBERS = List.of(1, 1, 2, 3, 5, 10, 50, 100);
    private static final List<Long> EDGE_NUMBERS = List.of(
            0L,
            0L,
            -1L,
            -1L,
            -5L,
            -1_000L,
            1_000_000L,
            (long) TradingData.MAX_AMOUNT,
            (long) Integer.MAX_VALUE,
            (long) Integer.MIN_VALUE,
            Integer.MAX_VALUE + 1L);
    private static final List<String> ODD_TEXTS =
            List.of("x", "1.5", "-", "%s", "a  b", "'\"\\", "<b>", "null", "NaN", "你好", "😀", "w".repeat(200));

    /** The forms that most commands have. */
    private static final List<List<Token>> COMMON_FORMS = List.of(
            List.of(),
            List.of(Token.NUMBER),
            List.of(Token.PLAYER),
            List.of(Token.ITEM),
            List.of(Token.WORD),
            List.of(Token.ODD),
            List.of(Token.PLAYER, Token.NUMBER),
            List.of(Token.ITEM, Token.NUMBER));

    private static final List<List<Token>> RARER_FORMS = List.of(
            List.of(Token.GAME_NAME),
            List.of(Token.NUMBER, Token.PLAYER),
            List.of(Token.NUMBER, Token.ITEM),
            List.of(Token.NUMBER, Token.NUMBER),
            List.of(Token.PLAYER, Token.ITEM),
            List.of(Token.PLAYER, Token.WORD),
            List.of(Token.WORD, Token.NUMBER),
            List.of(Token.WORD, Token.PLAYER),
            List.of(Token.WORD, Token.ITEM),
            List.of(Token.PLAYER, Token.ITEM, Token.NUMBER),
            List.of(Token.PLAYER, Token.NUMBER, Token.ITEM));

    private final SimulatedWorld world;
    private final Roster roster;
    private final SeededRandom random;

    private enum Token {
        NUMBER,
        PLAYER,
        ITEM,
        /** A word of the help text or the dialog, which may be a subcommand or a password. */
        WORD,
        /** A map or a kind of unit. */
        GAME_NAME,
        ODD
    }

    /** @param form names the sorts of its words, so that a run can learn which forms a handler accepts */
    record Text(String value, String form, double weight) {}

    TextGenerator(SimulatedWorld world, Roster roster, SeededRandom random) {
        this.world = world;
        this.roster = roster;
        this.random = random;
    }

    /**
     * One text of each form.
     *
     * @param hint the command's help, or the text field's label
     * @param context further text whose words may be typed
     */
    List<Text> textsFor(Player player, String hint, String context) {
        List<String> words = WORD.matcher(hint + " " + context)
                .results()
                .map(MatchResult::group)
                .toList();
        var texts = new ArrayList<Text>();
        COMMON_FORMS.forEach(form -> texts.add(fill(form, 0.4, player, words)));
        RARER_FORMS.forEach(form -> texts.add(fill(form, 0.1, player, words)));
        List<Token> hinted = formIn(hint);
        if (!hinted.isEmpty()) {
            texts.add(fill(hinted, 3, player, words));
        }
        return texts;
    }

    private static List<Token> formIn(String hint) {
        List<Token> form = PLACEHOLDER
                .matcher(hint)
                .results()
                .map(placeholder -> tokenFor(placeholder.group()).orElse(Token.WORD))
                .limit(MAX_HINTED_TOKENS)
                .toList();
        return form.isEmpty() ? tokenFor(hint).stream().toList() : form;
    }

    private static Optional<Token> tokenFor(String placeholder) {
        String name = placeholder.toLowerCase(Locale.ROOT);
        if (NAMES_NUMBER.matcher(name).find()) {
            return Optional.of(Token.NUMBER);
        }
        if (name.contains("item")) {
            return Optional.of(Token.ITEM);
        }
        return NAMES_PLAYER.matcher(name).find() ? Optional.of(Token.PLAYER) : Optional.empty();
    }

    private Text fill(List<Token> form, double weight, Player player, List<String> words) {
        String value = form.stream().map(token -> valueOf(token, player, words)).collect(Collectors.joining(" "));
        return new Text(value, form.toString(), weight);
    }

    private String valueOf(Token token, Player player, List<String> words) {
        GameData data = world.data();
        return switch (token) {
            case NUMBER -> String.valueOf(number(player));
            case PLAYER -> playerName();
            case ITEM ->
                pickOrOdd((player.items().isEmpty() || random.chance(0.25) ? data.items() : player.items())
                        .keySet().stream());
            case WORD -> pickOrOdd(words.stream());
            case GAME_NAME ->
                pickOrOdd(Stream.concat(
                        world.game().gameVersion().maps().keySet().stream(), data.kinds().keySet().stream()));
            case ODD -> random.pick(ODD_TEXTS);
        };
    }

    private String pickOrOdd(Stream<String> choices) {
        List<String> sorted = choices.sorted().toList();
        return random.pick(sorted.isEmpty() ? ODD_TEXTS : sorted);
    }

    /** Any of the run's players, so also the typist and those who have left. */
    private String playerName() {
        String name = random.pick(roster.names());
        return random.chance(0.15) ? random.pick(List.of("Nobody", name.toLowerCase(Locale.ROOT))) : name;
    }

    private long number(Player player) {
        if (random.chance(CHANCE_OF_EDGE)) {
            return random.pick(EDGE_NUMBERS);
        }
        if (random.chance(0.3)) {
            // All that the player has of something, or one more.
            List<Integer> owned = Stream.concat(
                            player.items().values().stream(),
                            PlayerSnapshot.valuesOf(player, world.game().gameVersion()).values().stream())
                    .flatMap(value -> value instanceof Integer count && count > 0 ? Stream.of(count) : Stream.empty())
                    .sorted()
                    .toList();
            if (!owned.isEmpty()) {
                return (long) random.pick(owned) + random.between(0, 1);
            }
        }
        return random.pick(ORDINARY_NUMBERS);
    }
}
