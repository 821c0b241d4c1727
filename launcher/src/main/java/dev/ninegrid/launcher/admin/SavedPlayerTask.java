package dev.ninegrid.launcher.admin;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.server.saving.Location;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.Account;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.SavedWorld.MessageRow;
import dev.ninegrid.server.store.SavedWorld.PlayerRow;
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
final class SavedPlayerTask extends Listing {
    @Parameters(paramLabel = "NAME", description = AccountTasks.NAME_HELP)
    private String name;

    @Override
    void run(Operator operator) throws ConfigException, IOException {
        try (Database database = admin.open()) {
            Account account = AccountTasks.find(database, name);
            PlayerRow player = database.savedWorld().playerOf(account);
            if (player.data() == null) {
                operator.remark(
                        "The saved data of '%s' is damaged, so that account cannot play. Correct its column data in the table players, where account_id is %d."
                                .formatted(account.name(), account.id()));
            }
            Map<String, String> data = Objects.requireNonNullElse(player.data(), Map.of());
            var games = new JsonObject();
            var messages = new JsonArray();
            for (String game : gamesIn(data)) {
                SavedData saved = SavedData.ofPlayer(game, data);
                games.add(game, describe(saved));
                saved.get(SavedData.INBOX).values().forEach(body -> messages.add(SavedValues.messageOf(game, body)));
            }
            player.messages().forEach(message -> messages.add(describe(message, account, operator)));
            var document = new JsonObject();
            document.addProperty("name", account.name());
            document.addProperty("damaged", player.data() == null);
            document.add("games", games);
            document.add("messages", messages);
            show(document, () -> {
                games.asMap().forEach((game, saved) -> tellGame(game, saved.getAsJsonObject(), operator));
                messages.forEach(message -> tellMessage(message.getAsJsonObject(), operator));
                if (games.isEmpty() && messages.isEmpty() && player.data() != null) {
                    operator.remark("No game has saved anything for " + account.name() + ".");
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
                        .flatMap(Location::decode)
                        .map(SavedValues::placeOf)
                        .orElse(null));
        SavedValues.addTo(json, saved);
        json.add("cooldowns", SavedValues.timesOf(saved.get(SavedData.COOLDOWNS)));
        return json;
    }

    private static JsonObject describe(MessageRow message, Account account, Operator operator) {
        JsonObject json = SavedValues.messageOf(message.game(), message.body());
        if (json.get("damaged").getAsBoolean()) {
            operator.remark(
                    "The message %d is damaged. Correct its column body in the table messages, where account_id is %d."
                            .formatted(message.number(), account.id()));
        }
        return json;
    }

    private static void tellGame(String game, JsonObject saved, Operator operator) {
        if (saved.get("place") instanceof JsonObject place) {
            operator.tell(
                    game,
                    "place",
                    SavedValues.textOf(place, "map"),
                    SavedValues.textOf(place, "x"),
                    SavedValues.textOf(place, "y"));
        }
        SavedValues.tell(operator, game, saved);
    }

    private static void tellMessage(JsonObject message, Operator operator) {
        operator.tell(
                SavedValues.textOf(message, "game"),
                "waiting",
                message.has("kind") ? SavedValues.textOf(message, "kind") : "damaged",
                SavedValues.textOf(message, "subject"),
                SavedValues.textOf(message, "text"));
    }
}
