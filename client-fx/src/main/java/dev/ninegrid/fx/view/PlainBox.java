package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Surface;
import dev.ninegrid.fx.draw.Viewport;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.Arrays;
import java.util.List;
import javafx.scene.paint.Color;

/** An obstacle's box on screen, which stands in for a sprite. It is filled while the obstacle blocks. */
final class PlainBox {
    private final double[] xs;
    private final double[] ys;

    PlainBox(Bounds box, Viewport viewport) {
        List<Position> corners = Shape.rectangle(box).points();
        xs = corners.stream().mapToDouble(viewport::x).toArray();
        ys = corners.stream().mapToDouble(viewport::y).toArray();
    }

    double top() {
        return Arrays.stream(ys).min().orElseThrow();
    }

    double bottom() {
        return Arrays.stream(ys).max().orElseThrow();
    }

    void draw(Surface surface, Color color, boolean open, double lineWidth) {
        if (!open) {
            surface.fillPolygon(xs, ys, color);
        }
        surface.strokePolygon(xs, ys, open ? color : Palette.NIGHT, lineWidth);
    }
}
