package dev.ninegrid.server.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.game.TradingData;
import dev.ninegrid.server.game.LoadedGame;
import java.nio.file.Path;
import java.util.Map;

/**
 * The {@link TwoMapGame} with two shops, a saved chest, an unsaved sack and trading. New players get 100 coins, 10 gems,
 * a badge that is not tradable, and 50 gold, which is an attribute. {@code /open} opens a shop, chest, sack or storage.
 */
public final class MarketGame implements Game {
    public static final Attribute<Integer> GOLD = Attribute.integer("gold", 50).saved();
    public static final Attribute<Boolean> SNEAKING = Attribute.flag("sneaking");
    public static final int MAX = TradingData.MAX_AMOUNT;
    public static final String DATA = """
            {
              "start": "east",
              "maps": { "west": {} },
              "units": { "player": { "hidden_when": "sneaking" }, "chest": { "saved": true }, "sack": {} },
              "items": { "coin": {}, "gem": { "name": "Gem" }, "sword": {}, "badge": { "tradable": false } },
              "trade": { "currency": "gold" },
              "shops": {
                "smithy": { "title": "Smithy", "currency": "coin", "sells": { "sword": 40, "gem": 5 }, "buys": { "gem": 5 } },
                "guild": { "currency": "gold", "sells": { "badge": 20 }, "buys": { "sword": 999999999 } }
              }
            }""";

    private static final Attribute<Boolean> WELCOMED =
            Attribute.flag("welcomed").saved();

    public static Path writeIn(Path folder, String data) {
        TwoMapGame.write(TwoMapGame.writeIn(folder).resolve("game.json"), data);
        return folder;
    }

    public static LoadedGame loadIn(Path folder) {
        return TwoMapGame.load(writeIn(folder, DATA), null, new MarketGame());
    }

    public static Unit unitOf(Zone zone, String kind) {
        return SavedChestGame.ofKind(zone, kind).get(0);
    }

    @Override
    public void define(Rules rules) {
        rules.declare(GOLD, SNEAKING, WELCOMED);
        rules.on(Event.ZoneStarted.class, started -> {
            started.zone().spawn("chest", new Point(4, 6)).give("gem", 3);
            started.zone().spawn("sack", new Point(6, 6)).give("badge", 1);
        });
        rules.on(Event.PlayerJoined.class, joined -> {
            if (!joined.player().get(WELCOMED)) {
                joined.player().set(WELCOMED, true);
                Map.of("coin", 100, "gem", 10, "badge", 1).forEach(joined.player()::give);
            }
        });
        rules.command("open", "Opens something.", (player, what) -> {
            switch (what) {
                case "chest", "sack" -> player.openContainer(unitOf(player.zone(), what));
                case "storage" -> player.openStorage(unitOf(player.zone(), "chest"));
                default -> player.openShop(unitOf(player.zone(), "chest"), what);
            }
        });
    }
}
