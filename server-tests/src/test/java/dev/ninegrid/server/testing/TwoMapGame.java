package dev.ninegrid.server.testing;

import dev.ninegrid.api.Game;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.LoadedGame;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.commons.lang3.function.Failable;

/** A game's folder with two open maps, 40 tiles square. Each spawns at (5, 5), and has a portal to the other at (10, 5). */
public final class TwoMapGame {
    public static final String DATA = """
            {
              "start": "east",
              "maps": { "west": { "capacity": 2 } },
              "units": { "rat": { "speed": 2 } },
              "items": { "key": { "name": "Old Key", "description": "Rusty." } },
              "effects": { "flash": {} },
              "actions": {
                "poke": {},
                "bite": { "target": "unit", "units": ["rat"], "range": 3, "cooldown": 1 }
              }
            }""";

    private TwoMapGame() {}

    public static Path writeIn(Path folder) {
        write(folder.resolve("game.json"), DATA);
        write(folder.resolve("maps/east.tmx"), map("west"));
        write(folder.resolve("maps/west.tmx"), map("east"));
        return folder;
    }

    public static void write(Path file, String text) {
        Failable.run(() -> {
            Files.createDirectories(file.getParent());
            long before = file.toFile().lastModified();
            Files.writeString(file, text);
            // Two saves may fall in one tick of the file system's clock.
            Files.setLastModifiedTime(
                    file,
                    FileTime.fromMillis(Math.max(before + 1_000, file.toFile().lastModified())));
        });
    }

    public static String map(String other) {
        return """
                <map orientation='orthogonal' width='40' height='40' tilewidth='10' tileheight='10'>
                 <properties><property name='cellSize' value='8'/></properties>
                 <objectgroup name='Collisions'><object x='200' y='0' width='10' height='100'/></objectgroup>
                 <objectgroup name='Spawn'><object x='50' y='50'><point/></object></objectgroup>
                 <objectgroup name='Portals'><object x='95' y='40' width='10' height='20'>
                  <properties><property name='dest_map' value='%s'/></properties></object></objectgroup>
                 <objectgroup name='Game'><object id='17' type='Pond' name='deep' x='40' y='100' width='20' height='20'>
                  <properties><property name='Fish Count' value='3'/></properties></object></objectgroup>
                </map>""".formatted(other);
    }

    /** The map {@code east}, with a further layer of objects. */
    public static String mapWith(String... objects) {
        return map("west")
                .replace("</map>", "<objectgroup name='Units'>" + String.join("\n", objects) + "</objectgroup></map>");
    }

    /** A point object, placed in tiles. With the id 0 it has none. Its properties are names and values in turn. */
    public static String unit(int id, String kind, double x, double y, String... properties) {
        var xml = new StringBuilder("<object%s x='%s' y='%s'><point/><properties><property name='unit' value='%s'/>"
                .formatted(id == 0 ? "" : " id='" + id + "'", x * 10, y * 10, kind));
        for (int index = 0; index < properties.length; index += 2) {
            xml.append("<property name='%s' value='%s'/>".formatted(properties[index], properties[index + 1]));
        }
        return xml + "</properties></object>";
    }

    public static LoadedGame load(Path folder, LoadedGame previous, Game game) {
        return Failable.call(() -> new GameLoader(previous, file -> {}).folder(folder, List.of(game)));
    }
}
