package dev.ninegrid.fx.training;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.MouseButton;
import javafx.scene.robot.Robot;
import javafx.stage.Window;

/** Presses Play, walks a little and closes the window. A client-only game is closed on its start screen. */
public final class TrainingPlayer extends AnimationTimer {
    private static final int TIMEOUT_SECONDS = 120;
    private static final int PULSES_ON_START_SCREEN = 10;
    private static final int PULSES_IN_THE_WORLD = 30;

    private int pulsesOnStartScreen;
    private int pulsesInTheWorld;

    private TrainingPlayer() {}

    /** Waits in the background for the window. It ends the process if the run takes too long. */
    public static void begin() {
        CompletableFuture.delayedExecutor(TIMEOUT_SECONDS, TimeUnit.SECONDS).execute(() -> {
            System.err.println("The game did not get from its start screen into the world and out again.");
            Runtime.getRuntime().halt(1);
        });
        startWithJavaFx();
    }

    private static void startWithJavaFx() {
        try {
            Platform.runLater(() -> new TrainingPlayer().start());
        } catch (IllegalStateException notYet) {
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(TrainingPlayer::startWithJavaFx);
        }
    }

    @Override
    public void handle(long now) {
        if (usable("#join").or(() -> usable("#play")).isPresent() && ++pulsesOnStartScreen == PULSES_ON_START_SCREEN) {
            if (usable("#play").orElse(null) instanceof Button play) {
                play.fire();
            } else {
                closeWindows();
            }
        }
        usable("#map").ifPresent(this::walk);
    }

    private void walk(Node map) {
        if (++pulsesInTheWorld == 2) {
            var robot = new Robot();
            robot.mouseMove(map.localToScreen(
                    map.getLayoutBounds().getCenterX() + 150,
                    map.getLayoutBounds().getCenterY()));
            Platform.runLater(() -> robot.mouseClick(MouseButton.PRIMARY));
        } else if (pulsesInTheWorld == PULSES_IN_THE_WORLD) {
            closeWindows();
        }
    }

    private void closeWindows() {
        stop();
        Platform.runLater(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
    }

    private static Optional<Node> usable(String id) {
        return Window.getWindows().stream()
                .findFirst()
                .map(window -> window.getScene().lookup(id))
                .filter(node -> !node.isDisabled());
    }
}
