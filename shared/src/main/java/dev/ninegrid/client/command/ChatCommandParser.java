package dev.ninegrid.client.command;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses the chat's slash commands. */
final class ChatCommandParser {
    private static final int DEFAULT_MUTE_MINUTES = 60;

    /** A quoted name, in straight or curly quotes. A straight quote inside a name is doubled. */
    private static final Pattern QUOTED =
            Pattern.compile("(?:\"((?:[^\"]++|\"\")++)\"|\u201C([^\u201D]++)\u201D)(?:\\h+|$)");

    private static final Pattern WORD = Pattern.compile("(\\H*)\\h*");
    private static final Pattern NAME_AND_NUMBER = Pattern.compile("(.*\\H)\\h+([0-9]+)");

    private ChatCommandParser() {}

    /** The first word or quoted name of a text, and the rest of it. */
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
        if (command.startsWith("/" + ChannelNames.ROOM) && command.length() > 2) {
            return say(command.substring(1), rest);
        }
        return switch (command.toLowerCase(Locale.ROOT)) {
            case "/s", "/say" -> say(ChannelNames.NEARBY, rest);
            case "/m", "/map" -> say(ChannelNames.MAP, rest);
            case "/world" -> say(ChannelNames.WORLD, rest);
            case "/p" -> say(ChannelNames.PARTY, rest);
            case "/g" -> say(ChannelNames.GUILD, rest);
            case "/w", "/whisper", "/tell", "/msg" -> whisper(Split.of(rest));
            case "/r", "/reply" ->
                rest.isEmpty()
                        ? new TypedLine.Invalid(UserMessage.of("/r takes what to whisper back."))
                        : new TypedLine.Chat(new ChatCommand.Reply(rest));
            case "/party" -> manage(ChatCommand.GroupKind.PARTY, Split.of(rest));
            case "/guild" -> manage(ChatCommand.GroupKind.GUILD, Split.of(rest));
            case "/room" -> manage(ChatCommand.GroupKind.ROOM, Split.of(rest));
            case "/ignore" ->
                new TypedLine.Chat(
                        rest.isEmpty() ? new ChatCommand.ListIgnored() : new ChatCommand.Ignore(unquoted(rest), true));
            case "/unignore" -> withName("/unignore", rest, name -> new ChatCommand.Ignore(name, false));
            case "/mute" -> mute(rest);
            case "/unmute" -> withName("/unmute", rest, name -> new ChatCommand.Mute(name, 0));
            case "/items" -> new TypedLine.Chat(new ChatCommand.ListItems());
            default ->
                new TypedLine.Invalid(UserMessage.of(
                        "There is no command %s. /help lists them, and // starts a line with a slash.",
                        UntrustedText.excerpt(command)));
        };
    }

    private static TypedLine say(String channel, String text) {
        return text.isEmpty()
                ? new TypedLine.SelectChannel(channel)
                : new TypedLine.Chat(new ChatCommand.Say(channel, text));
    }

    private static TypedLine whisper(Split typed) {
        return typed.rest().isEmpty()
                ? new TypedLine.Invalid(UserMessage.of(
                        "/w takes a name and a message, such as /w Bo hello. Put a name with spaces in quotes."))
                : new TypedLine.Chat(new ChatCommand.Whisper(typed.first(), typed.rest(), !typed.quoted()));
    }

    private static TypedLine withName(String command, String typed, Function<String, ChatCommand> toCommand) {
        return typed.isEmpty()
                ? new TypedLine.Invalid(UserMessage.of("%s takes a player's name.", command))
                : new TypedLine.Chat(toCommand.apply(unquoted(typed)));
    }

    private static TypedLine mute(String typed) {
        Matcher timed = NAME_AND_NUMBER.matcher(typed);
        if (!timed.matches()) {
            return withName("/mute", typed, name -> new ChatCommand.Mute(name, DEFAULT_MUTE_MINUTES));
        }
        double minutes = Double.parseDouble(timed.group(2));
        return minutes < 1 || minutes > Protocol.MAX_MUTE_MINUTES
                ? new TypedLine.Invalid(UserMessage.of(
                        "/mute takes 1 to %s minutes. Put a name that ends in a number in quotes.",
                        Protocol.MAX_MUTE_MINUTES))
                : new TypedLine.Chat(new ChatCommand.Mute(
                        unquoted(timed.group(1)),
                        (int) minutes,
                        !Split.of(typed).quoted()));
    }

    private static TypedLine manage(ChatCommand.GroupKind groupKind, Split typed) {
        String command = "/" + groupKind.name().toLowerCase(Locale.ROOT);
        ChatCommand.GroupAction verb = Stream.of(ChatCommand.GroupAction.values())
                .filter(known -> known.name().equalsIgnoreCase(typed.first().isEmpty() ? "list" : typed.first()))
                .findAny()
                .orElse(null);
        if (verb == null) {
            return new TypedLine.Invalid(UserMessage.of(
                    "%s takes create, invite, join, leave, kick or list. To speak there, use %s.",
                    command, groupKind == ChatCommand.GroupKind.ROOM ? "/#ROOM" : command.substring(0, 2)));
        }
        boolean takesPlayer = verb == ChatCommand.GroupAction.INVITE || verb == ChatCommand.GroupAction.KICK;
        boolean isRoom = groupKind == ChatCommand.GroupKind.ROOM;
        Split room = Split.of(typed.rest());
        String name = !takesPlayer ? unquoted(typed.rest()) : isRoom ? room.first() : "";
        String player = !takesPlayer ? "" : unquoted(isRoom ? room.rest() : typed.rest());
        boolean needsName = isRoom
                ? verb != ChatCommand.GroupAction.LIST
                : groupKind == ChatCommand.GroupKind.GUILD && verb == ChatCommand.GroupAction.CREATE;
        if ((needsName && name.isEmpty()) || (takesPlayer && player.isEmpty())) {
            return new TypedLine.Invalid(UserMessage.of(
                    "Something is missing. Type %s %s%s%s.",
                    command,
                    verb.name().toLowerCase(Locale.ROOT),
                    needsName ? " " + groupKind : "",
                    takesPlayer ? " NAME" : ""));
        }
        return new TypedLine.Chat(new ChatCommand.ManageGroup(groupKind, verb, name, player));
    }

    /** Removes the quotes from a name at the end of a line, where they are optional. */
    static String unquoted(String typed) {
        Split split = Split.of(typed);
        return split.quoted() && split.rest().isEmpty() ? split.first() : typed;
    }

    static String quote(String name) {
        return name.matches("[^\\h\"\u201C]+") ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
