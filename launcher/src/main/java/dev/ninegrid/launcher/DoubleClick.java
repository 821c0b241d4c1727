package dev.ninegrid.launcher;

import static dev.ninegrid.fx.language.Phrases.relayed;
import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.fx.FailureDialog;
import dev.ninegrid.fx.Opening;
import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.protocol.PlayerText;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** A start from the desktop. It does not wait for the command line's parser, and tells of failure in a dialog. */
final class DoubleClick {
    private static final int FAILED = 1;

    private DoubleClick() {}

    /** A desktop gives no arguments, or the recording that was double-clicked. */
    static Optional<Opening> openingFor(String... arguments) {
        if (arguments.length == 0) {
            return Optional.of(new Opening.StartScreen());
        }
        String first = arguments[0];
        if (arguments.length > 1
                || first.startsWith("-")
                || !first.toLowerCase(Locale.ROOT).endsWith(RecordingWriter.EXTENSION)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Opening.Recorded(Path.of(first)));
        } catch (InvalidPathException notInThisLocale) {
            return Optional.empty();
        }
    }

    /** Returns the exit code. */
    static int open(Terminal terminal, Opening opening) {
        String reason;
        try {
            return Game.usual(terminal).open(opening);
        } catch (IOException failure) {
            reason = relayed(PlayerText.clean(String.valueOf(failure.getMessage())));
        } catch (RuntimeException | Error bug) {
            reason = tr("Something went wrong inside Ninegrid: %s", bug);
        }
        terminal.err().println(reason);
        FailureDialog.show(reason, UserFolders.logFile());
        return FAILED;
    }
}
