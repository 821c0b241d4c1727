package dev.ninegrid.fx.view.scenery;

import dev.ninegrid.fx.draw.Bitmap;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.map.draw.LayerPlane;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The trees, houses and other props near the viewport, which are sorted by depth together with the units. */
public final class PropLayer {
    /** One prop. A unit whose feet are above its depth on the map is drawn behind it. */
    public record Prop(Bitmap image, int scale, double x, double y, double depth) {
        Prop movedBy(double pixelsX, double pixelsY) {
            return new Prop(image, scale, x + pixelsX, y + pixelsY, depth + pixelsY);
        }

        public void draw(Surface surface, Viewport viewport) {
            PixelRect area =
                    viewport.areaOf(x, y, x + (double) image.width() / scale, y + (double) image.height() / scale);
            if (area.overlaps(viewport.screen())) {
                surface.draw(image, area);
            }
        }
    }

    private record VisibleProps(PixelRect area, int textScale, List<Prop> props, long staleAtMs) {}

    private final LayerPlane plane;
    private final Point2D parallaxOrigin;
    private final Executor painterThread;

    // Only the painter's thread touches this.
    private final Map<BufferedImage, Bitmap> converted = new WeakHashMap<>();

    private VisibleProps listing = new VisibleProps(PixelRect.EMPTY, 1, List.of(), 0);
    private @Nullable CompletableFuture<VisibleProps> next;

    PropLayer(LayerPlane plane, Point2D parallaxOrigin, Executor painterThread) {
        this.plane = plane;
        this.parallaxOrigin = parallaxOrigin;
        this.painterThread = painterThread;
    }

    void update(Viewport viewport, long timeMs) {
        if (next != null && next.isDone()) {
            listing = next.join();
            next = null;
        }
        PixelRect visible = shifted(viewport).visible();
        int margin = Math.max(visible.width(), visible.height()) / 8;
        int textScale = plane.hasText() ? (int) Math.max(1, PlaneRenderer.resolutionFor(viewport.zoom(), true)) : 1;
        boolean stale = listing.staleAtMs() <= timeMs || listing.textScale() != textScale;
        if (next == null && (stale || !listing.area().contains(visible.grown(margin / 2)))) {
            next = CompletableFuture.supplyAsync(() -> list(visible.grown(margin), textScale, timeMs), painterThread);
        }
    }

    boolean covers(Viewport viewport) {
        return listing.area().contains(shifted(viewport).visible());
    }

    /** Farthest first, and moved by their parallax. */
    List<Prop> byDepth(Viewport viewport) {
        Viewport shifted = shifted(viewport);
        double x = (double) (viewport.left() - shifted.left()) / viewport.zoom();
        double y = (double) (viewport.top() - shifted.top()) / viewport.zoom();
        return x == 0 && y == 0
                ? listing.props()
                : listing.props().stream().map(prop -> prop.movedBy(x, y)).toList();
    }

    private Viewport shifted(Viewport camera) {
        return camera.withParallax(plane.parallax(), parallaxOrigin);
    }

    private VisibleProps list(PixelRect area, int textScale, long timeMs) {
        List<Prop> props = plane.billboards(area.toRectangle(), textScale, timeMs).stream()
                .map(billboard -> new Prop(
                        converted.computeIfAbsent(billboard.image(), Bitmap::of),
                        billboard.scale(),
                        billboard.x(),
                        billboard.y(),
                        billboard.depth()))
                .toList();
        return new VisibleProps(area, textScale, props, plane.nextChange(area.toRectangle(), timeMs));
    }
}
