package dev.ninegrid.map;

import dev.ninegrid.Internal;
import dev.ninegrid.map.draw.DrawItemRenderer;
import dev.ninegrid.map.draw.ImageDownsampler;
import dev.ninegrid.map.draw.LayerDrawList;
import dev.ninegrid.map.draw.LayerPlane;
import dev.ninegrid.map.draw.ThumbnailRenderer;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.Parallax;
import dev.ninegrid.map.model.TileMap;
import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Draws a map with Java2D, and needs no display. Coordinates are the pixels of the map's {@link Projection}, and the
 * cost of a call depends only on the content of its area. One thread at a time may use a painter.
 *
 * <p>Layers with parallax are drawn unshifted, as in Tiled's exported pictures.
 */
public final class MapPainter {
    /** The most pixels in one image that is asked for: 1 GB of them. */
    public static final int MAX_PIXELS = LayerPlane.MAX_PIXELS;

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
     * @param depth the pixel y of its base; a unit with a greater y is drawn in front of it
     */
    public record Sprite(BufferedImage image, int x, int y, double depth) {
        @Internal
        public Sprite {}
    }

    private record BandedLayer(LayerDrawList drawList, Band band, Parallax parallax) {}

    private final Rectangle picture;
    private final int background;
    private final Point2D parallaxOrigin;
    private final DrawItemRenderer renderer = new DrawItemRenderer();
    private final List<LayerDrawList> visible = new ArrayList<>();
    private final List<BandedLayer> inPlay = new ArrayList<>();
    private final Map<Band, LayerPlane> bands = new EnumMap<>(Band.class);

    public MapPainter(GameMap map) {
        TileMap model = map.model();
        picture = model.picture();
        background = model.background();
        parallaxOrigin = model.parallaxOrigin();
        for (int i = 0; i < model.layers().size(); i++) {
            Layer layer = model.layers().get(i);
            LayerDrawList drawList = layer.header().visible() ? LayerDrawList.of(layer, model.grid()) : null;
            if (drawList == null || drawList.isEmpty()) {
                continue;
            }
            visible.add(drawList);
            Band band = map.band(i);
            if (band != null) {
                boolean tooLarge = band == Band.SORTED && drawList.longestSide() > LONGEST_SPRITE;
                inPlay.add(new BandedLayer(
                        drawList, tooLarge ? Band.GROUND : band, layer.header().parallax()));
            }
        }
        for (Band band : Band.values()) {
            bands.put(band, plane(band, layers(band), Parallax.NONE));
        }
    }

    /** One band of an area at a moment of its animations, transparent where the band has nothing. */
    public BufferedImage paint(Band band, int x, int y, int width, int height, long timeMs) {
        return planeOf(band).paint(new Rectangle(x, y, width, height), 1, timeMs);
    }

    /** The first time after the given one at which an animation changes the area; Long.MAX_VALUE for never. */
    public long nextChange(Band band, int x, int y, int width, int height, long timeMs) {
        return planeOf(band).nextChange(new Rectangle(x, y, width, height), timeMs);
    }

    public boolean isEmpty(Band band) {
        return planeOf(band).isEmpty();
    }

    /** The sorted band's sprites that meet an area, from back to front. The same picture is the same image object. */
    public List<Sprite> sorted(int x, int y, int width, int height, long timeMs) {
        return planeOf(Band.SORTED).billboards(new Rectangle(x, y, width, height), 1, timeMs).stream()
                .map(each -> new Sprite(each.image(), each.x(), each.y(), each.depth()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /**
     * Returns a band's layers from the bottom up, in one plane for each run of equal parallax. Use the planes only on
     * this painter's thread.
     */
    @Internal
    public List<LayerPlane> planes(Band band) {
        List<BandedLayer> layers = layers(band);
        List<LayerPlane> planes = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= layers.size(); end++) {
            Parallax parallax = layers.get(start).parallax();
            if (end == layers.size() || !layers.get(end).parallax().equals(parallax)) {
                planes.add(plane(band, layers.subList(start, end), parallax));
                start = end;
            }
        }
        return planes;
    }

    /** With the middle of the view on this pixel, no plane is shifted. */
    @Internal
    public Point2D parallaxOrigin() {
        return new Point2D.Double(parallaxOrigin.getX() - picture.x, parallaxOrigin.getY() - picture.y);
    }

    /** The whole map as it looks in play, shrunk where needed so that neither side is longer than given. */
    public BufferedImage overview(int maxSide) {
        double scale = Math.min(1, (double) maxSide / Math.max(picture.width, picture.height));
        int width = Math.max(1, (int) Math.round(picture.width * scale));
        int height = Math.max(1, (int) Math.round(picture.height * scale));
        int samples = scale == 1 ? 1 : (int) Math.min(OVERSAMPLING, Math.max(2, 1 / scale));
        BufferedImage large = LayerPlane.blank(width * samples, height * samples);
        var thumbnail = new ThumbnailRenderer(renderer, picture, large);
        for (Band band : Band.values()) {
            planeOf(band).visit(picture, thumbnail::draw);
        }
        return ImageDownsampler.shrink(large, samples);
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
        return new LayerPlane(renderer, picture, visible, false, Parallax.NONE)
                .paint(new Rectangle(picture.getSize()), 1, 0);
    }

    private List<BandedLayer> layers(Band band) {
        return inPlay.stream().filter(layer -> layer.band() == band).toList();
    }

    private LayerPlane planeOf(Band band) {
        return Objects.requireNonNull(bands.get(band));
    }

    private LayerPlane plane(Band band, List<BandedLayer> layers, Parallax parallax) {
        return new LayerPlane(
                renderer, picture, layers.stream().map(BandedLayer::drawList).toList(), band == Band.SORTED, parallax);
    }
}
