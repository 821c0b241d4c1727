package dev.ninegrid.launcher.admin;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.Account;
import dev.ninegrid.server.store.world.SavedWorldInspector.MessageRow;
import dev.ninegrid.server.store.world.SavedWorldInspector.PlayerRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The subcommand that shows an account's saved state. */
@Command(
        name = "player",
        description = "Shows what each game has saved for an account, and the messages that wait for it.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SavedPlayerTask extends ListingTask {
    @Parameters(paramLabel = "NAME", description = AccountTasks.NAME_HELP)
    private String name;

    @Override
    void run(Terminal terminal) throws ConfigException, IOException {
        try (Database database = admin.open()) {
            Account account = AccountTasks.find(database, name);
            PlayerRow player = database.savedWorld().playerOf(account);
            if (player.data() == null) {
                terminal.printNote(
                        "The saved data of '%s' is damaged, so that account cannot play. Correct its column data in the table players, where account_id is %d."
                                .formatted(account.name(), account.id()));
            }
            Map<String, String> data = Objects.requireNonNullElse(player.data(), Map.of());
            var games = new JsonObject();
            var messages = new JsonArray();
            for (String game : gamesIn(data)) {
                SavedData saved = SavedData.ofPlayer(game, data);
                games.add(game, describe(saved));
                saved.get(SavedData.INBOX)
                        .values()
                        .forEach(body -> messages.add(SavedDataFormatter.messageOf(game, body)));
            }
            player.messages().forEach(message -> messages.add(describe(message, account, terminal)));
            var document = new JsonObject();
            document.addProperty("name", account.name());
            document.addProperty("damaged", player.data() == null);
            document.add("games", games);
            document.add("messages", messages);
            show(document, () -> {
                games.asMap().forEach((game, saved) -> printGame(game, saved.getAsJsonObject(), terminal));
                messages.forEach(message -> printMessage(message.getAsJsonObject(), terminal));
                if (games.isEmpty() && messages.isEmpty() && player.data() != null) {
                    terminal.printNote("No game has saved anything for " + account.name() + ".");
                }
            });
        }
    }

    private static List<String> gamesIn(Map<String, String> data) {
        return data.keySet().stream()
                .filter(key -> key.contains("."))
                .map(key -> key.substring(0, key.indexOf('.')))
                .distinct()
                .sorted()
                .toList();
    }

    private static JsonObject describe(SavedData saved) {
        var json = new JsonObject();
        json.add(
                "place",
                saved.get("place")
                        .flatMap(PlayerLocation::decode)
                        .map(SavedDataFormatter::placeOf)
                        .orElse(null));
        SavedDataFormatter.addTo(json, saved);
        SavedDataFormatter.addStorageTo(json, saved);
        json.add("cooldowns", SavedDataFormatter.timesOf(saved.get(SavedData.COOLDOWNS)));
        return json;
    }

    private static JsonObject describe(MessageRow message, Account account, Terminal terminal) {
        JsonObject json = SavedDataFormatter.messageOf(message.game(), message.body());
        if (json.get("damaged").getAsBoolean()) {
            terminal.printNote(
                    "The message %d is damaged. Correct its column body in the table messages, where account_id is %d."
                            .formatted(message.number(), account.id()));
        }
        return json;
    }

    private static void printGame(String game, JsonObject saved, Terminal terminal) {
        if (saved.get("place") instanceof JsonObject place) {
            terminal.printRow(
                    game,
                    "place",
                    SavedDataFormatter.textOf(place, "map"),
                    SavedDataFormatter.textOf(place, "x"),
                    SavedDataFormatter.textOf(place, "y"));
        }
        SavedDataFormatter.print(terminal, game, saved);
    }

    private static void printMessage(JsonObject message, Terminal terminal) {
        terminal.printRow(
                SavedDataFormatter.textOf(message, "game"),
                "waiting",
                message.has("kind") ? SavedDataFormatter.textOf(message, "kind") : "damaged",
                SavedDataFormatter.textOf(message, "subject"),
                SavedDataFormatter.textOf(message, "text"));
    }
}
