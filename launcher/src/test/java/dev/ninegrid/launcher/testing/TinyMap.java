package dev.ninegrid.launcher.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a Tiled map of 10 x 10 tiles of 10 pixels, where players start at tile (1, 1). */
public final class TinyMap {
    private TinyMap() {}

    public static String wall(int x, int y, int width, int height) {
        return "<object x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>".formatted(x, y, width, height);
    }

    public static Path write(Path file, String... walls) throws IOException {
        return Files.writeString(file, """
                <map orientation="orthogonal" width="10" height="10" tilewidth="10" tileheight="10">
                  <objectgroup name="Collisions">%s</objectgroup>
                  <objectgroup name="Spawn"><object x="10" y="10"><point/></object></objectgroup>
                </map>
                """.formatted(String.join("", walls)));
    }
}
