package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.Parallax;
import dev.ninegrid.map.model.Text;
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
 * Layers that are painted as one picture. Areas are in the pixels of the map's picture, with no parallax applied: the
 * caller shifts the result.
 */
public final class Plane {
    public static final int MAX_PIXELS = 1 << 28;

    /** A sprite of text is enlarged only while its longer side stays within this. */
    private static final int LONGEST_ENLARGED_SPRITE = 2_048;

    /** A stamp as an image, with {@code scale} of its pixels to one of the map's. */
    public record Billboard(BufferedImage image, int scale, int x, int y, double depth) {}

    private final Brush brush;
    private final Rectangle picture;
    private final List<Stamps> layers;
    private final boolean sorted;
    private final Parallax parallax;
    private final boolean hasText;
    private final Map<Stamp, Stamp> raisedTexts = new HashMap<>();

    /**
     * @param picture the map's picture on the screen
     * @param sorted whether stamps are drawn by depth, and not layer by layer
     */
    public Plane(Brush brush, Rectangle picture, List<Stamps> layers, boolean sorted, Parallax parallax) {
        this.brush = brush;
        this.picture = picture;
        this.layers = List.copyOf(layers);
        this.sorted = sorted;
        this.parallax = parallax;
        hasText = layers.stream().anyMatch(Stamps::hasText);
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
        visit(area, stamp -> brush.draw(graphics, stamp, timeMs));
        graphics.dispose();
        return image;
    }

    /** Each stamp as an image of its own, in drawing order. */
    public List<Billboard> billboards(Rectangle pixels, int textScale, long timeMs) {
        List<Billboard> billboards = new ArrayList<>();
        visit(onScreen(pixels), stamp -> {
            Look look = stamp.look();
            int scale = look instanceof TextLook
                    ? (int) Math.max(
                            1, Math.min(textScale, LONGEST_ENLARGED_SPRITE / Math.max(look.width(), look.height())))
                    : 1;
            billboards.add(new Billboard(
                    brush.sprite(look, scale, timeMs),
                    scale,
                    (int) Math.round(stamp.x()) - picture.x,
                    (int) Math.round(stamp.y()) - picture.y,
                    stamp.depth() - picture.y));
        });
        return billboards;
    }

    /** The first time after the given one at which an animation changes the area; Long.MAX_VALUE for never. */
    public long nextChange(Rectangle pixels, long timeMs) {
        long[] soonest = {Long.MAX_VALUE};
        for (Stamps layer : layers) {
            if (layer.isAnimated()) {
                layer.visit(
                        onScreen(pixels),
                        stamp -> soonest[0] = Math.min(soonest[0], stamp.look().nextChange(timeMs)));
            }
        }
        return soonest[0];
    }

    /** Gives the stamps that meet an area of the screen, in drawing order. */
    public void visit(Rectangle2D area, Consumer<Stamp> visitor) {
        if (!sorted) {
            layers.forEach(layer -> layer.visit(area, visitor));
            return;
        }
        List<Stamp> stamps = new ArrayList<>();
        layers.forEach(layer -> layer.visit(area, stamps::add));
        if (hasText) {
            stamps.replaceAll(stamp ->
                    stamp.look() instanceof TextLook ? raisedTexts.computeIfAbsent(stamp, this::raise) : stamp);
        }
        stamps.sort(Comparator.comparingDouble(Stamp::depth));
        stamps.forEach(visitor);
    }

    /** Text stands with what Tiled draws under it. By its own lower edge, it would be behind the sign that it is on. */
    private Stamp raise(Stamp text) {
        var inside = new Rectangle2D.Double(
                text.x() + 0.5,
                text.y() + 0.5,
                text.look().width() - 1,
                text.look().height() - 1);
        List<Stamp> overlapping = new ArrayList<>();
        layers.forEach(layer -> layer.visit(inside, overlapping::add));
        double depth = overlapping.stream()
                .takeWhile(stamp -> !stamp.equals(text))
                .mapToDouble(Stamp::depth)
                .reduce(text.depth(), Math::max);
        return new Stamp(text.look(), text.x(), text.y(), depth);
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
            throw new IllegalArgumentException("A picture of " + width + "x" + height + " pixels is more than the "
                    + Text.count(most) + " that one image can hold here. Draw a smaller map, or a part of this one.");
        }
        return new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
    }
}
