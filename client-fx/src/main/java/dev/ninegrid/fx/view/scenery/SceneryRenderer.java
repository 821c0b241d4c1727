package dev.ninegrid.fx.view.scenery;

import dev.ninegrid.fx.async.BackgroundExecutors;
import dev.ninegrid.fx.draw.Bitmap;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.view.scenery.PropLayer.Prop;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.draw.LayerPlane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Draws one map's ground, props, overhead layers and overview image. */
public final class SceneryRenderer {
    private static final int OVERVIEW_SIDE = 768;

    private final GameMap map;
    private final Executor painterThread = BackgroundExecutors.serial("ninegrid-painter");
    private final List<PlaneRenderer> ground = new ArrayList<>();
    private final List<PlaneRenderer> overhead = new ArrayList<>();
    private final List<PropLayer> props = new ArrayList<>();
    private final Color background;
    private @Nullable CompletableFuture<Bitmap> overview;

    public SceneryRenderer(GameMap map) {
        this.map = map;
        var painter = new MapPainter(map);
        addPlanes(painter);
        int argb = painter.background();
        background = Palette.NIGHT.interpolate(
                Color.rgb(argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff), (argb >>> 24) / 255.0);
    }

    /**
     * When the map is flattened, the lowest of neighbouring planes with the same parallax paints them all. Its list is
     * filled as the higher planes are found.
     */
    private void addPlanes(MapPainter painter) {
        List<LayerPlane> flat = new ArrayList<>();
        for (Band band : Band.values()) {
            for (LayerPlane plane : painter.planes(band)) {
                boolean lowest = flat.isEmpty() || !flat.get(0).parallax().equals(plane.parallax());
                if (lowest) {
                    flat = new ArrayList<>();
                }
                flat.add(plane);
                if (band == Band.SORTED) {
                    props.add(new PropLayer(plane, painter.parallaxOrigin(), painterThread));
                }
                if (lowest || band != Band.SORTED) {
                    var source = new PlaneChunkSource(
                            map.projection(),
                            plane.parallax(),
                            band == Band.SORTED ? null : plane,
                            lowest ? flat : List.of());
                    List<PlaneRenderer> views = band == Band.OVERHEAD ? overhead : ground;
                    views.add(new PlaneRenderer(source, painter.parallaxOrigin(), painterThread));
                }
            }
        }
    }

    public GameMap map() {
        return map;
    }

    /** Requests the chunks and props in the viewport, and returns whether all of them are ready. */
    public boolean prepare(Viewport viewport, long timeMs) {
        boolean ready = update(ground, viewport, timeMs);
        ready &= update(overhead, viewport, timeMs);
        if (!PlaneChunkSource.isFlat(map.projection(), PlaneRenderer.resolutionFor(viewport.zoom(), false))) {
            for (PropLayer each : props) {
                each.update(viewport, timeMs);
                ready &= each.covers(viewport);
            }
        }
        if (ready && overview == null) {
            overview = CompletableFuture.supplyAsync(
                    () -> Bitmap.of(new MapPainter(map).overview(OVERVIEW_SIDE)),
                    BackgroundExecutors.serial("ninegrid-overview"));
        }
        return ready;
    }

    private static boolean update(List<PlaneRenderer> views, Viewport viewport, long timeMs) {
        views.forEach(view -> view.update(viewport, timeMs));
        return views.stream().allMatch(view -> view.covers(viewport));
    }

    /** Covers the whole canvas, so it need not be cleared first. */
    public void drawGround(Surface surface, Viewport viewport) {
        PixelRect picture = pictureOf(viewport);
        if (!picture.contains(viewport.screen())) {
            surface.fill(viewport.screen(), Palette.NIGHT);
        }
        if (ground.stream().noneMatch(view -> view.isOpaque(viewport))) {
            surface.fill(picture, background);
        }
        if (!ground.isEmpty() && !ground.get(0).covers(viewport)) {
            drawOverview(surface, viewport);
        }
        ground.forEach(view -> view.draw(surface, viewport));
    }

    /** Farthest first. */
    public List<Prop> props(Viewport viewport) {
        if (ground.stream().anyMatch(PlaneRenderer::isShownFlat)) {
            return List.of();
        }
        return props.size() == 1
                ? props.get(0).byDepth(viewport)
                : props.stream()
                        .flatMap(each -> each.byDepth(viewport).stream())
                        .sorted(Comparator.comparingDouble(Prop::depth))
                        .toList();
    }

    public void drawOverhead(Surface surface, Viewport viewport) {
        overhead.forEach(view -> view.draw(surface, viewport));
    }

    /** Draws the whole map from the overview image, if that has been painted yet. */
    public void drawOverview(Surface surface, Viewport viewport) {
        if (overview != null && overview.isDone()) {
            surface.draw(overview.join(), pictureOf(viewport));
        }
    }

    private static PixelRect pictureOf(Viewport viewport) {
        return viewport.areaOf(
                0, 0, viewport.mapBounds().right(), viewport.mapBounds().bottom());
    }
}
