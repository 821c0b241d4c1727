package dev.ninegrid.map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.testing.PublicMaps;
import java.awt.Rectangle;
import java.awt.geom.Area;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares {@link MapPainter#render} with what Tiled 1.8.2 draws of the public maps. */
@Tag("slow")
class TiledPicturesTest {
    private static final int TOLERANCE = 8;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tiled/examples/desert.tmx",
                "tiled/examples/sewers.tmx",
                "tiled/examples/hexagonal-mini.tmx",
                "tiled/examples/test_hexagonal_tile_60x60x30.tmx",
                "tiled/examples/isometric_grass_and_water.tmx",
                "tiled/examples/isometric_staggered_grass_and_water.tmx",
                "tiled/examples/orthogonal-outside.tmx",
                "tiled/examples/perspective_walls.tmx",
                "tiled/examples/sticker-knight/map/sandbox.tmx",
                "rs-tiled/assets/tiled_base64_zstandard.tmx",
                "rs-tiled/assets/tiled_base64_gzip.tmx",
                "rs-tiled/assets/tiled_base64_zlib_infinite.tmx",
                "rs-tiled/assets/tiled_xml.tmx",
                "rs-tiled/assets/tiled_flipped.tmx",
                "rs-tiled/assets/tiled_group_layers.tmx",
                "rs-tiled/assets/folder/tiled_relative_paths.tmx",
                "rs-tiled/assets/templates/example.tmx",
                "pytiled_parser/tests/test_data/layer_tests/all_layer_types/map.json",
                "pytiled_parser/tests/test_data/layer_tests/infinite_map/map.json",
                "pytiled_parser/tests/test_data/map_tests/template/map.json",
                "pytiled_parser/tests/test_data/map_tests/external_tileset_dif_dir/map.json",
                "tuxemon/mods/tuxemon/maps/tt_paper_town.tmx",
                "tuxemon/mods/tuxemon/maps/rubberduck_cave_01.tmx",
                "themanaworld/maps/011-3.tmx",
                "themanaworld/maps/070-3.tmx"
            })
    void looksAsItDoesInTiled(String name) throws Exception {
        compare(name, Maps.open(PublicMaps.file("tiled/" + name)));
    }

    /**
     * The forest's tiles are parts of one image, which Tiled reads from 1.9 on. Its picture shows the whole image for
     * each tile, all over, so a mask would leave nothing. Here the map is given only what 1.8.2 understood of it;
     * {@link MapPainterTest#tileMayBeAPartOfItsImage} covers the rest.
     */
    @Test
    void forestLooksAsItDoesInTiledWithoutWhatThatVersionIgnored() throws Exception {
        String name = "tiled/examples/forest/forest.tmx";
        Path folder = PublicMaps.file("tiled");
        compare(name, Maps.open(name, file -> {
            if (!file.endsWith(".tsx")) {
                return Files.newInputStream(folder.resolve(file));
            }
            String older = Files.readString(folder.resolve(file)).replaceAll("(<tile id=\"\\d+\")[^>]*", "$1");
            return new ByteArrayInputStream(older.getBytes(UTF_8));
        }));
    }

    /** Where Tiled's picture shows an editor's mark, or goes against the format reference. */
    private static List<Rectangle> masks(String name) {
        if (name.endsWith("all_layer_types/map.json")) {
            // Two image layers have repeatx and repeaty, and the picture shows each image only once.
            return List.of(new Rectangle(32, 0, 225, 32), new Rectangle(1, 36, 32, 160));
        }
        if (name.endsWith("template/map.json")) {
            // The outline of a rectangle that comes from a template.
            return List.of(new Rectangle(97, 45, 69, 42));
        }
        if (name.endsWith("sandbox.tmx")) {
            // Nine tile objects come from templates. The picture has a small square for each, in place of its tile.
            return List.of(
                    unloaded(45, 979, 128, 160),
                    unloaded(594, 571, 96, 96),
                    unloaded(1344, 799, 96, 96),
                    unloaded(238, 947, 64, 64),
                    unloaded(352, 860, 64, 64),
                    unloaded(481, 950, 64, 64),
                    unloaded(1583, 829, 64, 64),
                    unloaded(1826, 832, 64, 64),
                    unloaded(1697, 742, 64, 64));
        }
        return List.of();
    }

    /** The area of a tile object, and of the 20-pixel square around its position. */
    private static Rectangle unloaded(int x, int y, int width, int height) {
        return new Rectangle(x - 12, y - height - 1, width + 14, height + 15);
    }

    private static void compare(String name, GameMap map) throws Exception {
        BufferedImage tiled =
                ImageIO.read(PublicMaps.file("tiled-pictures/" + name + ".png").toFile());
        BufferedImage ours = new MapPainter(map).render();
        assertEquals(List.of(), map.warnings());
        assertEquals(tiled.getWidth() + "x" + tiled.getHeight(), ours.getWidth() + "x" + ours.getHeight());

        var masked = new Area();
        masks(name).forEach(mask -> masked.add(new Area(mask)));
        long compared = 0;
        long matching = 0;
        for (int y = 0; y < tiled.getHeight(); y++) {
            for (int x = 0; x < tiled.getWidth(); x++) {
                if (!masked.contains(x, y)) {
                    compared++;
                    matching += matches(tiled.getRGB(x, y), ours.getRGB(x, y)) ? 1 : 0;
                }
            }
        }
        double percent = 100.0 * matching / compared;
        System.out.printf(Locale.ROOT, "%7.3f%% %s%n", percent, name);
        assertTrue(percent >= 99, "Only " + percent + "% of the pixels match.");
    }

    private static boolean matches(int first, int second) {
        for (int shift = 0; shift < 32; shift += 8) {
            if (Math.abs(((first >>> shift) & 0xFF) - ((second >>> shift) & 0xFF)) > TOLERANCE) {
                return false;
            }
        }
        return true;
    }
}
