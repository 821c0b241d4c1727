package dev.ninegrid.fx.start;

import atlantafx.base.theme.Styles;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.ServerStatus;
import dev.ninegrid.fx.cards.Card;
import dev.ninegrid.fx.draw.CharacterSheet;
import dev.ninegrid.fx.settings.Settings;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Protocol;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;

/** Asks for a name, and where to play: in the town, on a map file, with friends, or on someone's server. */
public final class StartScreen extends StackPane {
    /** What the player may choose. Names and addresses have been checked. */
    public interface Choices {
        /** A null map means the town. */
        void play(@Nullable Path map, String name);

        /** The map is the file that was played last, if it is still there. */
        void host(@Nullable Path lastMap, String name, Runnable onCancel);

        void join(ServerAddress address, String name);

        void replay();

        void openSettings(Runnable afterward);
    }

    private final Choices choices;
    private final TextField name = new TextField();
    private final TextField address = new TextField();
    private final Label problem = new Label();
    private final Button play;
    private final @Nullable File lastMap;

    public StartScreen(
            Settings settings,
            CharacterSheet characters,
            Function<ServerAddress, CompletableFuture<ServerStatus>> probe,
            Choices choices) {
        this.choices = choices;
        lastMap = settings.lastMap().isEmpty() ? null : new File(settings.lastMap());
        setId("start");
        setMinSize(0, 0);

        name.setId("name");
        name.setText(settings.name());
        name.setOnAction(entered -> play(null));
        address.setId("address");
        address.setText(settings.address());
        address.setPromptText("host:" + Protocol.DEFAULT_PORT);
        address.setOnAction(entered -> joinTyped());
        HBox.setHgrow(address, Priority.ALWAYS);

        play = button("play", "Play", () -> play(null));
        play.getStyleClass().addAll(Styles.ACCENT, Styles.LARGE);
        var ways = new VBox(
                8,
                play,
                new HBox(
                        8,
                        button("open-map", "Open a map\u2026", this::chooseMap),
                        button("host", "Host\u2026", this::host)));
        if (lastMap != null && lastMap.isFile()) {
            File map = lastMap;
            Button again = button("last-map", "Play " + map.getName(), () -> play(map.toPath()));
            again.setTooltip(new Tooltip("Play " + map + " again"));
            ways.getChildren().add(1, again);
        }
        Button join = button("join", "Join", this::joinTyped);
        HBox.setHgrow(join, Priority.NEVER);
        join.setMinWidth(84);

        problem.setId("problem");
        problem.getStyleClass().add("problem");
        problem.setWrapText(true);
        problem.setMinHeight(USE_PREF_SIZE);
        problem.managedProperty().bind(problem.textProperty().isNotEmpty());

        var tagline = new Label("A small world, and the netcode under it");
        tagline.getStyleClass().add("muted");
        var heading = new VBox(12, new Logo(), tagline);
        heading.setAlignment(Pos.CENTER);
        var card = new VBox(
                heading,
                field("Your name", name, name),
                ways,
                field(
                        "Or join a server",
                        address,
                        new VBox(
                                8,
                                new HBox(8, address, join),
                                new RecentServers(settings.recent(), probe, this::join))),
                problem);
        card.getStyleClass().addAll("card", "start-card");
        card.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        var corner = new HBox(
                8,
                button("open-recording", "Open a recording\u2026", choices::replay),
                button("open-settings", "Settings", () -> choices.openSettings(this::focusPlay)));
        corner.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setAlignment(corner, Pos.TOP_RIGHT);
        setMargin(corner, new Insets(12));
        getChildren().addAll(new Backdrop(characters), card, corner);
    }

    public void showProblem(String text) {
        problem.setText(text);
    }

    public void focusPlay() {
        play.requestFocus();
    }

    private void chooseMap() {
        withName(checked -> {
            var chooser = new FileChooser();
            chooser.setTitle("Open a map");
            chooser.getExtensionFilters()
                    .addAll(
                            new FileChooser.ExtensionFilter(
                                    "Tiled and Moving AI maps", "*.tmx", "*.TMX", "*.tmj", "*.json", "*.map"),
                            new FileChooser.ExtensionFilter("All files", "*"));
            File folder = lastMap == null ? null : lastMap.getParentFile();
            if (folder != null && folder.isDirectory()) {
                chooser.setInitialDirectory(folder);
            }
            File chosen = chooser.showOpenDialog(getScene().getWindow());
            if (chosen != null) {
                choices.play(chosen.toPath(), checked);
            }
        });
    }

    private void play(@Nullable Path map) {
        withName(checked -> choices.play(map, checked));
    }

    private void host() {
        Path map = lastMap != null && lastMap.isFile() ? lastMap.toPath() : null;
        withName(checked -> choices.host(map, checked, this::focusPlay));
    }

    private void joinTyped() {
        ServerAddress server;
        try {
            server = ServerAddress.parse(address.getText());
        } catch (IllegalArgumentException mistake) {
            showProblem(String.valueOf(mistake.getMessage()));
            address.requestFocus();
            return;
        }
        join(server);
    }

    private void join(ServerAddress server) {
        withName(checked -> choices.join(server, checked));
    }

    private void withName(Consumer<String> action) {
        Optional<String> fault = PlayerText.nameProblem(name.getText());
        if (fault.isPresent()) {
            showProblem(fault.get());
            name.requestFocus();
        } else {
            action.accept(PlayerText.clean(name.getText()));
        }
    }

    private static Node field(String caption, Node input, Node row) {
        var label = new Label(caption);
        label.getStyleClass().add("muted");
        label.setLabelFor(input);
        return new VBox(6, label, row);
    }

    private static Button button(String id, String text, Runnable action) {
        Button button = Card.button(id, text, action);
        button.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(button, Priority.ALWAYS);
        return button;
    }
}
