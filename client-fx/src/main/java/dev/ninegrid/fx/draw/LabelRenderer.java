package dev.ninegrid.fx.draw;

import java.util.HashMap;
import java.util.Map;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/** Draws short labels on dark backgrounds, so that they can be read over any map. */
public final class LabelRenderer {
    /** A label's height, in layout units. */
    public static final double HEIGHT = 17;

    public static final Color BACKGROUND = Palette.faded(Palette.NIGHT, 0.72);

    private static final double FONT_SIZE = 11;
    private static final double PADDING = 5;
    private static final int MAX_MEASURED = 4_096;

    private final Text measuringText = new Text();
    private final Map<String, Double> widths = new HashMap<>();
    private double measuredAtDensity;

    /** A label's width, in device pixels. */
    public double width(String text, double density) {
        if (density != measuredAtDensity || widths.size() > MAX_MEASURED) {
            measuredAtDensity = density;
            measuringText.setFont(Font.font(null, FontWeight.BOLD, FONT_SIZE * density));
            widths.clear();
        }
        return widths.computeIfAbsent(text, unmeasured -> {
            measuringText.setText(unmeasured);
            return Math.ceil(measuringText.getLayoutBounds().getWidth() + 2 * PADDING * density);
        });
    }

    /** Draws a label with the middle of its lower edge at a point. */
    public void draw(GraphicsContext graphics, String text, Color color, double x, double y, double density) {
        double width = width(text, density);
        double height = Math.rint(HEIGHT * density);
        double left = Math.rint(x - width / 2);
        double top = Math.rint(y) - height;
        double corner = Math.rint(density);
        graphics.setFill(BACKGROUND);
        graphics.fillRect(left + corner, top, width - 2 * corner, corner);
        graphics.fillRect(left, top + corner, width, height - 2 * corner);
        graphics.fillRect(left + corner, top + height - corner, width - 2 * corner, corner);
        graphics.setFill(color);
        graphics.setFont(measuringText.getFont());
        graphics.setTextAlign(TextAlignment.LEFT);
        graphics.setTextBaseline(VPos.CENTER);
        graphics.fillText(text, left + Math.rint(PADDING * density), top + height / 2);
    }
}
