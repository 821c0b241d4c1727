package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Area;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Pictures;
import dev.ninegrid.fx.draw.Workers;
import dev.ninegrid.fx.view.Props.Prop;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.MapPainter.Band;
import dev.ninegrid.map.draw.Plane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** All the pictures of one map. */
final class Scenery {
    private static final int OVERVIEW_SIDE = 384;

    private final GameMap map;
    private final Executor painterThread = Workers.serial("ninegrid-painter");
    private final List<PlaneView> ground = new ArrayList<>();
    private final List<PlaneView> overhead = new ArrayList<>();
    private final List<Props> props = new ArrayList<>();
    private final Color background;
    private @Nullable CompletableFuture<Image> overview;

    Scenery(GameMap map) {
        this.map = map;
        var painter = new MapPainter(map);
        addPlanes(painter);
        int argb = painter.background();
        background = Palette.NIGHT.interpolate(
                Color.rgb(argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff), (argb >>> 24) / 255.0);
    }

    /** In a flat map, the lowest of neighbouring planes that scroll together paints them all. Its list grows as they are found. */
    private void addPlanes(MapPainter painter) {
        List<Plane> flat = new ArrayList<>();
        for (Band band : Band.values()) {
            for (Plane plane : painter.planes(band)) {
                boolean lowest = flat.isEmpty() || !flat.get(0).parallax().equals(plane.parallax());
                if (lowest) {
                    flat = new ArrayList<>();
                }
                flat.add(plane);
                if (band == Band.SORTED) {
                    props.add(new Props(plane, painter.parallaxOrigin(), painterThread));
                }
                if (lowest || band != Band.SORTED) {
                    var source = new PlaneSource(
                            map.projection(),
                            plane.parallax(),
                            band == Band.SORTED ? null : plane,
                            lowest ? flat : List.of());
                    List<PlaneView> views = band == Band.OVERHEAD ? overhead : ground;
                    views.add(new PlaneView(source, painter.parallaxOrigin(), painterThread));
                }
            }
        }
    }

    GameMap map() {
        return map;
    }

    /** Has what the lens shows painted, and returns whether all of it has been. */
    boolean prepare(Lens lens, long timeMs) {
        boolean ready = update(ground, lens, timeMs);
        ready &= update(overhead, lens, timeMs);
        if (!PlaneSource.isFlat(map.projection(), PlaneView.resolutionFor(lens.zoom(), false))) {
            for (Props each : props) {
                each.update(lens, timeMs);
                ready &= each.covers(lens);
            }
        }
        if (ready && overview == null) {
            overview = CompletableFuture.supplyAsync(
                    () -> Pictures.toFx(new MapPainter(map).overview(OVERVIEW_SIDE)),
                    Workers.serial("ninegrid-overview"));
        }
        return ready;
    }

    private static boolean update(List<PlaneView> views, Lens lens, long timeMs) {
        views.forEach(view -> view.update(lens, timeMs));
        return views.stream().allMatch(view -> view.covers(lens));
    }

    /** Leaves no dot as it was. */
    void drawGround(Pen pen) {
        GraphicsContext graphics = pen.graphics();
        Lens lens = pen.lens();
        Area picture = Area.around(
                lens.x(0),
                lens.y(0),
                lens.x(lens.picture().right()),
                lens.y(lens.picture().bottom()));
        pen.fillAllBut(picture, Palette.NIGHT);
        if (ground.stream().noneMatch(view -> view.isOpaque(lens))) {
            graphics.setFill(background);
            graphics.fillRect(picture.x(), picture.y(), picture.width(), picture.height());
        }
        if (!ground.isEmpty() && !ground.get(0).covers(lens)) {
            drawOverview(graphics, lens);
        }
        ground.forEach(view -> view.draw(graphics, lens));
    }

    /** Farthest first. */
    List<Prop> props(Lens lens) {
        if (ground.stream().anyMatch(PlaneView::isShownFlat)) {
            return List.of();
        }
        return props.size() == 1
                ? props.get(0).byDepth(lens)
                : props.stream()
                        .flatMap(each -> each.byDepth(lens).stream())
                        .sorted(Comparator.comparingDouble(Prop::depth))
                        .toList();
    }

    void drawOverhead(GraphicsContext graphics, Lens lens) {
        overhead.forEach(view -> view.draw(graphics, lens));
    }

    /** Draws the whole map from a small picture, once there is one. */
    void drawOverview(GraphicsContext graphics, Lens lens) {
        Area picture = lens.picture();
        overview()
                .ifPresent(image -> graphics.drawImage(
                        image,
                        lens.x(0),
                        lens.y(0),
                        lens.x(picture.right()) - lens.x(0),
                        lens.y(picture.bottom()) - lens.y(0)));
    }

    private Optional<Image> overview() {
        return overview != null && overview.isDone() ? Optional.of(overview.join()) : Optional.empty();
    }
}
