package dev.ninegrid.fx.testing;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Writes a square Tiled map of plain tiles of 32 pixels, so that a test can tell what is on screen by its colour. */
public final class ColouredTileMap {
    public static final int GREEN = 0xff20a040;
    public static final int RED = 0xffe01010;

    public static final int GRASS = 1;
    public static final int ROSES = 2;

    /** Turns from grass to roses and back. */
    public static final int BLINKING = 3;

    private static final int TILE = 32;

    private final int side;
    private final StringBuilder content = new StringBuilder();
    private String grid = "orientation=\"orthogonal\"";

    public ColouredTileMap(int side) {
        this.side = side;
    }

    /** All grass, with players starting in the middle of the middle tile. */
    public static ColouredTileMap plain(int side) {
        return new ColouredTileMap(side).layer("Ground", (x, y) -> GRASS).spawn(side / 2, side / 2);
    }

    public ColouredTileMap grid(String attributes) {
        grid = attributes;
        return this;
    }

    public ColouredTileMap layer(String name, IntBinaryOperator gidAt) {
        return with("<layer name=\"%s\" width=\"%s\" height=\"%s\"><data encoding=\"csv\">%s</data></layer>"
                .formatted(name, side, side, csv(side, gidAt)));
    }

    public ColouredTileMap tile(String layer, int column, int row, int gid) {
        return layer(layer, (x, y) -> x == column && y == row ? gid : 0);
    }

    public ColouredTileMap spawn(int column, int row) {
        return with(String.format(
                Locale.ROOT,
                "<objectgroup name=\"Spawn\"><object x=\"%d\" y=\"%d\"><point/></object></objectgroup>",
                column * TILE + TILE / 2,
                row * TILE + TILE / 2));
    }

    public ColouredTileMap with(String xml) {
        content.append(xml);
        return this;
    }

    public static String csv(int side, IntBinaryOperator gidAt) {
        return IntStream.range(0, side * side)
                .mapToObj(i -> Integer.toString(gidAt.applyAsInt(i % side, i / side)))
                .collect(Collectors.joining(","));
    }

    public Path writeIn(Path folder) throws IOException {
        Path sheet = folder.resolve("meadow.png");
        if (!Files.exists(sheet)) {
            var image = new BufferedImage(3 * TILE, TILE, BufferedImage.TYPE_INT_ARGB);
            var graphics = image.createGraphics();
            graphics.setColor(new Color(GREEN));
            graphics.fillRect(0, 0, TILE, TILE);
            graphics.setColor(new Color(RED));
            graphics.fillRect(TILE, 0, TILE, TILE);
            ImageIO.write(image, "png", sheet.toFile());
        }
        return Files.writeString(folder.resolve("meadow.tmx"), """
                <map %s width="%s" height="%s" tilewidth="32" tileheight="32">
                  <properties><property name="walls" value="none"/></properties>
                  <tileset firstgid="1" name="meadow" tilewidth="32" tileheight="32" tilecount="3" columns="3">
                    <image source="meadow.png" width="96" height="32"/>
                    <tile id="2">
                      <animation><frame tileid="0" duration="300"/><frame tileid="1" duration="300"/></animation>
                    </tile>
                  </tileset>
                  %s
                </map>
                """.formatted(grid, side, side, content));
    }
}
