package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.dialog.DialogBox;
import dev.ninegrid.fx.dialog.HostDialog;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.platform.FilePicker;
import dev.ninegrid.fx.platform.SystemFonts;
import dev.ninegrid.fx.play.PlayScreen;
import dev.ninegrid.fx.play.PlaySession;
import dev.ninegrid.fx.settings.PlayerSettings;
import dev.ninegrid.fx.settings.SettingsDialog;
import dev.ninegrid.fx.start.BrandArt;
import dev.ninegrid.fx.start.StartScreen;
import dev.ninegrid.fx.widget.UiScale;
import dev.ninegrid.journal.RecordingWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** One player's window. It switches between the start screen, the dialogs for joining, and the play screen. */
public final class GameWindow {
    private final WindowManager windows;
    private final Stage stage;
    private final StackPane content = new StackPane();

    /** For dialogs that the player opens, such as the settings. It lies above the status layer. */
    private final ModalLayer dialogLayer = new ModalLayer(this::uiScale);

    /** For the steps of joining: login, lobby, loading and errors. */
    private final ModalLayer statusLayer = new ModalLayer(this::uiScale);

    private final DialogKeystrokeGuard typingGuard;
    private @Nullable JoinFlow joinFlow;
    private @Nullable String player;

    GameWindow(WindowManager windows, Stage stage) {
        this.windows = windows;
        this.stage = stage;
        content.setMinSize(0, 0);
        content.disableProperty().bind(statusLayer.visibleProperty().or(dialogLayer.visibleProperty()));
        statusLayer.disableProperty().bind(dialogLayer.visibleProperty());
        var scene = new Scene(new StackPane(content, statusLayer, dialogLayer), Palette.NIGHT);
        scene.getStylesheets()
                .add(Objects.requireNonNull(GameWindow.class.getResource("ninegrid.css"))
                        .toExternalForm());
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.F11) {
                stage.setFullScreen(!stage.isFullScreen());
            }
        });
        typingGuard = new DialogKeystrokeGuard(scene);
        stage.setScene(scene);
        UiScale.applyToMenus(stage, this::uiScale);
        stage.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
    }

    private double uiScale() {
        return windows.settings().current().uiScale() / 100.0;
    }

    public Stage stage() {
        return stage;
    }

    /** The session that is being played on screen, if there is one. */
    public Optional<PlaySession> session() {
        return joinFlow == null || statusLayer.isVisible() ? Optional.empty() : joinFlow.session();
    }

    void open(InitialScreen initialScreen) {
        if (initialScreen instanceof InitialScreen.Play play) {
            play(play.map(), Objects.requireNonNullElseGet(play.name(), windows::defaultName), null);
        } else if (initialScreen instanceof InitialScreen.Join join) {
            Login login = join.login();
            join(
                    new JoinTarget.Remote(join.address(), join.fingerprint()),
                    login == null ? windows.defaultName() : login.name(),
                    login);
        } else if (initialScreen instanceof InitialScreen.Playback recorded) {
            replay(recorded.file());
        } else {
            showStart();
        }
    }

    /** @param login if not null, joins a remote server directly, without the login and lobby dialogs */
    void joinAs(JoinTarget target, String name, @Nullable Login login) {
        var chat = new ChatPanel();
        windows.settingsProblem().ifPresent(chat::warn);
        startJoin(
                new JoinFlow(
                        this, windows, target, name, chat, windows.environment().options()),
                login);
    }

    void startJoin(JoinFlow next, @Nullable Login login) {
        closeScreen();
        joinFlow = next;
        next.begin(login);
    }

    /** Logs out, and removes the screen so that its timers stop. */
    void clear() {
        boolean hosted = isHosting();
        closeScreen();
        if (hosted && windows.hostingCount() == 0) {
            windows.opener().execute(windows.environment().localServers()::stopHosting);
        }
    }

    private void closeScreen() {
        if (joinFlow != null) {
            joinFlow.end();
        }
        joinFlow = null;
        content.getChildren().clear();
        closeDialog();
        statusLayer.hide();
    }

    boolean isHosting() {
        return joinFlow != null && joinFlow.isHosting();
    }

    /** Null shows the title alone. */
    void showPlayerInTitle(@Nullable String name) {
        player = name;
        String title = windows.environment().branding().title();
        stage.setTitle(name == null ? title : name + " \u2013 " + title);
    }

    ModalLayer statusLayer() {
        return statusLayer;
    }

    void showContent(Node screen) {
        content.getChildren().setAll(screen);
    }

    void showOverBackdrop(DialogBox dialog) {
        if (content.getChildren().stream().noneMatch(screen -> BrandArt.BACKDROP.equals(screen.getId()))) {
            showContent(windows.art().newBackdrop());
        }
        statusLayer.show(dialog);
    }

    /** @param factory creates the dialog, given the action that closes it */
    DialogBox showDialog(Function<Runnable, DialogBox> factory, Runnable afterward) {
        DialogBox dialog = factory.apply(() -> {
            closeDialog();
            afterward.run();
        });
        dialogLayer.show(dialog);
        return dialog;
    }

    /** Call for a dialog that has just appeared without the player asking for it. */
    void protectFromTyping(DialogBox dialog) {
        typingGuard.protect(dialog);
    }

    void showSettings(Runnable afterward) {
        showDialog(close -> new SettingsDialog(windows.settings(), windows::changeLanguage, close), afterward);
    }

    /** Shows the screen in the current language. */
    void relabel() {
        showPlayerInTitle(player);
        for (Node screen : content.getChildren()) {
            if (screen instanceof StartScreen start) {
                start.relabel();
            } else if (screen instanceof PlayScreen play) {
                play.relabel();
            }
        }
    }

    void closeDialog() {
        dialogLayer.hide();
    }

    void showStart() {
        clear();
        showPlayerInTitle(null);
        PlayerSettings remembered = windows.settings().current().withName(windows.defaultName());
        var start = new StartScreen(
                remembered,
                windows.art(),
                windows.environment().features(),
                windows.environment()::probe,
                new StartScreenActions());
        windows.settingsProblem().or(SystemFonts::problem).ifPresent(start::showProblem);
        showContent(start);
        start.focusPlay();
    }

    private void play(@Nullable Path map, String name, LocalServerProvider.@Nullable HostingOptions hosting) {
        PlayerSettings chosen = windows.settings().current().withName(name);
        windows.settings()
                .save(
                        map == null
                                ? chosen
                                : chosen.withLastMap(
                                        map.toAbsolutePath().normalize().toString()));
        joinAs(new JoinTarget.Local(map, hosting), name, null);
    }

    private void replay(Path file) {
        joinAs(new JoinTarget.Recorded(file), String.valueOf(file.getFileName()), null);
    }

    private void join(JoinTarget.Remote server, String name, @Nullable Login login) {
        windows.settings()
                .save(windows.settings()
                        .current()
                        .withName(name)
                        .withAddress(server.address().toString()));
        joinAs(server, name, login);
    }

    private final class StartScreenActions implements StartScreen.StartActions {
        @Override
        public void play(@Nullable Path map, String name) {
            GameWindow.this.play(map, name, null);
        }

        @Override
        public void host(@Nullable Path lastMap, String name, Runnable onCancel) {
            HostDialog.HostAction begin = (map, port, password) -> GameWindow.this.play(
                    map, name, new LocalServerProvider.HostingOptions(tr("%s's world", name), port, password));
            showDialog(close -> new HostDialog(lastMap, begin, close), onCancel);
        }

        @Override
        public void join(ServerAddress address, String name) {
            String fingerprint = windows.environment().features().fingerprints().apply(address);
            GameWindow.this.join(new JoinTarget.Remote(address, fingerprint), name, null);
        }

        @Override
        public void replay() {
            new FilePicker(
                            tr("Open a recording"),
                            tr("Recordings"),
                            List.of("*" + RecordingWriter.EXTENSION),
                            windows.environment().recordings())
                    .askToOpen(stage)
                    .ifPresent(GameWindow.this::replay);
        }

        @Override
        public void openSettings(Runnable afterward) {
            showSettings(afterward);
        }
    }
}
