package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.map.draw.Brush;
import dev.ninegrid.map.draw.Miniature;
import dev.ninegrid.map.draw.Shrinker;
import dev.ninegrid.map.draw.Stamp;
import dev.ninegrid.map.draw.Stamps;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.Text;
import dev.ninegrid.map.model.TileMap;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Draws a map with Java2D, and needs no display. Coordinates are the pixels of the map's {@link Projection}, and each
 * call costs what its area holds. One thread at a time may use a painter.
 */
public final class MapPainter {
    /** The most pixels in one image that is asked for: 1 GB of them. */
    public static final int MAX_PIXELS = 1 << 28;

    /** A layer with anything larger is painted with the ground, as a sprite of it would take too much memory. */
    private static final int LONGEST_SPRITE = 4_096;

    /** The overview is drawn this much larger, then averaged down. */
    private static final int OVERSAMPLING = 3;

    /** Where a layer lies: under the units, among them by depth, or over them. */
    public enum Band {
        GROUND,
        SORTED,
        OVERHEAD
    }

    /**
     * A picture to draw among the units. Do not change the image: it is shared.
     *
     * @param x its left edge
     * @param y its top edge
     * @param depth the pixel y of its foot; a unit whose own is greater stands in front
     */
    public record Sprite(BufferedImage image, int x, int y, double depth) {
        @Internal
        public Sprite {}
    }

    private final Rectangle picture;
    private final int background;
    private final Brush brush = new Brush();
    private final List<Stamps> visible = new ArrayList<>();
    private final Map<Band, List<Stamps>> bands = new EnumMap<>(Band.class);

    public MapPainter(GameMap map) {
        TileMap model = map.model();
        picture = model.picture();
        background = model.background();
        for (int i = 0; i < model.layers().size(); i++) {
            Layer layer = model.layers().get(i);
            Stamps stamps = layer.header().visible() ? Stamps.of(layer, model.grid()) : null;
            if (stamps == null || stamps.isEmpty()) {
                continue;
            }
            visible.add(stamps);
            Band band = map.band(i);
            if (band != null) {
                boolean tooLarge = band == Band.SORTED && stamps.longestSide() > LONGEST_SPRITE;
                bands.computeIfAbsent(tooLarge ? Band.GROUND : band, key -> new ArrayList<>())
                        .add(stamps);
            }
        }
    }

    /** One band of an area at a moment of its animations, transparent where the band has nothing. */
    public BufferedImage paint(Band band, int x, int y, int width, int height, long timeMs) {
        Rectangle2D area = onScreen(x, y, width, height);
        return draw(area, visitor -> visit(band, area, visitor), timeMs);
    }

    /** The first time after the given one at which an animation changes the area; Long.MAX_VALUE for never. */
    public long nextChange(Band band, int x, int y, int width, int height, long timeMs) {
        long[] soonest = {Long.MAX_VALUE};
        for (Stamps layer : layers(band)) {
            if (layer.isAnimated()) {
                layer.visit(
                        onScreen(x, y, width, height),
                        stamp -> soonest[0] =
                                Math.min(soonest[0], stamp.look().animation().nextChange(timeMs)));
            }
        }
        return soonest[0];
    }

    public boolean isEmpty(Band band) {
        return layers(band).isEmpty();
    }

    /** The sorted band's sprites that meet an area, from back to front. The same picture is the same image object. */
    public List<Sprite> sorted(int x, int y, int width, int height, long timeMs) {
        List<Sprite> sprites = new ArrayList<>();
        visit(
                Band.SORTED,
                onScreen(x, y, width, height),
                stamp -> sprites.add(new Sprite(
                        brush.sprite(stamp.look(), timeMs),
                        (int) Math.round(stamp.x()) - picture.x,
                        (int) Math.round(stamp.y()) - picture.y,
                        stamp.depth() - picture.y)));
        return sprites;
    }

    /** The whole map as it looks in play, shrunk where needed so that neither side is longer than given. */
    public BufferedImage overview(int maxSide) {
        double scale = Math.min(1, (double) maxSide / Math.max(picture.width, picture.height));
        int width = Math.max(1, (int) Math.round(picture.width * scale));
        int height = Math.max(1, (int) Math.round(picture.height * scale));
        int samples = (int) Math.min(OVERSAMPLING, Math.ceil(1 / scale));
        BufferedImage large = blank(width * samples, height * samples);
        var miniature = new Miniature(brush, picture, large);
        for (Band band : Band.values()) {
            visit(band, picture, miniature::draw);
        }
        return Shrinker.shrink(large, samples);
    }

    /** The map's background colour as ARGB, which no image from here includes; 0 if it has none. */
    public int background() {
        return background;
    }

    /**
     * The whole map as Tiled exports it: every visible layer in its own order, collision layers too.
     *
     * @throws IllegalArgumentException if the picture has more than {@link #MAX_PIXELS} or would not fit in memory
     */
    public BufferedImage render() {
        return draw(picture, visitor -> visible.forEach(layer -> layer.visit(picture, visitor)), 0);
    }

    private List<Stamps> layers(Band band) {
        return bands.getOrDefault(band, List.of());
    }

    private Rectangle2D onScreen(int x, int y, int width, int height) {
        return new Rectangle2D.Double((double) x + picture.x, (double) y + picture.y, width, height);
    }

    private void visit(Band band, Rectangle2D area, Consumer<Stamp> visitor) {
        if (band != Band.SORTED) {
            layers(band).forEach(layer -> layer.visit(area, visitor));
            return;
        }
        List<Stamp> stamps = new ArrayList<>();
        layers(band).forEach(layer -> layer.visit(area, stamps::add));
        stamps.sort(Comparator.comparingDouble(Stamp::depth));
        stamps.forEach(visitor);
    }

    private BufferedImage draw(Rectangle2D area, Consumer<Consumer<Stamp>> drawingList, long timeMs) {
        BufferedImage image = blank((int) area.getWidth(), (int) area.getHeight());
        Graphics2D graphics = image.createGraphics();
        graphics.translate(-area.getX(), -area.getY());
        drawingList.accept(stamp -> brush.draw(graphics, stamp, timeMs));
        graphics.dispose();
        return image;
    }

    private static BufferedImage blank(int width, int height) {
        long most = Math.min(MAX_PIXELS, Runtime.getRuntime().maxMemory() / 2 / Integer.BYTES);
        if ((long) width * height > most) {
            throw new IllegalArgumentException("A picture of " + width + "x" + height + " pixels is more than the "
                    + Text.count(most) + " that one image can hold here. Draw a smaller map, or a part of this one.");
        }
        return new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    }
}
