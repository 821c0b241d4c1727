package dev.ninegrid.fx;

import com.sun.glass.ui.Application;
import dev.ninegrid.fx.settings.SettingsFile;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts JavaFX and runs it for as long as a game window is open. JavaFX can be started only once in a process. */
public final class WindowApplication {
    /** JavaFX draws a new window within three pulses, and again once the window manager has added its frame. */
    private static final int PULSES_UNTIL_DRAWN = 10;

    private static final CompletableFuture<Void> CLOSE_REQUEST = new CompletableFuture<>();

    private WindowApplication() {}

    /** Closes every window, so that {@link #run} returns. Any thread may call it, even before a window is open. */
    public static void requestClose() {
        CLOSE_REQUEST.complete(null);
    }

    /**
     * Blocks until the last window has closed and its player has logged out.
     *
     * @param onFirstDrawn is called on JavaFX's thread when the first window has been drawn
     */
    public static void run(WindowEnvironment environment, InitialScreen initialScreen, Runnable onFirstDrawn)
            throws NoWindowException {
        startToolkit(environment);
        try {
            // On this thread, so that the settings and the art load while JavaFX's thread loads the theme.
            var windows = new WindowManager(environment);
            CompletableFuture.runAsync(() -> openFirstWindow(windows, initialScreen, onFirstDrawn), Platform::runLater)
                    .join();
            var unused = CLOSE_REQUEST.thenRunAsync(
                    () -> windows.all().forEach(window -> window.stage().close()), Platform::runLater);
            windows.finished().join();
        } finally {
            Platform.exit();
        }
    }

    private static void openFirstWindow(WindowManager windows, InitialScreen initialScreen, Runnable onFirstDrawn) {
        // Linux desktops find a window's menu entry by this name, which would be "java".
        Application.GetApplication().setName(windows.environment().branding().originalTitle());
        windows.open(new Stage(), initialScreen);
        MacOpenFileHandler.onRecordingOpened(file -> {
            // macOS reports the files on the command line in this way too.
            if (!initialScreen.equals(new InitialScreen.Playback(file))) {
                windows.openReplay(file);
            }
        });
        new AnimationTimer() {
            private int pulses;

            @Override
            public void handle(long now) {
                if (++pulses == PULSES_UNTIL_DRAWN) {
                    stop();
                    onFirstDrawn.run();
                }
            }
        }.start();
    }

    private static void startToolkit(WindowEnvironment environment) throws NoWindowException {
        // JavaFX warns whenever it is loaded from the class path, which is nothing that a player could act on.
        Logger log = Logger.getLogger("javafx");
        log.setFilter(entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        try {
            Platform.setImplicitExit(false);
            Platform.startup(() -> {});
        } catch (RuntimeException | LinkageError failure) {
            new SettingsFile(environment.settingsFile()).current().language().use();
            throw NoWindowException.explaining(failure);
        } finally {
            log.setFilter(null);
        }
    }
}
