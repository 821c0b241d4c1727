package dev.ninegrid.fx.draw;

import javafx.scene.paint.Color;

/**
 * The theme's colours, for what is drawn on a canvas. ninegrid.css has the same ones. {@code PaletteTest} keeps them
 * apart for the colour-blind.
 */
public final class Palette {
    public static final Color NIGHT = Color.web("#0e121b");
    public static final Color SLATE = Color.web("#2b3447");
    public static final Color MUTED = Color.web("#93a0b8");
    public static final Color TEXT = Color.web("#eef2f8");
    public static final Color GOLD = Color.web("#ffd166");
    public static final Color SKY = Color.web("#6cc7ff");
    public static final Color GREEN = Color.web("#0f9678");
    public static final Color ORANGE = Color.web("#f08700");
    public static final Color RED = Color.web("#f04b3c");
    public static final Color VIOLET = Color.web("#c33cff");

    private Palette() {}

    public static Color faded(Color color, double opacity) {
        return color.deriveColor(0, 1, 1, Math.max(0, opacity));
    }
}
