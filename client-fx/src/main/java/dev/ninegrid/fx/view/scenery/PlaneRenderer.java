package dev.ninegrid.fx.view.scenery;

import dev.ninegrid.fx.draw.ChunkLayer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.platform.RenderPipeline;
import java.awt.geom.Point2D;
import java.util.concurrent.Executor;
import javafx.scene.canvas.GraphicsContext;

/** The chunks of layers that scroll together. Each method takes the camera's lens, and applies their parallax to it. */
final class PlaneRenderer {
    private final PlaneChunkSource source;
    private final Point2D parallaxOrigin;
    private final ChunkLayer chunks;

    PlaneRenderer(PlaneChunkSource source, Point2D parallaxOrigin, Executor painterThread) {
        this.source = source;
        this.parallaxOrigin = parallaxOrigin;
        chunks = new ChunkLayer(source, painterThread);
    }

    /**
     * The software pipeline, which is the one without 3D, copies a picture much faster than it enlarges one. Text is
     * painted at the screen's resolution in any pipeline, to be sharp.
     */
    static double resolutionFor(double zoom, boolean hasText) {
        if ((RenderPipeline.IN_SOFTWARE || hasText) && zoom == Math.rint(zoom)) {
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

    void draw(GraphicsContext graphics, Viewport camera) {
        chunks.draw(graphics, shifted(camera));
    }

    private Viewport shifted(Viewport camera) {
        return camera.withParallax(source.parallax(), parallaxOrigin);
    }
}
