package dev.ninegrid.fx;

import com.sun.glass.ui.Application;
import dev.ninegrid.journal.RecordingWriter;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.application.Platform;

/**
 * Opens recordings that are double-clicked on macOS, which reports them by an event and not on the command line. JavaFX
 * has no public API for that event.
 */
final class MacOpenFileHandler extends Application.EventHandler {
    private final Application.EventHandler toolkit;
    private final Consumer<Path> opener;

    private MacOpenFileHandler(Application.EventHandler toolkit, Consumer<Path> opener) {
        this.toolkit = toolkit;
        this.opener = opener;
    }

    /** JavaFX repeats the event that started the program to each new handler. Other systems send none. */
    static void onRecordingOpened(Consumer<Path> opener) {
        Application application = Application.GetApplication();
        application.setEventHandler(new MacOpenFileHandler(application.getEventHandler(), opener));
    }

    @Override
    public void handleOpenFilesAction(Application application, long time, String[] files) {
        for (String file : files) {
            if (file.toLowerCase(Locale.ROOT).endsWith(RecordingWriter.EXTENSION)) {
                Platform.runLater(() -> opener.accept(Path.of(file)));
            }
        }
    }

    @Override
    public void handleQuitAction(Application application, long time) {
        toolkit.handleQuitAction(application, time);
    }

    @Override
    public boolean handleThemeChanged(String theme) {
        return toolkit.handleThemeChanged(theme);
    }
}
