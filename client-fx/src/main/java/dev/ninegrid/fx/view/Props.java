package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Area;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Pictures;
import dev.ninegrid.map.draw.Plane;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** The trees, houses and all else that units pass before and behind, as far as they are near the viewport. */
final class Props {
    /** A unit whose feet are higher up the picture than the depth stands behind it. */
    record Prop(Image image, int scale, double x, double y, double depth) {
        Prop movedBy(double pixelsX, double pixelsY) {
            return new Prop(image, scale, x + pixelsX, y + pixelsY, depth + pixelsY);
        }

        void draw(GraphicsContext graphics, Lens lens) {
            double left = lens.x(x);
            double top = lens.y(y);
            double right = lens.x(x + image.getWidth() / scale);
            double bottom = lens.y(y + image.getHeight() / scale);
            if (right > 0 && bottom > 0 && left < lens.width() && top < lens.height()) {
                graphics.drawImage(image, left, top, right - left, bottom - top);
            }
        }
    }

    private record Listing(Area area, int textScale, List<Prop> props, long staleAtMs) {}

    private final Plane plane;
    private final Point2D parallaxOrigin;
    private final Executor painterThread;

    // Only the painter's thread touches this.
    private final Map<BufferedImage, Image> converted = new WeakHashMap<>();

    private Listing listing = new Listing(Area.EMPTY, 1, List.of(), 0);
    private @Nullable CompletableFuture<Listing> next;

    Props(Plane plane, Point2D parallaxOrigin, Executor painterThread) {
        this.plane = plane;
        this.parallaxOrigin = parallaxOrigin;
        this.painterThread = painterThread;
    }

    void update(Lens lens, long timeMs) {
        if (next != null && next.isDone()) {
            listing = next.join();
            next = null;
        }
        Area visible = shifted(lens).visible();
        int margin = Math.max(visible.width(), visible.height()) / 8;
        int textScale = plane.hasText() ? (int) Math.max(1, PlaneView.resolutionFor(lens.zoom(), true)) : 1;
        boolean stale = listing.staleAtMs() <= timeMs || listing.textScale() != textScale;
        if (next == null && (stale || !listing.area().contains(visible.grown(margin / 2)))) {
            next = CompletableFuture.supplyAsync(() -> list(visible.grown(margin), textScale, timeMs), painterThread);
        }
    }

    boolean covers(Lens lens) {
        return listing.area().contains(shifted(lens).visible());
    }

    /** Farthest first, and moved by their parallax. */
    List<Prop> byDepth(Lens lens) {
        Lens shifted = shifted(lens);
        double x = (double) (lens.left() - shifted.left()) / lens.zoom();
        double y = (double) (lens.top() - shifted.top()) / lens.zoom();
        return x == 0 && y == 0
                ? listing.props()
                : listing.props().stream().map(prop -> prop.movedBy(x, y)).toList();
    }

    private Lens shifted(Lens camera) {
        return camera.withParallax(plane.parallax(), parallaxOrigin);
    }

    private Listing list(Area area, int textScale, long timeMs) {
        List<Prop> props = plane.billboards(area.toRectangle(), textScale, timeMs).stream()
                .map(billboard -> new Prop(
                        converted.computeIfAbsent(billboard.image(), Pictures::toFx),
                        billboard.scale(),
                        billboard.x(),
                        billboard.y(),
                        billboard.depth()))
                .toList();
        return new Listing(area, textScale, props, plane.nextChange(area.toRectangle(), timeMs));
    }
}
