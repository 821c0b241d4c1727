package dev.ninegrid.fx.start;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.session.ServerStatus;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.dialog.DialogBox;
import dev.ninegrid.fx.dialog.LoginDialog;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** Lists recently joined servers with their ping and player count, and refreshes those while it is on screen. */
final class RecentServerList extends ScrollPane {
    private static final int VISIBLE_ROWS = 2;
    private static final double ROW_HEIGHT = 42;
    private static final double REFRESH_SECONDS = 10;

    private final Function<ServerAddress, CompletableFuture<ServerStatus>> probe;
    private final List<ServerRow> rows;

    private record ServerRow(ServerAddress address, Label name, Label figures) {}

    RecentServerList(
            List<ServerAddress> recent,
            Function<ServerAddress, CompletableFuture<ServerStatus>> probe,
            Consumer<ServerAddress> join) {
        this.probe = probe;
        rows = recent.stream()
                .map(address -> new ServerRow(address, new Label(tr("A server")), DialogBox.text("muted", "\u2026")))
                .toList();
        var list = new VBox();
        rows.forEach(row -> list.getChildren().add(buttonFor(row, join)));
        setId("recent");
        setContent(list);
        setFitToWidth(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        // Half a row more shows that there is more to scroll to.
        setPrefViewportHeight(Math.min(VISIBLE_ROWS + 0.5, rows.size()) * ROW_HEIGHT);

        var refresher = new Timeline(
                new KeyFrame(Duration.ZERO, due -> rows.forEach(this::ask)),
                new KeyFrame(Duration.seconds(REFRESH_SECONDS)));
        refresher.setCycleCount(Timeline.INDEFINITE);
        sceneProperty().addListener((property, was, scene) -> {
            if (scene == null) {
                refresher.stop();
            } else {
                refresher.play();
            }
        });
    }

    private static Button buttonFor(ServerRow row, Consumer<ServerAddress> join) {
        Button button = DialogBox.button("recent-server", "", () -> join.accept(row.address()));
        row.figures().setMinWidth(USE_PREF_SIZE);
        var address = new Label(row.address().toString());
        address.getStyleClass().addAll("muted", "small-print");
        var who = new VBox(row.name(), address);
        HBox.setHgrow(who, Priority.ALWAYS);
        var line = new HBox(12, who, row.figures());
        line.setAlignment(Pos.CENTER_LEFT);
        line.setFillHeight(false);
        button.setGraphic(line);
        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        button.setAccessibleText(tr("Join %s", row.address()));

        button.getStyleClass().add("recent-server");
        button.setMaxWidth(Double.MAX_VALUE);
        button.setPrefHeight(ROW_HEIGHT);
        button.setMinHeight(ROW_HEIGHT);
        return button;
    }

    private void ask(ServerRow row) {
        var unused = probe.apply(row.address())
                .whenCompleteAsync(
                        (status, failure) -> {
                            if (status != null) {
                                row.name().setText(status.name());
                                row.figures().setText(LoginDialog.statusSummary(status));
                            } else {
                                boolean changed = FutureFailures.causeOf(failure) instanceof ClientException known
                                        && known.trouble() == Trouble.CERTIFICATE_CHANGED;
                                row.figures().setText(changed ? tr("certificate changed") : tr("no answer"));
                            }
                        },
                        Platform::runLater);
    }
}
