package dev.ninegrid.packaging;

import dev.ninegrid.launcher.Main;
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

/** The AppCDS training run: it starts the real game, presses Play, walks a little and closes the window. */
public final class CdsTrainingRun extends AnimationTimer {
    private static final int TIMEOUT_SECONDS = 120;
    private static final int PULSES_ON_START_SCREEN = 10;
    private static final int PULSES_IN_THE_WORLD = 30;

    private int pulsesOnStartScreen;
    private int pulsesInTheWorld;

    private CdsTrainingRun() {}

    public static void main(String[] arguments) {
        CompletableFuture.delayedExecutor(TIMEOUT_SECONDS, TimeUnit.SECONDS).execute(() -> {
            System.err.println("The game did not get from its start screen into the world and out again.");
            Runtime.getRuntime().halt(1);
        });
        startWithJavaFx();
        Main.main(arguments);
    }

    private static void startWithJavaFx() {
        try {
            Platform.runLater(() -> new CdsTrainingRun().start());
        } catch (IllegalStateException notYet) {
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(CdsTrainingRun::startWithJavaFx);
        }
    }

    @Override
    public void handle(long now) {
        if (usable("#play").orElse(null) instanceof Button play && ++pulsesOnStartScreen == PULSES_ON_START_SCREEN) {
            play.fire();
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
            stop();
            Platform.runLater(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
        }
    }

    private static Optional<Node> usable(String id) {
        return Window.getWindows().stream()
                .findFirst()
                .map(window -> window.getScene().lookup(id))
                .filter(node -> !node.isDisabled());
    }
}
