package dev.ninegrid.launcher.testing;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Players start on one spot with 100 coins and 10 gems, and {@code /open} opens a shop, a chest or their storage. */
public final class ShopRules implements Game {
    public static Path writeIn(Path folder) throws IOException {
        TestGameFolder.write(
                folder,
                ShopRules.class,
                "<objectgroup name='Spawn'><object x='50' y='50'><point/></object></objectgroup>");
        Files.writeString(folder.resolve("game.json"), """
                {"start": "east", "units": {"chest": {"saved": true}}, "trade": true,
                 "items": {"coin": {}, "gem": {"description": "It glitters."}, "sword": {}},
                 "shops": {"smithy": {"title": "Smithy", "currency": "coin",
                                      "sells": {"sword": 40, "gem": 5}, "buys": {"gem": 3}},
                           "pawnshop": {"title": "Pawnshop", "currency": "coin", "buys": {"gem": 2}}}}""");
        return folder;
    }

    @Override
    public void define(Rules rules) {
        rules.on(
                Event.ZoneStarted.class,
                started -> started.zone().spawn("chest", new Point(4, 6)).give("sword", 2));
        rules.on(
                Event.PlayerJoined.class,
                joined -> Map.of("coin", 100, "gem", 10).forEach(joined.player()::give));
        rules.command("open", "Opens something.", (player, what) -> {
            Unit chest = player.zone().units().get(0);
            switch (what) {
                case "chest" -> player.openContainer(chest);
                case "storage" -> player.openStorage(chest);
                default -> player.openShop(chest, what);
            }
        });
    }
}
