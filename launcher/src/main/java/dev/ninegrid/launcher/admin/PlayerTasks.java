package dev.ninegrid.launcher.admin;

import com.google.gson.JsonObject;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.ModerationTarget;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The subcommands for online players. They need a running server. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PlayerTasks {
    private PlayerTasks() {}

    @Command(name = "who", description = "Lists who is on the running server.")
    static final class ListPlayers extends ListingTask {

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                List<String> players = new AdminOrderClient(database).ask(AdminOrder.OrderKind.WHO, null, "");
                show("players", players, ListPlayers::toJson, player -> player.split("\t", 2), "Nobody is on.");
            }
        }

        private static JsonObject toJson(String player) {
            var json = new JsonObject();
            json.addProperty("name", player.split("\t", 2)[0]);
            json.addProperty("away", player.endsWith("\taway"));
            return json;
        }
    }

    @Command(name = "kick", description = "Removes a player from the running server. They may come back.")
    static final class KickPlayer extends AdminTask {
        @Parameters(paramLabel = "NAME", description = "An account's or a guest's name, in any letter case.")
        private String name;

        @Mixin
        private ReasonFlag reason;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            String typed = checkedName(name);
            String why = reason.text();
            try (Database database = admin.open()) {
                ModerationTarget target =
                        ModerationTarget.name(database.accounts().resolve(typed));
                List<String> removed = new AdminOrderClient(database).ask(AdminOrder.OrderKind.KICK, target, why);
                if (removed.isEmpty()) {
                    throw new IOException(
                            "Nobody named '" + target + "' is on. 'ninegrid admin who' lists those who are.");
                }
                removed.forEach(player -> terminal.printRow("Removed " + player + " from the game."));
            }
        }
    }
}
