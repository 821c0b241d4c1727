package dev.ninegrid.fx;

import atlantafx.base.theme.PrimerDark;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.draw.CharacterSheet;
import dev.ninegrid.fx.draw.SystemFonts;
import dev.ninegrid.fx.draw.Workers;
import dev.ninegrid.fx.settings.SettingsFile;
import dev.ninegrid.protocol.PlayerText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import javafx.application.Application;
import javafx.scene.image.Image;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** The game's open windows, and what they share. It needs JavaFX to be running. */
public final class Windows {
    private static final int LOGOUT_SECONDS = 4;

    /** The most that JavaFX gives a desktop. It scales the icon while the window waits. */
    private static final int ICON_SIZE = 128;

    private final Setup setup;
    private final SettingsFile settings;
    private final CharacterSheet characters;
    private final Image icon;
    private final String guestName;
    private final Executor opener = Workers.serial("ninegrid-opener");
    private final List<GameWindow> open = new ArrayList<>();
    private final List<CompletableFuture<Void>> logouts = new ArrayList<>();
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private int openedInAll;
    private int visitsRecorded;

    public Windows(Setup setup) {
        this.setup = setup;
        Application.setUserAgentStylesheet(new PrimerDark().getUserAgentStylesheet());
        SystemFonts.addCjkFallback();
        settings = new SettingsFile(setup.settingsFile());
        settings.current().language().use();
        guestName = GuestNames.pick(new Random());
        characters = new CharacterSheet(setup.characters());
        icon = new Image(setup.icon().toExternalForm(), ICON_SIZE, ICON_SIZE, true, false);
    }

    /** Makes a stage into a game window, and shows it. */
    public GameWindow open(Stage stage, Opening opening) {
        GameWindow window = adopt(stage);
        window.open(opening);
        Placement.showFirst(stage);
        return window;
    }

    /** Oldest first. */
    public List<GameWindow> all() {
        return List.copyOf(open);
    }

    /** Completes when the last window has closed and its player has logged out. */
    public CompletableFuture<Void> finished() {
        return finished;
    }

    void openBeside(Stage first, Destination destination, String name) {
        var stage = new Stage();
        GameWindow window = adopt(stage);
        String second = GuestNames.numbered(name, openedInAll);
        window.go(destination, second, Login.guest(second));
        Placement.showBeside(stage, first);
    }

    void openReplay(Path file) {
        var stage = new Stage();
        adopt(stage).open(new Opening.Recorded(file));
        Placement.showFirst(stage);
    }

    /** Where the next visit is to be recorded, if the command line asks for that. */
    Optional<Path> nextRecording() {
        return Optional.ofNullable(setup.record())
                .map(file -> visitsRecorded == 0
                        ? file
                        : file.resolveSibling(String.valueOf(file.getFileName())
                                .replaceFirst("(\\.[^.]*)?$", "-" + (visitsRecorded + 1) + "$1")));
    }

    /** A visit has frames, so the next must not overwrite it. */
    void noteRecorded() {
        visitsRecorded++;
    }

    /** Puts the language in the settings to use, in every window. */
    void changeLanguage() {
        settings.current().language().use();
        open.forEach(GameWindow::relabel);
    }

    Setup setup() {
        return setup;
    }

    SettingsFile settings() {
        return settings;
    }

    CharacterSheet characters() {
        return characters;
    }

    /** Opens worlds one at a time, so that the last one asked for is the one left running. */
    Executor opener() {
        return opener;
    }

    String usualName() {
        String remembered = settings.current().name();
        return PlayerText.nameProblem(remembered).isEmpty() ? PlayerText.clean(remembered) : guestName;
    }

    void remember(ServerAddress server) {
        settings.save(settings.current().withVisitTo(server));
    }

    /** How many windows are in the world that is hosted for friends. It stops when the last has left. */
    long hostingCount() {
        return open.stream().filter(GameWindow::isHosting).count();
    }

    void awaitAtExit(CompletableFuture<Void> logout) {
        logouts.removeIf(CompletableFuture::isDone);
        logouts.add(logout);
    }

    private GameWindow adopt(Stage stage) {
        var window = new GameWindow(this, stage);
        open.add(window);
        openedInAll++;
        stage.getIcons().setAll(icon);
        stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, hidden -> {
            window.clear();
            if (open.remove(window) && open.isEmpty()) {
                var unused = CompletableFuture.allOf(logouts.toArray(CompletableFuture<?>[]::new))
                        .completeOnTimeout(null, LOGOUT_SECONDS, TimeUnit.SECONDS)
                        .thenRun(() -> finished.complete(null));
            }
        });
        return window;
    }
}
