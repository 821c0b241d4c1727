package dev.ninegrid.server.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a game whose maps are 40 by 40 tiles of 1,000 pixels, so that a pixel is a world unit. */
public record TestMapFolder(Path path) {
    public static TestMapFolder startingOn(String map, Path path) throws IOException {
        Files.writeString(path.resolve("game.json"), "{\"start\": \"" + map + "\", \"units\": {\"rat\": {}}}");
        return new TestMapFolder(path);
    }

    /** Players start at (1, 1). */
    public TestMapFolder map(String name, String... objects) throws IOException {
        Path file = path.resolve("maps/" + name + ".tmx");
        Files.createDirectories(file.getParent());
        Files.writeString(file, """
                <map orientation='orthogonal' width='40' height='40' tilewidth='1000' tileheight='1000'>
                <objectgroup name='Spawn'><object x='1000' y='1000'><point/></object></objectgroup>
                <objectgroup name='Collision'><object x='39000' y='39000' width='9' height='9'/></objectgroup>
                <objectgroup name='Things'>%s</objectgroup></map>""".formatted(String.join("", objects)));
        return this;
    }

    /** A rectangle, with properties as names and values in turn. */
    public static String box(int id, String name, int x, int y, int width, int height, String... properties) {
        var xml = new StringBuilder("<object id='%d' name='%s' x='%d' y='%d' width='%d' height='%d'><properties>"
                .formatted(id, name, x, y, width, height));
        for (int i = 0; i < properties.length; i += 2) {
            xml.append("<property name='%s' value='%s'/>".formatted(properties[i], properties[i + 1]));
        }
        return xml + "</properties></object>";
    }
}
