package dev.ninegrid.client.command;

import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Parses a line typed into the chat panel or the console. {@link ChatCommandParser} handles the chat's commands. */
final class SlashCommandParser {
    /** Reaches a built-in command whose name the game has taken. No game's command can have a colon. */
    private static final Pattern BUILT_IN_PREFIX = Pattern.compile("^/ninegrid:(?=\\p{L})", Pattern.CASE_INSENSITIVE);

    private SlashCommandParser() {}

    static TypedLine parse(String typed, GameInfo game) {
        List<String> parts = List.of(UntrustedText.clean(typed).split("\\h+", 2));
        String command = parts.get(0).toLowerCase(Locale.ROOT);
        return command.startsWith("/") && game.commands().containsKey(command.substring(1))
                ? new TypedLine.GameCommand(command.substring(1), parts.size() == 1 ? "" : parts.get(1))
                : parse(typed);
    }

    static TypedLine parse(String typed) {
        String line = BUILT_IN_PREFIX.matcher(UntrustedText.clean(typed)).replaceFirst("/");
        if (line.isEmpty()) {
            return new TypedLine.Blank();
        }
        if (!line.startsWith("/")) {
            return new TypedLine.Say(line);
        }
        if (line.startsWith("//")) {
            return new TypedLine.Say(line.substring(1));
        }
        List<String> words = Pattern.compile("\\h+").splitAsStream(line).toList();
        List<String> arguments = words.subList(1, words.size());
        String rest = String.join(" ", arguments);
        String choice = rest.toLowerCase(Locale.ROOT);
        return switch (words.get(0).toLowerCase(Locale.ROOT)) {
            case "/goto" ->
                areNumbers(arguments, 2)
                        ? new TypedLine.Goto(Position.ofTiles(
                                Double.parseDouble(arguments.get(0)), Double.parseDouble(arguments.get(1))))
                        : new TypedLine.Invalid(
                                UserMessage.of("/goto takes two numbers, in tiles, such as /goto 20.5 14."));
            case "/wait" ->
                areNumbers(arguments, 1) && !arguments.get(0).startsWith("-")
                        ? new TypedLine.Wait(Duration.ofMillis(Math.round(Double.parseDouble(arguments.get(0)) * 1000)))
                        : new TypedLine.Invalid(UserMessage.of("/wait takes a number of seconds, such as /wait 1.5."));
            case "/steer" ->
                areNumbers(arguments, 1)
                        ? new TypedLine.Steer(degrees(arguments.get(0)))
                        : new TypedLine.Invalid(UserMessage.of(
                                "/steer takes degrees clockwise from east, such as /steer 90 for south."));
            case "/stop" -> new TypedLine.Stop();
            case "/run" ->
                switch (choice) {
                    case "", "on" -> new TypedLine.Run(true);
                    case "off" -> new TypedLine.Run(false);
                    default -> new TypedLine.Invalid(UserMessage.of("/run takes on or off."));
                };
            case "/face" ->
                areNumbers(arguments, 1)
                        ? new TypedLine.Face(degrees(arguments.get(0)))
                        : new TypedLine.Invalid(UserMessage.of(
                                "/face takes degrees clockwise from east, such as /face 270 for north."));
            case "/knock" ->
                areNumbers(arguments, 2)
                        ? new TypedLine.Knock(
                                degrees(arguments.get(0)),
                                Position.ofTiles(Double.parseDouble(arguments.get(1)), 0)
                                        .x())
                        : new TypedLine.Invalid(
                                UserMessage.of("/knock takes degrees and tiles, such as /knock 180 3."));
            case "/sync" ->
                switch (choice) {
                    case "frames" -> new TypedLine.Sync(SyncMode.FRAMES);
                    case "state" -> new TypedLine.Sync(SyncMode.STATE);
                    default -> new TypedLine.Invalid(UserMessage.of("/sync takes frames or state."));
                };
            case "/kick" ->
                rest.isEmpty()
                        ? new TypedLine.Invalid(UserMessage.of("/kick takes a player's name."))
                        : new TypedLine.Kick(ChatCommandParser.unquoted(rest));
            case "/ban" ->
                rest.isEmpty()
                        ? new TypedLine.Invalid(UserMessage.of("/ban takes a player's name."))
                        : new TypedLine.Ban(ChatCommandParser.unquoted(rest));
            case "/password" ->
                rest.isEmpty()
                        ? new TypedLine.ChangePassword()
                        : new TypedLine.Invalid(UserMessage.of(
                                "Type /password alone. It asks for the passwords without showing them."));
            case "/register" ->
                rest.isEmpty()
                        ? new TypedLine.Register()
                        : new TypedLine.Invalid(
                                UserMessage.of("Type /register alone. It asks for a password without showing it."));
            case "/do" -> act(arguments);
            case "/use" ->
                act(arguments) instanceof TypedLine.Act aimed
                        ? new TypedLine.Use(aimed.action(), aimed.unit(), aimed.point())
                        : new TypedLine.Invalid(
                                UserMessage.of("/use takes an item, and then a unit's number or X Y if it needs one."));
            case "/choose" ->
                rest.isEmpty()
                        ? new TypedLine.Invalid(UserMessage.of(
                                "/choose takes an option's name or number, and then any text for the dialog's field."))
                        : new TypedLine.Choose(
                                line.substring(words.get(0).length()).strip());
            case "/close" -> new TypedLine.Close();
            case "/buy", "/sell", "/deposit", "/withdraw", "/offer", "/confirm", "/trade", "/decline" ->
                TradingCommand.parse(words.get(0), rest);
            case "/who" -> new TypedLine.Who();
            case "/help", "/?" -> new TypedLine.Help();
            default ->
                ChatCommandParser.parse(
                        words.get(0), line.substring(words.get(0).length()).strip());
        };
    }

    private static TypedLine act(List<String> words) {
        List<String> aim = words.stream().skip(1).toList();
        boolean atUnit = aim.size() == 1 && aim.get(0).matches("[0-9]{1,9}");
        if (words.isEmpty() || !(aim.isEmpty() || atUnit || areNumbers(aim, 2))) {
            return new TypedLine.Invalid(UserMessage.of(
                    "/do takes an action, and then a unit's number or X Y if it needs one. /help lists the actions."));
        }
        return new TypedLine.Act(
                words.get(0).toLowerCase(Locale.ROOT),
                atUnit ? OptionalInt.of(Integer.parseInt(aim.get(0))) : OptionalInt.empty(),
                aim.size() == 2
                        ? Optional.of(Position.ofTiles(Double.parseDouble(aim.get(0)), Double.parseDouble(aim.get(1))))
                        : Optional.empty());
    }

    private static int degrees(String number) {
        return Facing.normalize((int) Math.round(Double.parseDouble(number)));
    }

    private static boolean areNumbers(List<String> words, int count) {
        return words.size() == count
                && words.stream().allMatch(word -> word.matches("[-+]?([0-9]{1,9}(\\.[0-9]*)?|\\.[0-9]+)"));
    }
}
