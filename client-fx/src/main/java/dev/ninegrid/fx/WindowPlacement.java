package dev.ninegrid.fx;

import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;

/** Gives a new window its size and place, and shows it. */
final class WindowPlacement {
    private static final double WIDTH = 1280;
    private static final double HEIGHT = 800;
    private static final double MIN_WIDTH = 800;
    private static final double MIN_HEIGHT = 600;
    private static final double MAX_SCREEN_FRACTION = 0.92;
    private static final double CASCADE = 56;

    private static final Duration CHECK_PERIOD = Duration.millis(50);
    private static final int CHECKS = 40;
    private static final double ROUNDING = 2;

    private WindowPlacement() {}

    static void showFirst(Stage stage) {
        show(stage, WIDTH, HEIGHT, Screen.getPrimary().getVisualBounds());
    }

    /** Shows a window to the right of another. If there is no room, each gets half of the screen. */
    static void showBeside(Stage stage, Stage other) {
        Rectangle2D screen =
                Screen.getScreensForRectangle(other.getX(), other.getY(), other.getWidth(), other.getHeight()).stream()
                        .findFirst()
                        .orElseGet(Screen::getPrimary)
                        .getVisualBounds();
        double width = Math.max(MIN_WIDTH, other.getWidth() * 0.7);
        double height = Math.max(MIN_HEIGHT, other.getHeight() * 0.8);
        boolean fits = other.getX() + other.getWidth() + width <= screen.getMaxX();
        if (!fits && !other.isMaximized() && !other.isFullScreen()) {
            width = Math.max(MIN_WIDTH + 2 * ROUNDING, screen.getWidth() / 2);
            // Under GTK, JavaFX 21 drops a change of width that comes with no change of height.
            other.setWidth(width);
            other.setHeight(height);
            other.setX(screen.getMinX());
        }
        stage.setX(Math.max(screen.getMinX(), Math.min(other.getX() + other.getWidth(), screen.getMaxX() - width)));
        stage.setY(Math.max(screen.getMinY(), Math.min(other.getY() + CASCADE, screen.getMaxY() - height)));
        show(stage, width, height, screen);
    }

    private static void show(Stage stage, double wantedWidth, double wantedHeight, Rectangle2D screen) {
        double width = Math.floor(Math.min(wantedWidth, screen.getWidth() * MAX_SCREEN_FRACTION));
        double height = Math.floor(Math.min(wantedHeight, screen.getHeight() * MAX_SCREEN_FRACTION));
        stage.setMinWidth(Math.min(MIN_WIDTH, width));
        stage.setMinHeight(Math.min(MIN_HEIGHT, height));
        stage.setWidth(width);
        stage.setHeight(height);
        stage.show();
        keepSize(stage, width, height);
    }

    /** Under some Linux window managers, JavaFX 21 shrinks a window to its least size just after showing it. */
    private static void keepSize(Stage stage, double width, double height) {
        var watch = new Timeline(new KeyFrame(CHECK_PERIOD, check -> {
            if (stage.getWidth() <= stage.getMinWidth() + ROUNDING
                    && stage.getHeight() <= stage.getMinHeight() + ROUNDING) {
                stage.setWidth(width);
                stage.setHeight(height);
            }
        }));
        watch.setCycleCount(CHECKS);
        watch.play();
    }
}
