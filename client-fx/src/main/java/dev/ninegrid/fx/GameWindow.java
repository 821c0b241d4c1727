package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.cards.Card;
import dev.ninegrid.fx.cards.HostCard;
import dev.ninegrid.fx.chat.ChatPanel;
import dev.ninegrid.fx.desk.FileQuestion;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.SystemFonts;
import dev.ninegrid.fx.play.PlayScreen;
import dev.ninegrid.fx.play.Visit;
import dev.ninegrid.fx.settings.Settings;
import dev.ninegrid.fx.settings.SettingsCard;
import dev.ninegrid.fx.start.Backdrop;
import dev.ninegrid.fx.start.StartScreen;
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

/** One window, and one player's way through it: start screen, waiting, playing, and back. */
public final class GameWindow {
    private static final String TITLE = "Ninegrid";

    private final Windows windows;
    private final Stage stage;
    private final StackPane content = new StackPane();
    private final Curtain dialog = new Curtain();
    private final Curtain curtain = new Curtain();
    private final TypingGuard typingGuard;
    private @Nullable Trip trip;

    GameWindow(Windows windows, Stage stage) {
        this.windows = windows;
        this.stage = stage;
        content.setMinSize(0, 0);
        content.disableProperty().bind(curtain.visibleProperty().or(dialog.visibleProperty()));
        curtain.disableProperty().bind(dialog.visibleProperty());
        var scene = new Scene(new StackPane(content, curtain, dialog), Palette.NIGHT);
        scene.getStylesheets()
                .add(Objects.requireNonNull(GameWindow.class.getResource("ninegrid.css"))
                        .toExternalForm());
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.F11) {
                stage.setFullScreen(!stage.isFullScreen());
            }
        });
        typingGuard = new TypingGuard(scene);
        stage.setScene(scene);
        stage.setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
    }

    public Stage stage() {
        return stage;
    }

    /** The visit whose world is on screen, if there is one. */
    public Optional<Visit> visit() {
        return trip == null || curtain.isVisible() ? Optional.empty() : trip.visit();
    }

    void open(Opening opening) {
        if (opening instanceof Opening.Play play) {
            play(play.map(), Objects.requireNonNullElseGet(play.name(), windows::usualName), null);
        } else if (opening instanceof Opening.Join join) {
            Login login = join.login();
            join(
                    new Destination.Remote(join.address(), join.fingerprint()),
                    login == null ? windows.usualName() : login.name(),
                    login);
        } else if (opening instanceof Opening.Recorded recorded) {
            replay(recorded.file());
        } else {
            showStart();
        }
    }

    /** @param login for a remote server, to pass by its login card and lobby */
    void go(Destination destination, String name, @Nullable Login login) {
        var chat = new ChatPanel();
        windows.settings().problem().ifPresent(chat::warn);
        setOut(new Trip(this, windows, destination, name, chat, windows.setup().options()), login);
    }

    void setOut(Trip next, @Nullable Login login) {
        takeDown();
        trip = next;
        next.begin(login);
    }

    /** Logs out, and takes the screen down so that nothing on it goes on running. */
    void clear() {
        boolean hosted = isHosting();
        takeDown();
        if (hosted && windows.hostingCount() == 0) {
            windows.opener().execute(windows.setup().localWorld()::stopHosting);
        }
    }

    private void takeDown() {
        if (trip != null) {
            trip.end();
        }
        trip = null;
        content.getChildren().clear();
        closeDialog();
        curtain.lift();
    }

    boolean isHosting() {
        return trip != null && trip.isHosting();
    }

    void nameAfter(String player) {
        stage.setTitle(player + " \u2013 " + TITLE);
    }

    Curtain curtain() {
        return curtain;
    }

    void showContent(Node screen) {
        content.getChildren().setAll(screen);
    }

    void showOverBackdrop(Card card) {
        if (content.getChildren().stream().noneMatch(Backdrop.class::isInstance)) {
            showContent(new Backdrop(windows.characters()));
        }
        curtain.show(card);
    }

    /** @param maker given what closes the dialog */
    Card showDialog(Function<Runnable, Card> maker, Runnable afterward) {
        Card card = maker.apply(() -> {
            closeDialog();
            afterward.run();
        });
        dialog.show(card);
        return card;
    }

    /** For a card that has just appeared without the player asking for it. */
    void protectFromTyping(Card card) {
        typingGuard.protect(card);
    }

    void showSettings(Runnable afterward) {
        showDialog(close -> new SettingsCard(windows.settings(), windows::changeLanguage, close), afterward);
    }

    /** Shows the screen in the current language. */
    void relabel() {
        for (Node screen : content.getChildren()) {
            if (screen instanceof StartScreen start) {
                start.relabel();
            } else if (screen instanceof PlayScreen play) {
                play.relabel();
            }
        }
    }

    void closeDialog() {
        dialog.lift();
    }

    void showStart() {
        clear();
        stage.setTitle(TITLE);
        Settings remembered = windows.settings().current().withName(windows.usualName());
        var start = new StartScreen(remembered, windows.characters(), windows.setup()::probe, new StartChoices());
        windows.settings().problem().or(SystemFonts::problem).ifPresent(start::showProblem);
        showContent(start);
        start.focusPlay();
    }

    private void play(@Nullable Path map, String name, LocalWorld.@Nullable Hosting hosting) {
        Settings chosen = windows.settings().current().withName(name);
        windows.settings()
                .save(
                        map == null
                                ? chosen
                                : chosen.withLastMap(
                                        map.toAbsolutePath().normalize().toString()));
        go(new Destination.Local(map, hosting), name, null);
    }

    private void replay(Path file) {
        go(new Destination.Recorded(file), String.valueOf(file.getFileName()), null);
    }

    private void join(Destination.Remote server, String name, @Nullable Login login) {
        windows.settings()
                .save(windows.settings()
                        .current()
                        .withName(name)
                        .withAddress(server.address().toString()));
        go(server, name, login);
    }

    private final class StartChoices implements StartScreen.Choices {
        @Override
        public void play(@Nullable Path map, String name) {
            GameWindow.this.play(map, name, null);
        }

        @Override
        public void host(@Nullable Path lastMap, String name, Runnable onCancel) {
            HostCard.Start begin = (map, port, password) ->
                    GameWindow.this.play(map, name, new LocalWorld.Hosting(tr("%s's world", name), port, password));
            showDialog(close -> new HostCard(lastMap, begin, close), onCancel);
        }

        @Override
        public void join(ServerAddress address, String name) {
            GameWindow.this.join(new Destination.Remote(address, null), name, null);
        }

        @Override
        public void replay() {
            new FileQuestion(
                            tr("Open a recording"),
                            tr("Recordings"),
                            List.of("*" + RecordingWriter.EXTENSION),
                            windows.setup().recordings())
                    .askToOpen(stage)
                    .ifPresent(GameWindow.this::replay);
        }

        @Override
        public void openSettings(Runnable afterward) {
            showSettings(afterward);
        }
    }
}
