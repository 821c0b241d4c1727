package dev.ninegrid.fx.workbench.chart;

import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** Shows a chart's values beside the pointer. Unlike a tooltip, it appears at once and follows the pointer. */
public final class HoverReadout {
    private static final double GAP = 12;

    private final Pane chart;
    private final Label label = new Label();
    private @Nullable Point2D pointer;

    /** @param onMove called when the pointer moves over the chart or leaves it */
    public HoverReadout(Pane chart, Runnable onMove) {
        this.chart = chart;
        label.getStyleClass().add("readout");
        label.setViewOrder(-1);
        label.setManaged(false);
        label.setMouseTransparent(true);
        label.setVisible(false);
        chart.getChildren().add(label);
        chart.addEventHandler(MouseEvent.ANY, mouse -> {
            boolean left = mouse.getEventType() == MouseEvent.MOUSE_EXITED;
            if (left
                    || mouse.getEventType() == MouseEvent.MOUSE_MOVED
                    || mouse.getEventType() == MouseEvent.MOUSE_DRAGGED) {
                pointer = left || !chart.contains(mouse.getX(), mouse.getY())
                        ? null
                        : new Point2D(mouse.getX(), mouse.getY());
                show("");
                onMove.run();
            }
        });
    }

    /** Where the pointer is on the chart, if it is. */
    public Optional<Point2D> pointer() {
        return Optional.ofNullable(pointer);
    }

    /** An empty text hides the readout. One that is taller than the chart extends above it. */
    public void show(String text) {
        Point2D at = pointer;
        label.setVisible(at != null && !text.isEmpty());
        if (at != null && !text.isEmpty()) {
            label.setText(text);
            label.autosize();
            double right = at.getX() + GAP;
            double x = right + label.getWidth() <= chart.getWidth() ? right : at.getX() - GAP - label.getWidth();
            double y = Math.max(0, at.getY() - GAP - label.getHeight());
            label.relocate(Math.rint(Math.max(0, x)), Math.rint(Math.min(y, chart.getHeight() - label.getHeight())));
        }
    }
}
