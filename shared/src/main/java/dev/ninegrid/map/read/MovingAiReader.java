package dev.ninegrid.map.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.ImageRegion;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapImage;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.OrthogonalGrid;
import dev.ninegrid.map.model.SparseCells;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.model.TileAnimation;
import dev.ninegrid.map.model.TileMap;
import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the Moving AI Lab's grid format as a map of one layer in plain colours. */
final class MovingAiReader {
    private static final int TILE_PIXELS = 8;
    private static final Pattern START = Pattern.compile("(?i)\\x{FEFF}?\\s*(type|height|width)\\s");
    private static final Pattern HEADER = Pattern.compile("(?i)(type|height|width)\\s+(\\S+)");

    /**
     * The format's terrain letters. The first three are walkable; any unknown letter blocks, and is drawn like the
     * last.
     */
    private static final String TERRAIN = ".GSTW@";

    private static final int OPEN_KINDS = 3;
    private static final List<Integer> COLOURS =
            List.of(0xFFD9D2BC, 0xFFD9D2BC, 0xFF9FAE7C, 0xFF3F6B45, 0xFF4A7FB5, 0xFF2B2E38);

    private final String file;
    private final Iterator<String> lines;
    private int lineNumber;

    private MovingAiReader(String file, byte[] content) {
        this.file = file;
        lines = new String(content, UTF_8).replace("\uFEFF", "").lines().iterator();
    }

    static boolean recognises(byte[] content) {
        return START.matcher(new String(content, 0, Math.min(256, content.length), UTF_8))
                .lookingAt();
    }

    static TileMap read(String file, byte[] content) {
        return new MovingAiReader(file, content).read();
    }

    private TileMap read() {
        Rectangle size = header();
        var cells = new SparseCells();
        int[] values = new int[size.width];
        for (int row = 0; row < size.height; row++) {
            String line = nextLine();
            if (line.isEmpty()) {
                throw error("the file ends after " + row + " of its " + size.height
                        + " rows. Restore the rest, or correct the height.");
            }
            if (line.length() != size.width) {
                throw error("row " + row + " has " + line.length() + " cells, but the width is " + size.width
                        + ". Correct the row or the width.");
            }
            for (int column = 0; column < size.width; column++) {
                int kind = TERRAIN.indexOf(Character.toUpperCase(line.charAt(column)));
                values[column] = kind < 0 ? TERRAIN.length() : kind + 1;
            }
            cells.setRow(0, row, values);
        }
        if (!nextLine().isEmpty()) {
            throw error(
                    "there are more rows than the height of " + size.height + ". Remove them, or correct the height.");
        }
        Layer terrain = new Layer.Tiles(Layer.Header.plain(file), cells, palette());
        return new TileMap(
                new OrthogonalGrid(TILE_PIXELS, TILE_PIXELS, false, false),
                size,
                List.of(terrain),
                0,
                new Point2D.Double(),
                // A grid has just one way to mark walls, so one with none is meant to be open.
                CustomProperties.of(Map.of("walls", "none")));
    }

    private Rectangle header() {
        var size = new Rectangle();
        for (String line = nextLine(); !line.equalsIgnoreCase("map"); line = nextLine()) {
            Matcher field = HEADER.matcher(line);
            if (!field.matches()) {
                throw error((line.isEmpty() ? "the file ends in its header" : "the header has " + MapText.quote(line))
                        + ". It must be the lines 'type octile', 'height N', 'width N' and 'map'.");
            }
            if (field.group(1).equalsIgnoreCase("height")) {
                size.height = side(field);
            } else if (field.group(1).equalsIgnoreCase("width")) {
                size.width = side(field);
            }
        }
        if (size.isEmpty()) {
            throw error("the header lacks a height or a width. Add the lines 'height N' and 'width N' above 'map'.");
        }
        new LimitCounter(MapLimits.CELLS, "cells", "Split it into several maps.")
                .add((long) size.width * size.height, place());
        return size;
    }

    private int side(Matcher field) {
        int side = field.group(2).matches("[0-9]{1,9}") ? Integer.parseInt(field.group(2)) : 0;
        if (side < 1 || side > MapLimits.SIDE_TILES) {
            throw error("the " + field.group(1) + " is " + MapText.quote(field.group(2))
                    + ". It must be a whole number from 1 to " + MapText.count(MapLimits.SIDE_TILES) + ".");
        }
        return side;
    }

    /** The next line that holds something, or an empty one at the end. */
    private String nextLine() {
        while (lines.hasNext()) {
            lineNumber++;
            String line = lines.next().strip();
            if (!line.isEmpty()) {
                return line;
            }
        }
        return "";
    }

    private List<Tile> palette() {
        var blocks =
                new CustomProperties(Map.of("collides", new CustomProperties.Property("collides", "true", file)), null);
        CustomProperties water =
                CustomProperties.of(Map.of("seeThrough", "true")).over(blocks);
        List<Tile> palette = new ArrayList<>();
        for (int colour : COLOURS) {
            TileAnimation look = TileAnimation.still(ImageRegion.whole(MapImage.plain(colour, TILE_PIXELS)));
            CustomProperties properties = palette.size() < OPEN_KINDS
                    ? CustomProperties.NONE
                    : TERRAIN.charAt(palette.size()) == 'W' ? water : blocks;
            palette.add(new Tile(Tile.TilesetStyle.PLAIN, TILE_PIXELS, TILE_PIXELS, look, "", properties, List.of()));
        }
        return List.copyOf(palette);
    }

    private String place() {
        return file + ", line " + lineNumber;
    }

    private BadMapException error(String causeAndRemedy) {
        return new BadMapException(place(), causeAndRemedy);
    }
}
