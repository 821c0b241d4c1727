package dev.ninegrid.fx.start;

import static dev.ninegrid.fx.language.UiText.tr;

import atlantafx.base.theme.Styles;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.session.ServerStatus;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.fx.dialog.DialogBox;
import dev.ninegrid.fx.platform.FilePicker;
import dev.ninegrid.fx.settings.PlayerSettings;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks for a name, and where to play: alone, on a map file, with friends, or on someone's server. */
public final class StartScreen extends StackPane {
    /** The actions that the player can choose. Names and addresses have already been validated. */
    public interface StartActions {
        /** A null map means the game's own maps. */
        void play(@Nullable Path map, String name);

        /** The map is the file that was played last, or null if there is none or it no longer exists. */
        void host(@Nullable Path lastMap, String name, Runnable onCancel);

        void join(ServerAddress address, String name);

        void replay();

        void openSettings(Runnable afterward);
    }

    private static final double CARD_MARGIN = 72;

    private final StartActions actions;
    private final BrandArt art;
    private final ProductFeatures features;
    private final TextField name = new TextField();
    private final TextField address = new TextField();
    private final Label problem = DialogBox.text("problem", "");
    private final Button play = button("play", "", this::playMain);
    private final List<ServerAddress> recent;
    private final Function<ServerAddress, CompletableFuture<ServerStatus>> probe;
    private final @Nullable File lastMap;

    public StartScreen(
            PlayerSettings settings,
            BrandArt art,
            ProductFeatures features,
            Function<ServerAddress, CompletableFuture<ServerStatus>> probe,
            StartActions actions) {
        this.actions = actions;
        this.probe = probe;
        this.art = art;
        this.features = features;
        ServerAddress server = features.defaultServer();
        recent = settings.recent().stream()
                .filter(other -> !other.equals(server))
                .toList();
        lastMap = settings.lastMap().isEmpty() || !features.workbench() ? null : new File(settings.lastMap());
        setId("start");
        setMinSize(0, 0);

        name.setId("name");
        name.setText(settings.name());
        name.setOnAction(entered -> playMain());
        address.setId("address");
        address.setText(server != null && server.toString().equals(settings.address()) ? "" : settings.address());
        address.setOnAction(entered -> joinTyped());
        HBox.setHgrow(address, Priority.ALWAYS);

        play.setId(server == null ? "play" : "play-online");
        play.getStyleClass().addAll(Styles.ACCENT, Styles.LARGE);
        problem.setId("problem");
        problem.managedProperty().bind(problem.textProperty().isNotEmpty());
        getChildren().add(art.newBackdrop());
        relabel();
    }

    /** Applies the current language, and keeps what has been typed. */
    public void relabel() {
        address.setPromptText(tr("host:%d", Protocol.DEFAULT_PORT));
        ServerAddress server = features.defaultServer();
        Button join = button("join", tr("Join"), this::joinTyped);
        if (server == null && !features.localPlay()) {
            join.getStyleClass().add(Styles.ACCENT);
        }
        HBox.setHgrow(join, Priority.NEVER);
        join.setMinWidth(84);
        var servers = new VBox(8, new HBox(8, address, join));
        if (!recent.isEmpty()) {
            servers.getChildren().add(new RecentServerList(recent, probe, this::join));
        }

        var card = new VBox(art.newHeading(), DialogBox.field(tr("Your name"), name));
        VBox playButtons = playButtons();
        if (!playButtons.getChildren().isEmpty()) {
            card.getChildren().add(playButtons);
        }
        String joinCaption = server != null
                ? tr("Or join another server")
                : features.localPlay() ? tr("Or join a server") : tr("Join a server");
        card.getChildren().addAll(DialogBox.field(joinCaption, address, servers), problem);
        card.getStyleClass().addAll("card", "start-card");
        card.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        if (art.isOfGame()) {
            // To the side, so that it does not hide the middle of the game's picture.
            setAlignment(card, Pos.CENTER_LEFT);
            setMargin(card, new Insets(0, 0, 0, CARD_MARGIN));
        }
        var corner = new HBox(8, button("open-settings", tr("Settings"), () -> actions.openSettings(this::focusPlay)));
        if (features.workbench()) {
            corner.getChildren().add(0, button("open-recording", tr("Open a recording…"), actions::replay));
        }
        corner.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setAlignment(corner, Pos.TOP_RIGHT);
        setMargin(corner, new Insets(12));
        getChildren().remove(1, getChildren().size());
        getChildren().addAll(card, corner);
    }

    private VBox playButtons() {
        var buttons = new VBox(8);
        var row = new HBox(8);
        boolean online = features.defaultServer() != null;
        play.setText(online ? tr("Play online") : tr("Play"));
        if (online || features.localPlay()) {
            buttons.getChildren().add(play);
        }
        if (online && features.localPlay()) {
            row.getChildren().add(button("play", tr("Play offline"), () -> play(null)));
        }
        if (features.workbench()) {
            row.getChildren().add(button("open-map", tr("Open a map…"), this::chooseMap));
        }
        if (features.localPlay()) {
            row.getChildren().add(button("host", tr("Host…"), this::host));
        }
        if (lastMap != null && lastMap.isFile()) {
            File map = lastMap;
            Button again = button("last-map", tr("Play %s", map.getName()), () -> play(map.toPath()));
            again.setTooltip(new Tooltip(tr("Play %s again", map)));
            buttons.getChildren().add(again);
        }
        if (!row.getChildren().isEmpty()) {
            buttons.getChildren().add(row);
        }
        return buttons;
    }

    /** The main button joins the default server, if there is one. */
    private void playMain() {
        ServerAddress server = features.defaultServer();
        if (server != null) {
            join(server);
        } else if (features.localPlay()) {
            play(null);
        } else {
            joinTyped();
        }
    }

    public void showProblem(String text) {
        problem.setText(text);
    }

    public void focusPlay() {
        (play.getParent() != null ? play : address).requestFocus();
    }

    private void chooseMap() {
        var question = new FilePicker(
                tr("Open a map"),
                tr("Tiled and Moving AI maps"),
                List.of("*.tmx", "*.TMX", "*.tmj", "*.json", "*.map"),
                lastMap == null ? null : lastMap.toPath().getParent());
        withName(checked -> question.askToOpen(getScene().getWindow()).ifPresent(map -> actions.play(map, checked)));
    }

    private void play(@Nullable Path map) {
        withName(checked -> actions.play(map, checked));
    }

    private void host() {
        Path map = lastMap != null && lastMap.isFile() ? lastMap.toPath() : null;
        withName(checked -> actions.host(map, checked, this::focusPlay));
    }

    private void joinTyped() {
        ServerAddress server;
        try {
            server = ServerAddress.parse(address.getText());
        } catch (IllegalArgumentException mistake) {
            showProblem(FutureFailures.reasonOf(mistake));
            address.requestFocus();
            return;
        }
        join(server);
    }

    private void join(ServerAddress server) {
        withName(checked -> actions.join(server, checked));
    }

    private void withName(Consumer<String> action) {
        Optional<UserMessage> fault = UntrustedText.nameProblem(name.getText());
        if (fault.isPresent()) {
            showProblem(tr(fault.get()));
            name.requestFocus();
        } else {
            action.accept(UntrustedText.clean(name.getText()));
        }
    }

    private static Button button(String id, String text, Runnable action) {
        Button button = DialogBox.button(id, text, action);
        button.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(button, Priority.ALWAYS);
        return button;
    }
}
