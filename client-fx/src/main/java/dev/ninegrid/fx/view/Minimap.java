package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.draw.LabelRenderer;
import dev.ninegrid.fx.draw.MapOverlay;
import dev.ninegrid.fx.draw.MarkerShapes;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.fx.view.scenery.SceneryRenderer;
import dev.ninegrid.map.Portal;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A small image of the whole map, with the units in view and the camera's outline. A click on it walks there. */
final class Minimap extends StackPane {
    private static final double SIDE = 176;

    /** A walking unit moves about one pixel of the minimap in this time. */
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final PixelCanvas canvas = new PixelCanvas();
    private final LabelRenderer labels = new LabelRenderer();
    private final GameVisuals visuals;
    private @Nullable Viewport viewport;
    private long drawnAtNanos;

    Minimap(GameVisuals visuals, Consumer<Position> walk) {
        this.visuals = visuals;
        setId("minimap");
        setAccessibleText(tr("Minimap"));
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
        canvas.setPrefSize(SIDE, SIDE);
        getChildren().add(canvas);
        canvas.setOnMouseClicked(click -> {
            if (viewport != null) {
                walk.accept(viewport.worldAt(click.getX() * viewport.density(), click.getY() * viewport.density()));
            }
        });
    }

    void draw(
            SceneryRenderer scenery,
            Viewport camera,
            RenderState state,
            List<MapOverlay> overlays,
            @Nullable Position goal) {
        long now = System.nanoTime();
        if (viewport != null && now - drawnAtNanos < REDRAW_NANOS) {
            return;
        }
        drawnAtNanos = now;
        PixelRect picture = camera.mapBounds();
        double fit = SIDE / Math.max(picture.width(), picture.height());
        canvas.setPrefSize(Math.ceil(picture.width() * fit), Math.ceil(picture.height() * fit));
        double density = canvas.density();
        Viewport small = new Viewport(
                camera.projection(), fit * density, 0, 0, canvas.deviceWidth(), canvas.deviceHeight(), density);
        viewport = small;

        GraphicsContext graphics = canvas.clear();
        graphics.setImageSmoothing(true);
        scenery.drawOverview(graphics, small);
        var shapes = new ShapeRenderer(graphics, small, labels);
        overlays.forEach(overlay -> overlay.drawOnMinimap(shapes, state));

        PixelRect seen = camera.visible().intersection(picture);
        double left = small.x(seen.x());
        double top = small.y(seen.y());
        graphics.setStroke(Palette.TEXT);
        graphics.setLineWidth(1);
        graphics.strokeRect(left + 0.5, top + 0.5, small.x(seen.right()) - left - 1, small.y(seen.bottom()) - top - 1);

        for (Portal portal : scenery.map().portals()) {
            MarkerShapes.diamond(shapes, portal.area().points().get(0), 4, Palette.VIOLET);
        }
        for (Unit unit : state.units()) {
            if (!unit.isProjectile()) {
                shapes.dot(unit.position(), 1, visuals.colorOf(unit));
            }
        }
        if (goal != null) {
            MarkerShapes.ring(shapes, goal, 4, Palette.GOLD, 2);
        }
        shapes.dot(state.ownPosition(), 2, Palette.GOLD);
    }
}
