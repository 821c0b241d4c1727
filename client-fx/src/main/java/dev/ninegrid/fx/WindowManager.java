package dev.ninegrid.fx;

import atlantafx.base.theme.PrimerDark;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.async.BackgroundExecutors;
import dev.ninegrid.fx.platform.SystemFonts;
import dev.ninegrid.fx.settings.SettingsFile;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.start.BrandArt;
import dev.ninegrid.text.UntrustedText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import javafx.application.Application;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Opens and tracks the game's windows, and holds what they share. JavaFX must be running. */
public final class WindowManager {
    private static final int LOGOUT_SECONDS = 4;

    private final WindowEnvironment environment;
    private final SettingsFile settings;
    private final CharacterSheet characters;
    private final BrandArt art;
    private final String guestName;
    private final Executor opener = BackgroundExecutors.serial("ninegrid-opener");
    private final List<GameWindow> open = new ArrayList<>();
    private final List<CompletableFuture<Void>> logouts = new ArrayList<>();
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private int openedCount;
    private int recordedSessions;

    public WindowManager(WindowEnvironment environment) {
        this.environment = environment;
        Application.setUserAgentStylesheet(new PrimerDark().getUserAgentStylesheet());
        SystemFonts.addCjkFallback();
        settings = new SettingsFile(environment.settingsFile());
        settings.current().language().use();
        guestName = GuestNames.pick(new Random());
        characters = new CharacterSheet();
        art = new BrandArt(environment.branding(), characters);
    }

    /** Makes a stage into a game window, and shows it. */
    public GameWindow open(Stage stage, InitialScreen initialScreen) {
        GameWindow window = createWindow(stage);
        window.open(initialScreen);
        WindowPlacement.showFirst(stage);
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

    void openBeside(Stage first, JoinTarget target, String name) {
        var stage = new Stage();
        GameWindow window = createWindow(stage);
        String second = GuestNames.numbered(name, openedCount);
        window.joinAs(target, second, Login.guest(second));
        WindowPlacement.showBeside(stage, first);
    }

    void openReplay(Path file) {
        var stage = new Stage();
        createWindow(stage).open(new InitialScreen.Playback(file));
        WindowPlacement.showFirst(stage);
    }

    /** The file to record the next session in, if the command line asks for recording. */
    Optional<Path> nextRecording() {
        return Optional.ofNullable(environment.record())
                .map(file -> recordedSessions == 0
                        ? file
                        : file.resolveSibling(String.valueOf(file.getFileName())
                                .replaceFirst("(\\.[^.]*)?$", "-" + (recordedSessions + 1) + "$1")));
    }

    /** Call once a session has recorded frames, so that the next one does not overwrite its file. */
    void noteRecorded() {
        recordedSessions++;
    }

    /** Applies the language in the settings to every window. */
    void changeLanguage() {
        settings.current().language().use();
        open.forEach(GameWindow::relabel);
    }

    WindowEnvironment environment() {
        return environment;
    }

    SettingsFile settings() {
        return settings;
    }

    BrandArt art() {
        return art;
    }

    /** Why the settings could not be read or saved, for the player. */
    Optional<String> settingsProblem() {
        return settings.problem().map(environment.branding()::nameIn);
    }

    CharacterSheet characters() {
        return characters;
    }

    /**
     * Starts local servers and opens recordings one at a time, so that the last one requested is the one left running.
     */
    Executor opener() {
        return opener;
    }

    String defaultName() {
        String remembered = settings.current().name();
        return UntrustedText.nameProblem(remembered).isEmpty() ? UntrustedText.clean(remembered) : guestName;
    }

    void remember(ServerAddress server) {
        settings.save(settings.current().withRecentServer(server));
    }

    /** How many windows are connected to the server that is hosted for friends. It stops when the last one leaves. */
    long hostingCount() {
        return open.stream().filter(GameWindow::isHosting).count();
    }

    void awaitAtExit(CompletableFuture<Void> logout) {
        logouts.removeIf(CompletableFuture::isDone);
        logouts.add(logout);
    }

    private GameWindow createWindow(Stage stage) {
        var window = new GameWindow(this, stage);
        open.add(window);
        openedCount++;
        stage.getIcons().setAll(art.icon());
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
