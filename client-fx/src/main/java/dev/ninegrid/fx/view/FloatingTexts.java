package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/**
 * The texts that rise from units, such as damage numbers. No two overlap: a newer text pushes older ones up, and one
 * that is pushed too far from its unit is dropped.
 */
final class FloatingTexts {
    private static final int MAX_TEXTS = 40;
    private static final double SECONDS = 1.1;

    // In layout units.
    private static final double FONT_SIZE = 15;
    private static final double LINE_HEIGHT = 17;
    private static final double OUTLINE = 3;
    private static final double RISE = 36;
    private static final double MAX_HEIGHT = 5 * LINE_HEIGHT;

    /** Newest first. */
    private final Deque<RisingText> texts = new ArrayDeque<>();

    private static final class RisingText {
        final Unit unit;
        final String text;
        final Color color;
        final long startNanos;
        final double width;

        /** It never sinks again after it has been pushed up. */
        double height;

        RisingText(Unit unit, String text, Color color, long startNanos, double width) {
            this.unit = unit;
            this.text = text;
            this.color = color;
            this.startNanos = startNanos;
            this.width = width;
        }
    }

    record PlacedText(String text, Color color, PixelRect area, double opacity) {}

    /** The width of a text, in layout units. */
    static double widthOf(String text) {
        var measured = new Text(text);
        measured.setFont(fontAt(1));
        return measured.getLayoutBounds().getWidth() + OUTLINE;
    }

    void add(Unit unit, String text, double width, Color color, long nanos) {
        if (texts.size() == MAX_TEXTS) {
            texts.removeLast();
        }
        texts.addFirst(new RisingText(unit, text, color, nanos, width));
    }

    void clear() {
        texts.clear();
    }

    /** @param anchors gives the point in device pixels from which a unit's texts rise */
    List<PlacedText> layOut(long nanos, double density, Function<Unit, Point2D> anchors) {
        var placed = new ArrayList<PlacedText>();
        int lineHeight = (int) Math.ceil(LINE_HEIGHT * density);
        for (Iterator<RisingText> each = texts.iterator(); each.hasNext(); ) {
            RisingText text = each.next();
            double progress = Math.max(0, (nanos - text.startNanos) / 1e9 / SECONDS);
            Point2D anchor = anchors.apply(text.unit);
            int floor = (int) Math.round(anchor.getY());
            int width = (int) Math.ceil(text.width * density);
            int rise = (int) Math.round(Math.max(text.height, RISE * progress) * density);
            PixelRect area = liftedClearOf(
                    placed,
                    new PixelRect((int) anchor.getX() - width / 2, floor - rise - lineHeight, width, lineHeight));
            text.height = (floor - area.bottom()) / density;
            if (progress > 1 || text.height > MAX_HEIGHT) {
                each.remove();
            } else {
                placed.add(new PlacedText(text.text, text.color, area, Math.min(1, 3 * (1 - progress))));
            }
        }
        return placed;
    }

    private static PixelRect liftedClearOf(List<PlacedText> placed, PixelRect area) {
        for (PlacedText other : placed) {
            if (other.area().overlaps(area)) {
                return liftedClearOf(
                        placed, new PixelRect(area.x(), other.area().y() - area.height(), area.width(), area.height()));
            }
        }
        return area;
    }

    static void draw(GraphicsContext graphics, List<PlacedText> placed, double density) {
        for (PlacedText text : placed) {
            double x = text.area().x() + text.area().width() / 2.0;
            graphics.setGlobalAlpha(text.opacity());
            graphics.setFont(fontAt(density));
            graphics.setTextAlign(TextAlignment.CENTER);
            graphics.setTextBaseline(VPos.BOTTOM);
            graphics.setStroke(Palette.NIGHT);
            graphics.setLineWidth(OUTLINE * density);
            graphics.setLineJoin(StrokeLineJoin.ROUND);
            graphics.strokeText(text.text(), x, text.area().bottom());
            graphics.setFill(text.color());
            graphics.fillText(text.text(), x, text.area().bottom());
        }
        graphics.setGlobalAlpha(1);
    }

    private static Font fontAt(double density) {
        return Font.font(null, FontWeight.BOLD, FONT_SIZE * density);
    }
}
