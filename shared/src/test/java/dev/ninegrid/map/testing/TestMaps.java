package dev.ninegrid.map.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.Maps;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import javax.imageio.ImageIO;

/** A small map and its files, written in a test. */
public final class TestMaps {
    public static final int RED = 0xFFFF0000;
    public static final int GREEN = 0xFF00FF00;
    public static final int BLUE = 0xFF0000FF;
    public static final int WHITE = 0xFFFFFFFF;
    public static final String ORTHOGONAL =
            "orientation='orthogonal' width='4' height='3' tilewidth='10' tileheight='10'";

    public final Map<String, byte[]> files = new HashMap<>();

    /** Starts with t.png: four tiles of 10 pixels in a row, red, green, blue and white. */
    public TestMaps() {
        int[] colours = {RED, GREEN, BLUE, WHITE};
        image("t.png", 40, 10, (x, y) -> colours[x / 10]);
    }

    /** A map of 4x3 tiles of 10 pixels, with the tileset of t.png. */
    public static GameMap map(String layers) throws MapException {
        return map("", layers);
    }

    public static GameMap map(String tiles, String layers) throws MapException {
        return new TestMaps().open(tmx(ORTHOGONAL, tileset(tiles) + layers));
    }

    public static String tmx(String attributes, String content) {
        return "<map " + attributes + ">\n" + content + "\n</map>";
    }

    public static String tileset(String tiles) {
        return "<tileset firstgid='1' name='t' tilewidth='10' tileheight='10'><image source='t.png'/>" + tiles
                + "</tileset>\n";
    }

    public static String layer(String name, String csv) {
        return layer("name='" + name + "'", "", csv);
    }

    public static String layer(String attributes, String content, String csv) {
        return "<layer " + attributes + ">" + content + "<data encoding='csv'>" + csv + "</data></layer>\n";
    }

    public static String objects(String name, String objects) {
        return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>\n";
    }

    public static String properties(String... namesAndValues) {
        var xml = new StringBuilder("<properties>");
        for (int i = 0; i < namesAndValues.length; i += 2) {
            xml.append("<property name='%s' value='%s'/>".formatted(namesAndValues[i], namesAndValues[i + 1]));
        }
        return xml + "</properties>";
    }

    public static byte[] png(int width, int height, IntBinaryOperator colour) {
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                image.setRGB(x, y, colour.applyAsInt(x, y));
            }
        }
        return png(image);
    }

    public static byte[] png(BufferedImage image) {
        var out = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public TestMaps image(String name, int width, int height, IntBinaryOperator colour) {
        files.put(name, png(width, height, colour));
        return this;
    }

    public TestMaps file(String name, String text) {
        files.put(name, text.getBytes(UTF_8));
        return this;
    }

    public GameMap open(String main) throws MapException {
        return open(main.getBytes(UTF_8));
    }

    public GameMap open(byte[] main) throws MapException {
        files.put("m.tmx", main);
        return Maps.open(MapBundle.of("m.tmx", files));
    }

    public static int[] pixels(BufferedImage image) {
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }

    public static int[] pixels(GameMap map) {
        return pixels(new MapPainter(map).render());
    }

    /** The box around each shape. */
    public static List<Bounds> boxes(List<? extends Shape> shapes) {
        return shapes.stream()
                .map(shape -> {
                    var x = shape.points().stream().mapToInt(Position::x).summaryStatistics();
                    var y = shape.points().stream().mapToInt(Position::y).summaryStatistics();
                    return new Bounds(x.getMin(), y.getMin(), x.getMax(), y.getMax());
                })
                .toList();
    }

    /** How many of the filled shapes hold a point. */
    public static long covering(List<Shape> shapes, Position point) {
        return shapes.stream()
                .filter(shape -> {
                    var polygon = new java.awt.Polygon();
                    shape.points().forEach(corner -> polygon.addPoint(corner.x(), corner.y()));
                    return shape instanceof Shape.Polygon && polygon.contains(point.x(), point.y());
                })
                .count();
    }

    public static void assertMentions(String message, String... parts) {
        for (String part : parts) {
            assertTrue(message.contains(part), "'" + part + "' is not in: " + message);
        }
    }

    /** Compresses a layer's data and encodes it as base64, as Tiled does. */
    public static String packed(String compression, byte[] raw) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = switch (compression) {
            case "zlib" -> new DeflaterOutputStream(bytes);
            case "gzip" -> new GZIPOutputStream(bytes);
            case "zstd" -> new ZstdOutputStream(bytes);
            default -> bytes;
        }) {
            out.write(raw);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }
}
