package dev.ninegrid.fx.view;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.fx.draw.Area;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.draw.Signs;
import dev.ninegrid.fx.draw.Tags;
import dev.ninegrid.map.Portal;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The whole map in small, with the units in view and the camera's frame. A click on it walks there. */
final class Minimap extends StackPane {
    private static final double SIDE = 176;

    /** A walker moves by about a dot in that time. */
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final PixelCanvas canvas = new PixelCanvas();
    private final Tags tags = new Tags();
    private final GameLook look;
    private @Nullable Lens lens;
    private long drawnAtNanos;

    Minimap(GameLook look, Consumer<Position> walk) {
        this.look = look;
        setId("minimap");
        setAccessibleText(tr("Minimap"));
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
        canvas.setPrefSize(SIDE, SIDE);
        getChildren().add(canvas);
        canvas.setOnMouseClicked(click -> {
            if (lens != null) {
                walk.accept(lens.worldAt(click.getX() * lens.density(), click.getY() * lens.density()));
            }
        });
    }

    void draw(Scenery scenery, Lens camera, Moment moment, List<Decoration> decorations, @Nullable Position goal) {
        long now = System.nanoTime();
        if (lens != null && now - drawnAtNanos < REDRAW_NANOS) {
            return;
        }
        drawnAtNanos = now;
        Area picture = camera.picture();
        double fit = SIDE / Math.max(picture.width(), picture.height());
        canvas.setPrefSize(Math.ceil(picture.width() * fit), Math.ceil(picture.height() * fit));
        double density = canvas.density();
        Lens small = new Lens(camera.projection(), fit * density, 0, 0, canvas.dotsWide(), canvas.dotsHigh(), density);
        lens = small;

        GraphicsContext graphics = canvas.clear();
        graphics.setImageSmoothing(true);
        scenery.drawOverview(graphics, small);
        var pen = new Pen(graphics, small, tags);
        decorations.forEach(decoration -> decoration.drawOnMinimap(pen, moment));

        Area seen = camera.visible().within(picture);
        double left = small.x(seen.x());
        double top = small.y(seen.y());
        graphics.setStroke(Palette.TEXT);
        graphics.setLineWidth(1);
        graphics.strokeRect(left + 0.5, top + 0.5, small.x(seen.right()) - left - 1, small.y(seen.bottom()) - top - 1);

        for (Portal portal : scenery.map().portals()) {
            Signs.diamond(pen, portal.area().points().get(0), 4, Palette.VIOLET);
        }
        for (Unit unit : moment.units()) {
            pen.dot(unit.position(), 1, look.colorOf(unit));
        }
        if (goal != null) {
            Signs.ring(pen, goal, 4, Palette.GOLD, 2);
        }
        pen.dot(moment.ownPlace(), 2, Palette.GOLD);
    }
}
