package dev.ninegrid.launcher.play;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.StartupFailureDialog;
import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.product.DamagedPackageException;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.text.ProductName;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Starts the game after a double-click. It skips the command-line parser to save time, and reports a failure in a
 * dialog, since there is no terminal.
 */
public final class DesktopLaunch {
    private static final int FAILED = 1;

    private DesktopLaunch() {}

    /** Whether these are the arguments that a desktop passes: none, or the recording that was double-clicked. */
    public static boolean matches(String... arguments) {
        return arguments.length == 0
                || (arguments.length == 1
                        && !arguments[0].startsWith("-")
                        && arguments[0].toLowerCase(Locale.ROOT).endsWith(RecordingWriter.EXTENSION));
    }

    static InitialScreen initialScreenFor(String... arguments) throws IOException {
        try {
            return arguments.length == 0
                    ? new InitialScreen.Start()
                    : new InitialScreen.Playback(Path.of(arguments[0]));
        } catch (InvalidPathException notInThisLocale) {
            throw new IOException(
                    tr(
                            "This system's locale cannot spell the recording's name. Rename the file, or use a UTF-8 locale."),
                    notInThisLocale);
        }
    }

    /** Returns the exit code. */
    public static int open(Terminal terminal, String... arguments) {
        ProductName name;
        try {
            name = Product.current().name();
        } catch (DamagedPackageException damaged) {
            return fail(terminal, tr("The game"), String.valueOf(damaged.getMessage()), null);
        }
        String reason;
        try {
            return new GameLauncher(terminal, PlayOptions.ofProduct()).open(initialScreenFor(arguments));
        } catch (IOException failure) {
            reason = tr(UserMessage.from(failure).map(UntrustedText::clean));
        } catch (RuntimeException | Error bug) {
            reason = tr("Something went wrong inside Ninegrid: %s", bug);
        }
        return fail(terminal, name.title(), name.applyTo(reason), UserFolders.logFile());
    }

    private static int fail(Terminal terminal, String title, String reason, @Nullable Path logFile) {
        terminal.err().println(reason);
        StartupFailureDialog.show(title, reason, logFile);
        return FAILED;
    }
}
