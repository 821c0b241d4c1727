package dev.ninegrid.fx.play;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javafx.geometry.Rectangle2D;

/** Tracks which parts of the screen are taken, and finds the room that is left in a column. */
final class PanelSpaceAllocator {
    static final double GAP = 8;

    private final double height;
    private final List<Rectangle2D> taken = new ArrayList<>();

    /** A free stretch of a column. It already keeps a gap to whatever is above and below it. */
    record Span(double top, double bottom) {
        double height() {
            return bottom - top;
        }
    }

    PanelSpaceAllocator(double height) {
        this.height = height;
    }

    Rectangle2D take(double x, double y, double width, double height) {
        var area = new Rectangle2D(x, y, Math.max(0, width), Math.max(0, height));
        if (width > 0 && height > 0) {
            taken.add(area);
        }
        return area;
    }

    void release(Rectangle2D area) {
        taken.remove(area);
    }

    Span highest(double x, double width) {
        return spans(x, width).get(0);
    }

    /** The highest span that is at least this tall, or else the tallest. */
    Span highestFitting(double x, double width, double wanted) {
        return spans(x, width).stream()
                .filter(span -> span.height() >= wanted)
                .findFirst()
                .orElseGet(() -> tallest(x, width));
    }

    Span lowest(double x, double width) {
        List<Span> spans = spans(x, width);
        return spans.get(spans.size() - 1);
    }

    Span tallest(double x, double width) {
        return spans(x, width).stream()
                .max(Comparator.comparingDouble(Span::height))
                .orElseThrow();
    }

    /** From top to bottom, without slivers too low for a line of text. A full column has one empty span. */
    private List<Span> spans(double x, double width) {
        var spans = new ArrayList<Span>();
        double top = GAP;
        List<Rectangle2D> inColumn = taken.stream()
                .filter(area -> area.getMinX() < x + width && area.getMaxX() > x)
                .sorted(Comparator.comparingDouble(Rectangle2D::getMinY))
                .toList();
        for (Rectangle2D area : inColumn) {
            spans.add(new Span(top, area.getMinY() - GAP));
            top = Math.max(top, area.getMaxY() + GAP);
        }
        spans.add(new Span(top, height - GAP));
        spans.removeIf(span -> span.height() < 3 * GAP);
        return spans.isEmpty() ? List.of(new Span(0, 0)) : spans;
    }
}
