package dev.ninegrid.client;

import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Protocol;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the chat's slash commands. */
final class ChatSyntax {
    private static final int USUAL_MUTE_MINUTES = 60;

    /** Keyboards that make curly quotes are served too. A straight one inside a name is typed twice. */
    private static final Pattern QUOTED =
            Pattern.compile("(?:\"((?:[^\"]++|\"\")++)\"|\u201C([^\u201D]++)\u201D)(?:\\h+|$)");

    private static final Pattern WORD = Pattern.compile("(\\H*)\\h*");
    private static final Pattern NAME_AND_NUMBER = Pattern.compile("(.*\\H)\\h+([0-9]+)");

    private ChatSyntax() {}

    /** The first word, or what stands in quotes, and all that follows. */
    private record Split(String first, String rest, boolean quoted) {
        static Split of(String text) {
            Matcher quoted = QUOTED.matcher(text);
            if (quoted.lookingAt()) {
                String name = quoted.group(1) != null ? quoted.group(1).replace("\"\"", "\"") : quoted.group(2);
                return new Split(name, text.substring(quoted.end()), true);
            }
            MatchResult word = WORD.matcher(text).results().findFirst().orElseThrow();
            return new Split(word.group(1), text.substring(word.end()), false);
        }
    }

    static TypedLine parse(String command, String rest) {
        if (command.startsWith("/" + Channels.ROOM) && command.length() > 2) {
            return say(command.substring(1), rest);
        }
        return switch (command.toLowerCase(Locale.ROOT)) {
            case "/s", "/say" -> say(Channels.NEARBY, rest);
            case "/m", "/map" -> say(Channels.MAP, rest);
            case "/world" -> say(Channels.WORLD, rest);
            case "/p" -> say(Channels.PARTY, rest);
            case "/g" -> say(Channels.GUILD, rest);
            case "/w", "/whisper", "/tell", "/msg" -> whisper(Split.of(rest));
            case "/r", "/reply" ->
                rest.isEmpty()
                        ? new TypedLine.Mistake("/r takes what to whisper back.")
                        : new TypedLine.Chat(new ChatCommand.Reply(rest));
            case "/party" -> manage(ChatCommand.Circle.PARTY, Split.of(rest));
            case "/guild" -> manage(ChatCommand.Circle.GUILD, Split.of(rest));
            case "/room" -> manage(ChatCommand.Circle.ROOM, Split.of(rest));
            case "/ignore" ->
                new TypedLine.Chat(
                        rest.isEmpty() ? new ChatCommand.ListIgnored() : new ChatCommand.Ignore(unquoted(rest), true));
            case "/unignore" -> withName("/unignore", rest, name -> new ChatCommand.Ignore(name, false));
            case "/mute" -> mute(rest);
            case "/unmute" -> withName("/unmute", rest, name -> new ChatCommand.Mute(name, 0));
            case "/items" -> new TypedLine.Chat(new ChatCommand.ListItems());
            default ->
                new TypedLine.Mistake("There is no command " + PlayerText.excerpt(command)
                        + ". /help lists them, and // starts a line with a slash.");
        };
    }

    private static TypedLine say(String channel, String text) {
        return text.isEmpty() ? new TypedLine.Choose(channel) : new TypedLine.Chat(new ChatCommand.Say(channel, text));
    }

    private static TypedLine whisper(Split typed) {
        return typed.rest().isEmpty()
                ? new TypedLine.Mistake(
                        "/w takes a name and a message, such as /w Bo hello. Put a name with spaces in quotes.")
                : new TypedLine.Chat(new ChatCommand.Whisper(typed.first(), typed.rest(), !typed.quoted()));
    }

    private static TypedLine withName(String command, String typed, Function<String, ChatCommand> meaning) {
        return typed.isEmpty()
                ? new TypedLine.Mistake(command + " takes a player's name.")
                : new TypedLine.Chat(meaning.apply(unquoted(typed)));
    }

    private static TypedLine mute(String typed) {
        Matcher timed = NAME_AND_NUMBER.matcher(typed);
        if (!timed.matches()) {
            return withName("/mute", typed, name -> new ChatCommand.Mute(name, USUAL_MUTE_MINUTES));
        }
        double minutes = Double.parseDouble(timed.group(2));
        return minutes < 1 || minutes > Protocol.MAX_MUTE_MINUTES
                ? new TypedLine.Mistake("/mute takes 1 to " + Protocol.MAX_MUTE_MINUTES
                        + " minutes. Put a name that ends in a number in quotes.")
                : new TypedLine.Chat(new ChatCommand.Mute(
                        unquoted(timed.group(1)),
                        (int) minutes,
                        !Split.of(typed).quoted()));
    }

    private static TypedLine manage(ChatCommand.Circle circle, Split typed) {
        String command = "/" + circle.name().toLowerCase(Locale.ROOT);
        ChatCommand.Verb verb = Stream.of(ChatCommand.Verb.values())
                .filter(known -> known.name().equalsIgnoreCase(typed.first().isEmpty() ? "list" : typed.first()))
                .findAny()
                .orElse(null);
        if (verb == null) {
            return new TypedLine.Mistake(
                    command + " takes create, invite, join, leave, kick or list. To speak there, use "
                            + (circle == ChatCommand.Circle.ROOM ? "/#ROOM" : command.substring(0, 2)) + ".");
        }
        boolean takesPlayer = verb == ChatCommand.Verb.INVITE || verb == ChatCommand.Verb.KICK;
        boolean isRoom = circle == ChatCommand.Circle.ROOM;
        Split room = Split.of(typed.rest());
        String name = !takesPlayer ? unquoted(typed.rest()) : isRoom ? room.first() : "";
        String player = !takesPlayer ? "" : unquoted(isRoom ? room.rest() : typed.rest());
        boolean needsName = isRoom
                ? verb != ChatCommand.Verb.LIST
                : circle == ChatCommand.Circle.GUILD && verb == ChatCommand.Verb.CREATE;
        if ((needsName && name.isEmpty()) || (takesPlayer && player.isEmpty())) {
            return new TypedLine.Mistake("Something is missing. Type %s %s%s%s."
                    .formatted(
                            command,
                            verb.name().toLowerCase(Locale.ROOT),
                            needsName ? " " + circle : "",
                            takesPlayer ? " NAME" : ""));
        }
        return new TypedLine.Chat(new ChatCommand.Manage(circle, verb, name, player));
    }

    /** A name that ends the line needs no quotes, but may have them. */
    static String unquoted(String typed) {
        Split split = Split.of(typed);
        return split.quoted() && split.rest().isEmpty() ? split.first() : typed;
    }

    static String quote(String name) {
        return name.matches("[^\\h\"\u201C]+") ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
