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

/** A start from the desktop. It does not wait for the command line's parser, and tells of failure in a dialog. */
final class DoubleClick {
    private static final int FAILED = 1;

    private DoubleClick() {}

    /** A desktop gives no arguments, or the recording that was double-clicked. */
    static boolean gave(String... arguments) {
        return arguments.length == 0
                || (arguments.length == 1
                        && !arguments[0].startsWith("-")
                        && arguments[0].toLowerCase(Locale.ROOT).endsWith(RecordingWriter.EXTENSION));
    }

    static Opening openingFor(String... arguments) throws IOException {
        try {
            return arguments.length == 0 ? new Opening.StartScreen() : new Opening.Recorded(Path.of(arguments[0]));
        } catch (InvalidPathException notInThisLocale) {
            throw new IOException(
                    tr(
                            "This system's locale cannot spell the recording's name. Rename the file, or use a UTF-8 locale."),
                    notInThisLocale);
        }
    }

    /** Returns the exit code. */
    static int open(Terminal terminal, String... arguments) {
        String reason;
        try {
            return new PlaySession(terminal, PlayOptions.DEFAULTS).open(openingFor(arguments));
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
