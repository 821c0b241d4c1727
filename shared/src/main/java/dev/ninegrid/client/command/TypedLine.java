package dev.ninegrid.client.command;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.GameInfo;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** A parsed line from the chat panel or the console. */
public sealed interface TypedLine {
    /** The help text, with one line for each topic. */
    String HELP = """
        Speak: /s nearby, /m map, /world, /p party, /g guild, /#ROOM, /w NAME whispers, /r replies. // starts a line with a slash.
        Link: [here], [place:X,Y] and [item:NAME]. /items lists what you own.
        /party invite NAME, join, leave, kick NAME. Alone, it lists the members.
        /guild create GUILD, and the same.
        /room create ROOM, join ROOM, leave ROOM, invite ROOM NAME, kick ROOM NAME, list ROOM.
        /ignore NAME and /unignore NAME. /register makes a guest an account. /password changes your password.
        Moderators: /mute NAME [MINUTES], /unmute NAME, /kick NAME, /ban NAME.
        Move: /goto X Y, /steer DEGREES until /stop, /run on|off, /face DEGREES, /knock DEGREES TILES. Degrees go clockwise from east.
        Play: /choose OPTION [TEXT] answers a dialog, /close closes it, and /use ITEM uses an item. If the game has a command of the same name, type /ninegrid:choose and so on.
        Items: /buy, /sell, /deposit, /withdraw and /offer take ITEM [AMOUNT|all]. /trade NAME asks or accepts, /decline NAME declines, and /confirm agrees to the trade.
        /who lists the players in view, /sync frames|state switches the mode, and /wait SECONDS pauses a script.""";

    /** The commands that tab completion offers. */
    List<String> COMMANDS = List.of(
            "/ban",
            "/buy",
            "/choose",
            "/close",
            "/confirm",
            "/decline",
            "/deposit",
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
            "/offer",
            "/party",
            "/password",
            "/reply",
            "/room",
            "/run",
            "/say",
            "/sell",
            "/steer",
            "/stop",
            "/sync",
            "/trade",
            "/unignore",
            "/unmute",
            "/use",
            "/whisper",
            "/who",
            "/withdraw",
            "/world");

    record Blank() implements TypedLine {}

    /** A plain line, for whichever channel the player is speaking in. */
    record Say(String text) implements TypedLine {}

    record Chat(ChatCommand command) implements TypedLine {}

    /** A channel's command with nothing after it, which asks to speak there from now on. */
    record SelectChannel(String channel) implements TypedLine {}

    record Goto(Position goal) implements TypedLine {}

    record Steer(int heading) implements TypedLine {}

    record Stop() implements TypedLine {}

    record Run(boolean on) implements TypedLine {}

    record Face(int facing) implements TypedLine {}

    record Knock(int heading, int distance) implements TypedLine {}

    record Sync(SyncMode mode) implements TypedLine {}

    record Kick(String name) implements TypedLine {}

    record Ban(String name) implements TypedLine {}

    /** The passwords are prompted for separately, so that they stay out of scripts and histories. */
    record ChangePassword() implements TypedLine {}

    /** Registers a guest's name as an account. The password is prompted for separately. */
    record Register() implements TypedLine {}

    /** One of the game's actions, aimed at a unit, at a point or at neither. */
    record Act(String action, OptionalInt unit, Optional<Position> point) implements TypedLine {
        public CompletableFuture<Void> sendBy(GameClient client) {
            return unit.isPresent()
                    ? client.act(action, unit.getAsInt())
                    : point.map(aim -> client.act(action, aim)).orElseGet(() -> client.act(action));
        }
    }

    /** One of the player's items, used on a unit, on a point or on neither. */
    record Use(String item, OptionalInt unit, Optional<Position> point) implements TypedLine {
        public CompletableFuture<Void> sendBy(GameClient client) {
            return unit.isPresent()
                    ? client.use(item, unit.getAsInt())
                    : point.map(aim -> client.use(item, aim)).orElseGet(() -> client.use(item));
        }
    }

    /** An answer to the open dialog: an option's id or number, and then any text for its field. */
    record Choose(String answer) implements TypedLine {
        public CompletableFuture<Void> sendBy(GameClient client) {
            return client.dialog()
                    .map(dialog -> sendBy(client, dialog))
                    .orElseGet(() ->
                            CompletableFuture.failedFuture(new ClientException(UserMessage.of("No dialog is open."))));
        }

        /** An id wins over a number. Ids may have spaces, so the longest that fits is meant. */
        private CompletableFuture<Void> sendBy(GameClient client, DialogPrompt dialog) {
            List<String> ids =
                    dialog.options().stream().map(DialogPrompt.Answer::id).toList();
            Optional<String> named = ids.stream()
                    .filter(id -> (answer + " ").startsWith(id + " "))
                    .max(Comparator.comparingInt(String::length));
            String first = named.orElse(answer.split(" ", 2)[0]);
            int number = named.isEmpty() && first.matches("[0-9]{1,9}") ? Integer.parseInt(first) : 0;
            String option = number >= 1 && number <= ids.size() ? ids.get(number - 1) : first;
            return client.choose(dialog, option, answer.substring(first.length()));
        }
    }

    /** Closes the dialog, or whatever else is open. */
    record Close() implements TypedLine {
        public CompletableFuture<Void> sendBy(GameClient client) {
            return client.interaction().map(client::dismiss).orElseGet(() -> CompletableFuture.completedFuture(null));
        }
    }

    record Exchange(TradingCommand command) implements TypedLine {}

    record GameCommand(String name, String arguments) implements TypedLine {}

    record Who() implements TypedLine {}

    record Wait(Duration duration) implements TypedLine {}

    record Help() implements TypedLine {}

    /** A line that cannot be parsed. The message says what to type instead. */
    record Invalid(UserMessage message) implements TypedLine {}

    /** Parses a line. The game's own commands win over built-in ones, except after {@code /ninegrid:}. */
    static TypedLine parse(String typed, GameInfo game) {
        return SlashCommandParser.parse(typed, game);
    }

    static TypedLine parse(String typed) {
        return SlashCommandParser.parse(typed);
    }

    /** A name as it must be typed where more may follow it: in quotes, unless it is one plain word. */
    static String quote(String name) {
        return ChatCommandParser.quote(name);
    }
}
