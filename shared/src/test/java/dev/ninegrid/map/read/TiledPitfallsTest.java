package dev.ninegrid.map.read;

import static dev.ninegrid.map.testing.TestMaps.BLUE;
import static dev.ninegrid.map.testing.TestMaps.ORTHOGONAL;
import static dev.ninegrid.map.testing.TestMaps.RED;
import static dev.ninegrid.map.testing.TestMaps.WHITE;
import static dev.ninegrid.map.testing.TestMaps.assertMentions;
import static dev.ninegrid.map.testing.TestMaps.boxes;
import static dev.ninegrid.map.testing.TestMaps.layer;
import static dev.ninegrid.map.testing.TestMaps.map;
import static dev.ninegrid.map.testing.TestMaps.objects;
import static dev.ninegrid.map.testing.TestMaps.pixels;
import static dev.ninegrid.map.testing.TestMaps.png;
import static dev.ninegrid.map.testing.TestMaps.tileset;
import static dev.ninegrid.map.testing.TestMaps.tmx;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.testing.TestMaps;
import dev.ninegrid.testing.PublicMaps;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults that other readers of Tiled's maps have had. */
class TiledPitfallsTest {
    private static final String EXAMPLES = "tiled/tiled/examples/";

    @Test
    void objectGidAboveTheLargestIntIsAFlippedTile() throws Exception {
        // Tile 103 is the only one with colours: red on its left, blue on its right.
        BufferedImage picture = new MapPainter(new TestMaps()
                        .image("t.png", 1030, 10, (x, y) -> x < 1020 ? WHITE : x < 1025 ? RED : BLUE)
                        .open(tmx(
                                ORTHOGONAL,
                                tileset("") + objects("Things", "<object gid='2147483751' x='0' y='10'/>"))))
                .render();
        assertEquals(List.of(BLUE, RED), List.of(picture.getRGB(0, 0), picture.getRGB(9, 0)));
    }

    @ParameterizedTest
    @CsvSource({"0, 2, 1", "1, 1, 2", "2, 2, 8", "3, 1, 7", "4, 7, 1", "5, 8, 2", "6, 7, 8", "7, 8, 7"})
    void allThreeFlipsCombine(long flips, int x, int y) throws Exception {
        GameMap map = new TestMaps()
                .image("t.png", 10, 10, (column, row) -> column == 2 && row == 1 ? RED : WHITE)
                .open(tmx(ORTHOGONAL, tileset("") + layer("Ground", ((flips << 29) | 1) + ",0".repeat(11))));
        assertEquals(RED, new MapPainter(map).render().getRGB(x, y));
    }

    @Test
    void boundsOfAnInfiniteMapIncludeNegativeChunks() throws Exception {
        GameMap map = Maps.open(PublicMaps.file("tiled/rs-tiled/assets/tiled_base64_zlib_infinite.tmx"));
        assertEquals(new Bounds(-16_000, 0, 32_000, 48_000), map.bounds());
    }

    @Test
    void eachPathStartsAtTheFileThatHoldsIt() throws Exception {
        Path game = PublicMaps.file("tiled/themanaworld").toAbsolutePath();
        GameMap map = Maps.open(Path.of("").toAbsolutePath().relativize(game.resolve("maps/011-3.tmx")));

        assertEquals(List.of(), map.warnings());
        assertTrue(map.files().contains(game.resolve("graphics/tiles/cave.png")));
    }

    @Test
    void groupPassesOnOffsetOpacityAndHiding() throws Exception {
        String group = "<group offsetx='10' opacity='0.5' visible='%d'>"
                + layer("offsetx='5' opacity='0.5'", "", "1" + ",0".repeat(11)) + "</group>";
        BufferedImage picture = new MapPainter(map(group.formatted(1))).render();

        assertEquals(
                List.of(0, 0x40FF0000, 0x40FF0000, 0),
                IntStream.of(14, 15, 24, 25).mapToObj(x -> picture.getRGB(x, 0)).toList());
        assertTrue(Arrays.stream(pixels(map(group.formatted(0)))).allMatch(pixel -> pixel == 0));
    }

    @Test
    void turnedTileObjectPivotsOnItsBottomLeft() throws Exception {
        Path file = PublicMaps.file(EXAMPLES + "sticker-knight/map/sandbox.tmx");
        String marked = Files.readString(file).replaceFirst("<object id=\"153\"", "$0 type=\"collision\"");
        GameMap map = Maps.open(
                "sandbox.tmx",
                name -> name.equals("sandbox.tmx")
                        ? new ByteArrayInputStream(marked.getBytes(UTF_8))
                        : Files.newInputStream(file.resolveSibling(name)));

        Position least = map.projection().toWorld(2176, 223);
        Position most = map.projection().toWorld(2240, 415);
        assertEquals(List.of(new Bounds(least.x(), least.y(), most.x(), most.y())), boxes(map.walls()));
    }

    @Test
    void marginAndSpacingPlaceTheCut() throws Exception {
        Path folder = PublicMaps.file(EXAMPLES);
        var sketch = new TestMaps();
        for (String name : List.of("desert.tsx", "tmw_desert_spacing.png")) {
            sketch.files.put(name, Files.readAllBytes(folder.resolve(name)));
        }
        GameMap tileNine = sketch.open(tmx(
                "width='1' height='1' tilewidth='32' tileheight='32'",
                "<tileset firstgid='1' source='desert.tsx'/>" + layer("Ground", "10")));

        BufferedImage sheet =
                ImageIO.read(folder.resolve("tmw_desert_spacing.png").toFile());
        assertArrayEquals(pixels(sheet.getSubimage(34, 34, 32, 32)), pixels(tileNine));
    }

    @Test
    void backslashesResolveAndAnotherComputersDriveIsNamed(@TempDir Path folder) throws Exception {
        Files.write(Files.createDirectory(folder.resolve("art")).resolve("t.png"), png(10, 10, (x, y) -> RED));
        Path file = Files.createDirectory(folder.resolve("maps")).resolve("m.tmx");
        String map = tmx(ORTHOGONAL, tileset("") + layer("Ground", "1,".repeat(12)));

        Files.writeString(file, map.replace("t.png", "..\\art\\t.png"));
        assertEquals(RED, pixels(Maps.open(file))[0]);

        Files.writeString(file, map.replace("t.png", "E:/art/t.png"));
        assertMentions(Maps.open(file).warnings().get(0), file.toString(), "E:/art/t.png");
    }
}
