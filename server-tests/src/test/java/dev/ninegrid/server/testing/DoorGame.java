package dev.ninegrid.server.testing;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;
import java.nio.file.Path;

/**
 * A map of 40 by 40 tiles, split by a wall from x = 20 to 21. Its only doorway is from y = 19 to 21, and a door that
 * stands at {@link #DOORWAY} fills it.
 */
public final class DoorGame implements Game {
    public static final Point DOORWAY = new Point(20.5, 20);

    /** Only the server sees it. */
    public static final Attribute<Boolean> OPEN = Attribute.flag("open").saved();

    public static final Attribute<Boolean> SECRET = Attribute.flag("secret");

    public static final String DATA = """
            {
              "units": {
                "player": {},
                "door": { "blocks": [1, 2], "blocks_unless": "open", "speed": 0, "saved": true },
                "crate": { "blocks": [1, 1], "speed": 2, "hidden_when": "secret" },
                "house": { "blocks": [6, 4], "speed": 0 },
                "rat": {},
                "ogre": { "radius": 1.2 },
                "mouse": { "radius": 0.1 }
              },
              "actions": { "build": { "target": "point", "range": 100 }, "toggle": { "target": "unit" } }
            }""";

    public static Path writeIn(Path folder, String... objects) {
        TwoMapGame.write(folder.resolve("game.json"), DATA);
        TwoMapGame.write(folder.resolve("maps/yard.tmx"), """
                <map orientation='orthogonal' width='40' height='40' tilewidth='10' tileheight='10'>
                 <objectgroup name='Collisions'>
                  <object x='200' y='0' width='10' height='190'/><object x='200' y='210' width='10' height='190'/>
                 </objectgroup>
                 <objectgroup name='Spawn'><object x='100' y='200'><point/></object></objectgroup>
                 <objectgroup name='Units'>%s</objectgroup>
                </map>""".formatted(String.join("", objects)));
        return folder;
    }

    @Override
    public void define(Rules rules) {
        rules.declare(OPEN, SECRET);
        rules.action(
                "toggle", toggle -> toggle.target().set(OPEN, !toggle.target().get(OPEN)));
        rules.action("build", build -> {
            Unit builder = build.player();
            builder.zone().spawn("house", build.point());
            if (!builder.canReach(new Point(35, 20))) {
                throw new Refusal("That would seal the way.");
            }
        });
    }
}
