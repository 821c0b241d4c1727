package dev.ninegrid.client;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** What a line typed into the chat panel or the console asks for. */
public sealed interface TypedLine {
    /** A line for each topic. */
    String HELP = """
        Speak: /s nearby, /m map, /world, /p party, /g guild, /#ROOM, /w NAME whispers, /r replies. // starts a line with a slash.
        Link: [here], [place:X,Y] and [item:NAME]. /items lists what you own.
        /party invite NAME, join, leave, kick NAME. Alone, it lists the members.
        /guild create GUILD, and the same.
        /room create ROOM, join ROOM, leave ROOM, invite ROOM NAME, kick ROOM NAME, list ROOM.
        /ignore NAME and /unignore NAME. /password changes your password.
        Moderators: /mute NAME [MINUTES], /unmute NAME, /kick NAME, /ban NAME.
        Move: /goto X Y, /steer DEGREES until /stop, /run on|off, /face DEGREES, /knock DEGREES TILES. Degrees go clockwise from east.
        /who lists the players in view, /sync frames|state switches the mode, and /wait SECONDS pauses a script.""";

    /** For completion. */
    List<String> COMMANDS = List.of(
            "/ban",
            "/do",
            "/face",
            "/goto",
            "/guild",
            "/help",
            "/ignore",
            "/items",
            "/kick",
            "/knock",
            "/map",
            "/mute",
            "/party",
            "/password",
            "/reply",
            "/room",
            "/run",
            "/say",
            "/steer",
            "/stop",
            "/sync",
            "/unignore",
            "/unmute",
            "/whisper",
            "/who",
            "/world");

    record Blank() implements TypedLine {}

    /** A plain line, for whichever channel the player is speaking in. */
    record Say(String text) implements TypedLine {}

    record Chat(ChatCommand command) implements TypedLine {}

    /** A channel's command with nothing after it, which asks to speak there from now on. */
    record Choose(String channel) implements TypedLine {}

    record Goto(Position goal) implements TypedLine {}

    record Steer(int heading) implements TypedLine {}

    record Stop() implements TypedLine {}

    record Run(boolean on) implements TypedLine {}

    record Face(int facing) implements TypedLine {}

    record Knock(int heading, int distance) implements TypedLine {}

    record Sync(SyncMode mode) implements TypedLine {}

    record Kick(String name) implements TypedLine {}

    record Ban(String name) implements TypedLine {}

    /** The passwords are asked for apart, so that they stay out of scripts and histories. */
    record ChangePassword() implements TypedLine {}

    /** One of the game's actions, aimed at a unit, at a point or at neither. */
    record Act(String action, OptionalInt unit, Optional<Position> point) implements TypedLine {
        public CompletableFuture<Void> sendBy(GameClient client) {
            return unit.isPresent()
                    ? client.act(action, unit.getAsInt())
                    : point.map(aim -> client.act(action, aim)).orElseGet(() -> client.act(action));
        }
    }

    record GameCommand(String name, String arguments) implements TypedLine {}

    record Who() implements TypedLine {}

    record Wait(Duration duration) implements TypedLine {}

    record Help() implements TypedLine {}

    /** A line that asks for nothing known. The message says what to type instead. */
    record Mistake(String message) implements TypedLine {}

    /** Reads a line as {@link #parse(String)} does, and knows the game's own commands too. */
    static TypedLine parse(String typed, GameInfo game) {
        List<String> parts = List.of(PlayerText.clean(typed).split("\\h+", 2));
        String command = parts.get(0).toLowerCase(Locale.ROOT);
        return command.startsWith("/") && game.commands().containsKey(command.substring(1))
                ? new GameCommand(command.substring(1), parts.size() == 1 ? "" : parts.get(1))
                : parse(typed);
    }

    static TypedLine parse(String typed) {
        String line = PlayerText.clean(typed);
        if (line.isEmpty()) {
            return new Blank();
        }
        if (!line.startsWith("/")) {
            return new Say(line);
        }
        if (line.startsWith("//")) {
            return new Say(line.substring(1));
        }
        List<String> words = Pattern.compile("\\h+").splitAsStream(line).toList();
        List<String> arguments = words.subList(1, words.size());
        String rest = String.join(" ", arguments);
        String choice = rest.toLowerCase(Locale.ROOT);
        return switch (words.get(0).toLowerCase(Locale.ROOT)) {
            case "/goto" ->
                areNumbers(arguments, 2)
                        ? new Goto(Position.ofTiles(
                                Double.parseDouble(arguments.get(0)), Double.parseDouble(arguments.get(1))))
                        : new Mistake("/goto takes two numbers, in tiles, such as /goto 20.5 14.");
            case "/wait" ->
                areNumbers(arguments, 1) && !arguments.get(0).startsWith("-")
                        ? new Wait(Duration.ofMillis(Math.round(Double.parseDouble(arguments.get(0)) * 1000)))
                        : new Mistake("/wait takes a number of seconds, such as /wait 1.5.");
            case "/steer" ->
                areNumbers(arguments, 1)
                        ? new Steer(degrees(arguments.get(0)))
                        : new Mistake("/steer takes degrees clockwise from east, such as /steer 90 for south.");
            case "/stop" -> new Stop();
            case "/run" ->
                switch (choice) {
                    case "", "on" -> new Run(true);
                    case "off" -> new Run(false);
                    default -> new Mistake("/run takes on or off.");
                };
            case "/face" ->
                areNumbers(arguments, 1)
                        ? new Face(degrees(arguments.get(0)))
                        : new Mistake("/face takes degrees clockwise from east, such as /face 270 for north.");
            case "/knock" ->
                areNumbers(arguments, 2)
                        ? new Knock(
                                degrees(arguments.get(0)),
                                Position.ofTiles(Double.parseDouble(arguments.get(1)), 0)
                                        .x())
                        : new Mistake("/knock takes degrees and tiles, such as /knock 180 3.");
            case "/sync" ->
                switch (choice) {
                    case "frames" -> new Sync(SyncMode.FRAMES);
                    case "state" -> new Sync(SyncMode.STATE);
                    default -> new Mistake("/sync takes frames or state.");
                };
            case "/kick" ->
                rest.isEmpty() ? new Mistake("/kick takes a player's name.") : new Kick(ChatSyntax.unquoted(rest));
            case "/ban" ->
                rest.isEmpty() ? new Mistake("/ban takes a player's name.") : new Ban(ChatSyntax.unquoted(rest));
            case "/password" ->
                rest.isEmpty()
                        ? new ChangePassword()
                        : new Mistake("Type /password alone. It asks for the passwords without showing them.");
            case "/do" -> act(arguments);
            case "/who" -> new Who();
            case "/help", "/?" -> new Help();
            default ->
                ChatSyntax.parse(
                        words.get(0), line.substring(words.get(0).length()).strip());
        };
    }

    /** A name as it must be typed where more may follow it: in quotes, unless it is one plain word. */
    static String quote(String name) {
        return ChatSyntax.quote(name);
    }

    private static TypedLine act(List<String> words) {
        List<String> aim = words.stream().skip(1).toList();
        boolean atUnit = aim.size() == 1 && aim.get(0).matches("[0-9]{1,9}");
        if (words.isEmpty() || !(aim.isEmpty() || atUnit || areNumbers(aim, 2))) {
            return new Mistake(
                    "/do takes an action, and then a unit's number or X Y if it needs one. /help lists the actions.");
        }
        return new Act(
                words.get(0).toLowerCase(Locale.ROOT),
                atUnit ? OptionalInt.of(Integer.parseInt(aim.get(0))) : OptionalInt.empty(),
                aim.size() == 2
                        ? Optional.of(Position.ofTiles(Double.parseDouble(aim.get(0)), Double.parseDouble(aim.get(1))))
                        : Optional.empty());
    }

    private static int degrees(String number) {
        return Facing.normal((int) Math.round(Double.parseDouble(number)));
    }

    private static boolean areNumbers(List<String> words, int count) {
        return words.size() == count
                && words.stream().allMatch(word -> word.matches("[-+]?([0-9]{1,9}(\\.[0-9]*)?|\\.[0-9]+)"));
    }
}
