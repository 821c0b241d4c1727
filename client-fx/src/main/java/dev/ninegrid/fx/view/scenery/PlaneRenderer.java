package dev.ninegrid.fx.view.scenery;

import dev.ninegrid.fx.draw.ChunkLayer;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.draw.Viewport;
import java.awt.geom.Point2D;
import java.util.concurrent.Executor;

/**
 * Draws the chunks of layers that scroll together. Each method takes the camera's viewport and applies the parallax.
 */
final class PlaneRenderer {
    private final PlaneChunkSource source;
    private final Point2D parallaxOrigin;
    private final ChunkLayer chunks;

    PlaneRenderer(PlaneChunkSource source, Point2D parallaxOrigin, Executor painterThread) {
        this.source = source;
        this.parallaxOrigin = parallaxOrigin;
        chunks = new ChunkLayer(source, painterThread);
    }

    /** Chooses the chunks' resolution. Text is painted at the screen's resolution, so that it is sharp. */
    static double resolutionFor(double zoom, boolean hasText) {
        if (hasText && zoom == Math.rint(zoom)) {
            return zoom;
        }
        double near = ChunkLayer.resolutionNear(zoom);
        return hasText ? near : Math.min(1, near);
    }

    void update(Viewport camera, long timeMs) {
        chunks.update(shifted(camera), resolutionFor(camera.zoom(), source.hasText()), timeMs);
    }

    boolean covers(Viewport camera) {
        return chunks.covers(shifted(camera));
    }

    boolean isOpaque(Viewport camera) {
        return chunks.isOpaque(shifted(camera));
    }

    boolean isShownFlat() {
        return source.isFlat(chunks.shownResolution());
    }

    void draw(Surface surface, Viewport camera) {
        chunks.draw(surface, shifted(camera));
    }

    private Viewport shifted(Viewport camera) {
        return camera.withParallax(source.parallax(), parallaxOrigin);
    }
}
