package dev.ninegrid.server.testing;

import java.nio.file.Path;
import java.util.List;

/**
 * A game's folder with one map, {@code field}, 40 tiles square. A wall covers (20, 0) to (21, 10), a fence with no
 * thickness runs from (30, 0) to (30, 10), and a pond covers (10, 30) to (14, 40). Players start at (5, 20).
 */
public final class ArcheryGame {
    public static final String DATA = """
            {
              "max_rewind": 1,
              "units": {
                "wolf": {},
                "hare": { "speed": 30 },
                "ogre": { "radius": 1.5 },
                "gem": { "speed": 0 },
                "chest": { "saved": true },
                "door": { "blocks": [1, 4], "blocks_unless": "open" },
                "hedge": { "blocks": [1, 4], "see_through": true },
                "dart": { "speed": 4 },
                "arrow": { "speed": 20 },
                "bolt": { "projectile": { "speed": 170 } },
                "bullet": { "projectile": { "speed": 1000 } },
                "silver": { "speed": 20, "projectile": { "hits": ["wolf"] } },
                "axe": { "speed": 20, "projectile": { "hits": ["hedge"] } }
              },
              "actions": {
                "strike": { "target": "unit", "range": 3, "line_of_sight": true },
                "curse": { "target": "unit", "range": 3 },
                "blink": { "target": "point", "range": 5, "line_of_sight": true }
              }
            }""";

    public static final List<String> ACTIONS = List.of("strike", "curse", "blink");

    private ArcheryGame() {}

    public static Path writeIn(Path folder) {
        TwoMapGame.write(folder.resolve("game.json"), DATA);
        TwoMapGame.write(folder.resolve("maps/field.tmx"), map(""));
        return folder;
    }

    /** The map, with further walls as objects at 10 pixels to a tile. */
    public static String map(String walls) {
        return """
                <map orientation='orthogonal' width='40' height='40' tilewidth='10' tileheight='10'>
                 <objectgroup name='Collision'>
                  <object x='200' y='0' width='10' height='100'/>
                  <object x='300' y='0'><polyline points='0,0 0,100'/></object>
                  <object x='100' y='300' width='40' height='100' type='see_through'/>%s
                 </objectgroup>
                 <objectgroup name='Spawn'><object x='50' y='200'><point/></object></objectgroup>
                </map>""".formatted(walls);
    }
}
