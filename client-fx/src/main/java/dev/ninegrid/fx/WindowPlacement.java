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
    private static final double LEAST_WIDTH = 800;
    private static final double LEAST_HEIGHT = 600;
    private static final double SHARE_OF_SCREEN = 0.92;
    private static final double CASCADE = 56;

    private static final Duration CHECK_PERIOD = Duration.millis(50);
    private static final int CHECKS = 40;
    private static final double ROUNDING = 2;

    private WindowPlacement() {}

    static void showFirst(Stage stage) {
        show(stage, WIDTH, HEIGHT, Screen.getPrimary().getVisualBounds());
    }

    /** To the right of another window. Where there is no room, the two share the screen so that both players show. */
    static void showBeside(Stage stage, Stage other) {
        Rectangle2D screen =
                Screen.getScreensForRectangle(other.getX(), other.getY(), other.getWidth(), other.getHeight()).stream()
                        .findFirst()
                        .orElseGet(Screen::getPrimary)
                        .getVisualBounds();
        double width = Math.max(LEAST_WIDTH, other.getWidth() * 0.7);
        double height = Math.max(LEAST_HEIGHT, other.getHeight() * 0.8);
        boolean fits = other.getX() + other.getWidth() + width <= screen.getMaxX();
        if (!fits && !other.isMaximized() && !other.isFullScreen()) {
            width = Math.max(LEAST_WIDTH + 2 * ROUNDING, screen.getWidth() / 2);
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
        double width = Math.floor(Math.min(wantedWidth, screen.getWidth() * SHARE_OF_SCREEN));
        double height = Math.floor(Math.min(wantedHeight, screen.getHeight() * SHARE_OF_SCREEN));
        stage.setMinWidth(Math.min(LEAST_WIDTH, width));
        stage.setMinHeight(Math.min(LEAST_HEIGHT, height));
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
