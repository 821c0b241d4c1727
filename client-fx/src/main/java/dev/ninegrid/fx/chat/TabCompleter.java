package dev.ninegrid.fx.chat;

import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.text.UntrustedText;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Completes a command or a player's name. Repeated calls cycle through the matches. */
final class TabCompleter {
    /** The commands in which text follows the name, so that a name with spaces needs quotes. */
    private static final Pattern BEFORE_QUOTED_NAME = Pattern.compile("(?i)/(w|whisper|tell|msg|mute) +");

    private static final Pattern WORD_START = Pattern.compile("(?<=^|[ @\"])[^ ]");

    private final Supplier<Stream<String>> names;
    private final Supplier<Stream<String>> gameCommands;
    private List<String> offers = List.of();

    /** The names are supplied with the most likely first. */
    TabCompleter(Supplier<Stream<String>> names, Supplier<Stream<String>> gameCommands) {
        this.gameCommands = gameCommands;
        this.names = names;
    }

    /** Takes the text before the caret, and returns its replacement. */
    String next(String typed, int step) {
        int offered = offers.indexOf(typed);
        if (offered < 0) {
            offers = offersFor(typed);
        }
        return offers.isEmpty() ? typed : offers.get(offered < 0 ? 0 : Math.floorMod(offered + step, offers.size()));
    }

    private List<String> offersFor(String typed) {
        if (typed.matches("/[^ ]*")) {
            // A game may have a command with a built-in one's name.
            return Stream.concat(
                            TypedLine.COMMANDS.stream(),
                            Stream.concat(Stream.of("register"), gameCommands.get())
                                    .map(name -> "/" + name))
                    .distinct()
                    .filter(command -> command.startsWith(typed.toLowerCase(Locale.ROOT)))
                    .map(command -> command + " ")
                    .toList();
        }
        List<String> known = names.get().distinct().toList();
        int earliest = Math.max(0, typed.length() - 4 * UntrustedText.MAX_NAME_LENGTH);
        // The longest prefix that matches any name wins, because names may contain spaces.
        return IntStream.concat(
                        WORD_START
                                .matcher(typed)
                                .region(earliest, typed.length())
                                .results()
                                .mapToInt(MatchResult::start),
                        typed.isEmpty() || typed.endsWith(" ") || typed.endsWith("@")
                                ? IntStream.of(typed.length())
                                : IntStream.empty())
                .mapToObj(start -> {
                    String begun = UntrustedText.nameKey(typed.substring(start))
                            + (start < typed.length() && typed.endsWith(" ") ? " " : "");
                    return known.stream()
                            .filter(name -> UntrustedText.nameKey(name).startsWith(begun))
                            .map(name -> joined(typed.substring(0, start), name))
                            .toList();
                })
                .filter(fitting -> !fitting.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static String joined(String before, String name) {
        String bare = before.endsWith("\"") ? before.substring(0, before.length() - 1) : before;
        return BEFORE_QUOTED_NAME.matcher(bare).matches() ? bare + TypedLine.quote(name) + " " : before + name + " ";
    }
}
