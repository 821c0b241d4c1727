package dev.ninegrid.testkit;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.Arena;
import java.nio.file.Path;
import java.util.List;

/** The {@link Arena} with saved chests, coins and an hourly wish, for the tests of saving. */
final class Vault {
    static final Attribute<Integer> BANK = Attribute.integer("bank", 0).saved();
    static final Attribute<String> LABEL =
            Attribute.text("label", "").visibleToAll().saved();
    static final Attribute<Integer> MOOD = Attribute.integer("mood", 0);

    static final String DATA = """
            {
              "start": "east",
              "maps": { "west": {} },
              "units": { "rat": { "speed": 2 }, "chest": { "saved": true } },
              "items": { "coin": {}, "gem": {} },
              "effects": { "flash": {} },
              "actions": { "wish": { "cooldown": 3600 } }
            }""";

    private Vault() {}

    static TestWorld start(Path folder, Game game) {
        Arena.write(Arena.writeIn(folder).resolve("game.json"), DATA);
        return TestWorld.start(folder, with(game));
    }

    static Game with(Game game) {
        return rules -> {
            rules.declare(BANK, LABEL, MOOD);
            game.define(rules);
        };
    }

    static List<Unit> ofKind(Zone zone, String kind) {
        return zone.units().stream().filter(unit -> unit.kind().equals(kind)).toList();
    }
}
