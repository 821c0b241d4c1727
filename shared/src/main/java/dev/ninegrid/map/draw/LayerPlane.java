package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.Parallax;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Consecutive layers that are painted as one image. Areas are in the pixels of the map's picture, with no parallax
 * applied: the caller shifts the result.
 */
public final class LayerPlane {
    public static final int MAX_PIXELS = 1 << 28;

    /** A sprite of text is enlarged only while its longer side stays within this. */
    private static final int LONGEST_ENLARGED_SPRITE = 2_048;

    /** A draw item as an image, with {@code scale} of its pixels for each pixel of the map. */
    public record Billboard(BufferedImage image, int scale, int x, int y, double depth) {}

    private final DrawItemRenderer renderer;
    private final Rectangle picture;
    private final List<LayerDrawList> layers;
    private final boolean sorted;
    private final Parallax parallax;
    private final boolean hasText;
    private final Map<DrawItem, DrawItem> raisedTexts = new HashMap<>();

    /**
     * @param picture the map's picture on the screen
     * @param sorted whether items are drawn by depth, and not layer by layer
     */
    public LayerPlane(
            DrawItemRenderer renderer,
            Rectangle picture,
            List<LayerDrawList> layers,
            boolean sorted,
            Parallax parallax) {
        this.renderer = renderer;
        this.picture = picture;
        this.layers = List.copyOf(layers);
        this.sorted = sorted;
        this.parallax = parallax;
        hasText = layers.stream().anyMatch(LayerDrawList::hasText);
    }

    public Parallax parallax() {
        return parallax;
    }

    public boolean isEmpty() {
        return layers.isEmpty();
    }

    /** Text is the one thing that gains detail from a scale above 1. */
    public boolean hasText() {
        return hasText;
    }

    /** Paints an area, with {@code scale} pixels to one of the map's. */
    public BufferedImage paint(Rectangle pixels, int scale, long timeMs) {
        Rectangle2D area = onScreen(pixels);
        BufferedImage image = blank(pixels.width * scale, pixels.height * scale);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(scale, scale);
        graphics.translate(-area.getX(), -area.getY());
        visit(area, item -> renderer.draw(graphics, item, timeMs));
        graphics.dispose();
        return image;
    }

    /** Returns each item as an image of its own, in drawing order. */
    public List<Billboard> billboards(Rectangle pixels, int textScale, long timeMs) {
        List<Billboard> billboards = new ArrayList<>();
        visit(onScreen(pixels), item -> {
            Appearance appearance = item.appearance();
            int scale = appearance instanceof TextAppearance
                    ? (int) Math.max(
                            1,
                            Math.min(
                                    textScale,
                                    LONGEST_ENLARGED_SPRITE / Math.max(appearance.width(), appearance.height())))
                    : 1;
            billboards.add(new Billboard(
                    renderer.sprite(appearance, scale, timeMs),
                    scale,
                    (int) Math.round(item.x()) - picture.x,
                    (int) Math.round(item.y()) - picture.y,
                    item.depth() - picture.y));
        });
        return billboards;
    }

    /** The first time after the given one at which an animation changes the area; Long.MAX_VALUE for never. */
    public long nextChange(Rectangle pixels, long timeMs) {
        long[] soonest = {Long.MAX_VALUE};
        for (LayerDrawList layer : layers) {
            if (layer.isAnimated()) {
                layer.visit(
                        onScreen(pixels),
                        item -> soonest[0] =
                                Math.min(soonest[0], item.appearance().nextChange(timeMs)));
            }
        }
        return soonest[0];
    }

    /** Visits the items that intersect an area of the screen, in drawing order. */
    public void visit(Rectangle2D area, Consumer<DrawItem> visitor) {
        if (!sorted) {
            layers.forEach(layer -> layer.visit(area, visitor));
            return;
        }
        List<DrawItem> items = new ArrayList<>();
        layers.forEach(layer -> layer.visit(area, items::add));
        if (hasText) {
            items.replaceAll(item -> item.appearance() instanceof TextAppearance
                    ? raisedTexts.computeIfAbsent(item, this::raise)
                    : item);
        }
        items.sort(Comparator.comparingDouble(DrawItem::depth));
        items.forEach(visitor);
    }

    /**
     * Gives a text the greatest depth of the items that Tiled draws under it. Sorted by its own lower edge, the text of
     * a sign would be hidden behind the sign.
     */
    private DrawItem raise(DrawItem text) {
        var inside = new Rectangle2D.Double(
                text.x() + 0.5,
                text.y() + 0.5,
                text.appearance().width() - 1,
                text.appearance().height() - 1);
        List<DrawItem> overlapping = new ArrayList<>();
        layers.forEach(layer -> layer.visit(inside, overlapping::add));
        double depth = overlapping.stream()
                .takeWhile(item -> !item.equals(text))
                .mapToDouble(DrawItem::depth)
                .reduce(text.depth(), Math::max);
        return new DrawItem(text.appearance(), text.x(), text.y(), depth);
    }

    private Rectangle2D onScreen(Rectangle pixels) {
        return new Rectangle2D.Double(
                pixels.getX() + picture.x, pixels.getY() + picture.y, pixels.width, pixels.height);
    }

    /**
     * A transparent image.
     *
     * @throws IllegalArgumentException if it would have more than {@link #MAX_PIXELS} or not fit in memory
     */
    public static BufferedImage blank(int width, int height) {
        long most = Math.min(MAX_PIXELS, Runtime.getRuntime().maxMemory() / 2 / Integer.BYTES);
        if ((long) width * height > most) {
            throw new IllegalArgumentException(
                    "A picture of " + width + "x" + height + " pixels is more than the " + MapText.count(most)
                            + " that one image can hold here. Draw a smaller map, or a part of this one.");
        }
        return new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    }
}
