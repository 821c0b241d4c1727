package dev.ninegrid.server.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.util.List;

/** The {@link TwoMapGame} with saved chests, coins and an hourly wish, for the tests of saving. */
public final class SavedChestGame {
    public static final Attribute<Integer> BANK = Attribute.integer("bank", 0).saved();
    public static final Attribute<String> LABEL =
            Attribute.text("label", "").visibleToAll().saved();
    public static final Attribute<Integer> MOOD = Attribute.integer("mood", 0);

    public static final String DATA = """
            {
              "start": "east",
              "maps": { "west": {} },
              "units": { "rat": { "speed": 2 }, "chest": { "saved": true } },
              "items": { "coin": {}, "gem": {} },
              "effects": { "flash": {} },
              "actions": { "wish": { "cooldown": 3600 } }
            }""";

    private SavedChestGame() {}

    public static TestWorld start(Path folder, Game game) {
        TwoMapGame.write(TwoMapGame.writeIn(folder).resolve("game.json"), DATA);
        return TestWorld.start(folder, with(game));
    }

    public static Game with(Game game) {
        return rules -> {
            rules.declare(BANK, LABEL, MOOD);
            game.define(rules);
        };
    }

    public static List<Unit> ofKind(Zone zone, String kind) {
        return zone.units().stream().filter(unit -> unit.kind().equals(kind)).toList();
    }
}
