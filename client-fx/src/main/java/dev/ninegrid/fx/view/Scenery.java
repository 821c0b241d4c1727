package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Area;
import dev.ninegrid.fx.draw.ChunkLayer;
import dev.ninegrid.fx.draw.Graphics;
import dev.ninegrid.fx.draw.Lens;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.draw.Pictures;
import dev.ninegrid.fx.draw.Workers;
import dev.ninegrid.fx.view.Props.Prop;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapPainter;
import dev.ninegrid.map.MapPainter.Band;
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
    private final MapPainter painter;
    private final Executor painterThread = Workers.serial("ninegrid-painter");
    private final ChunkLayer ground;
    private final ChunkLayer overhead;
    private final Props props;
    private final Color background;
    private @Nullable CompletableFuture<Image> overview;

    Scenery(GameMap map) {
        this.map = map;
        painter = new MapPainter(map);
        ground = new ChunkLayer(new BandSource(painter, map.projection(), Band.GROUND), painterThread);
        overhead = new ChunkLayer(new BandSource(painter, map.projection(), Band.OVERHEAD), painterThread);
        props = new Props(painter, painterThread);
        int argb = painter.background();
        background = Palette.NIGHT.interpolate(
                Color.rgb(argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff), (argb >>> 24) / 255.0);
    }

    GameMap map() {
        return map;
    }

    /** Has what the lens shows painted, and returns whether all of it has been. */
    boolean prepare(Lens lens, long timeMs) {
        double resolution = resolutionFor(lens.zoom());
        boolean flat = BandSource.isFlat(map.projection(), resolution);
        ground.update(lens, resolution, timeMs);
        overhead.update(lens, resolution, timeMs);
        if (!flat) {
            props.update(lens, timeMs);
        }
        boolean ready = ground.covers(lens) && overhead.covers(lens) && (flat || props.covers(lens));
        if (ready && overview == null) {
            overview = CompletableFuture.supplyAsync(
                    () -> Pictures.toFx(new MapPainter(map).overview(OVERVIEW_SIDE)),
                    Workers.serial("ninegrid-overview"));
        }
        return ready;
    }

    /** The software pipeline, which is the one without 3D, copies a picture much faster than it enlarges one. */
    private static double resolutionFor(double zoom) {
        return Graphics.IN_SOFTWARE && zoom == Math.rint(zoom) ? zoom : Math.min(1, ChunkLayer.resolutionNear(zoom));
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
        if (!ground.isOpaque(lens)) {
            graphics.setFill(background);
            graphics.fillRect(picture.x(), picture.y(), picture.width(), picture.height());
        }
        if (!ground.covers(lens)) {
            drawOverview(graphics, lens);
        }
        ground.draw(graphics, lens);
    }

    List<Prop> props() {
        return BandSource.isFlat(map.projection(), ground.shownResolution()) ? List.of() : props.byDepth();
    }

    void drawOverhead(GraphicsContext graphics, Lens lens) {
        overhead.draw(graphics, lens);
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
