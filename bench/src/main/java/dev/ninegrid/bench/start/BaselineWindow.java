package dev.ninegrid.bench.start;

import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.layout.Background;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import javafx.util.Duration;

/** The comparison: one label, in a window with the game's size and the colour of its Play button. */
public final class BaselineWindow {
    private BaselineWindow() {}

    public static void main(String[] arguments) {
        Platform.startup(() -> {
            var root = new StackPane(new Label("Hello"));
            root.setBackground(Background.fill(Color.rgb(0xff, 0xd1, 0x66)));
            var stage = new Stage();
            stage.setScene(new Scene(root, 1280, 800));
            // Under some window managers, JavaFX 21 shrinks a window to its least size.
            stage.setMinWidth(1280);
            stage.setMinHeight(800);
            stage.show();
        });
    }

    /** The same window for the AppCDS training run. It closes by itself. */
    public static final class BaselineTrainingRun {
        private BaselineTrainingRun() {}

        public static void main(String[] arguments) {
            BaselineWindow.main(arguments);
            Platform.runLater(() -> {
                var pause = new PauseTransition(Duration.seconds(2));
                pause.setOnFinished(finished -> Platform.exit());
                pause.play();
            });
        }
    }
}
