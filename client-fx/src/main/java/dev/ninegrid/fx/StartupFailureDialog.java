package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.UiText.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.Font;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.swing.JOptionPane;
import javax.swing.JTextArea;
import org.jspecify.annotations.Nullable;

/**
 * Reports a failed start to a player who has no terminal. It does not use JavaFX, which may be what failed, and it runs
 * in its own process, because AWT and JavaFX cannot share one on macOS.
 */
public final class StartupFailureDialog {
    private static final int COLUMNS = 48;

    private StartupFailureDialog() {}

    /** Blocks until the dialog is closed. Returns at once if there is no display, or no program to show it with. */
    public static void show(String title, String reason, @Nullable Path logFile) {
        String text = tr("%s could not start.", title) + "\n\n" + reason;
        if (logFile != null) {
            text += "\n\n"
                    + (Files.exists(logFile)
                            ? tr("The details are in this log file:")
                            : tr("No log could be written to this file:"))
                    + "\n" + logFile;
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // Some Linux distributions ship Java without Swing, so there are fallbacks.
        List<List<String>> commands = List.of(
                List.of(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        StartupFailureDialog.class.getName(),
                        title),
                List.of("zenity", "--text-info", "--title", title),
                List.of("xmessage", "-center", "-title", title, "-file", "-"));
        for (List<String> command : commands) {
            if (showsWith(command, text)) {
                return;
            }
        }
    }

    private static boolean showsWith(List<String> command, String text) {
        try {
            Process dialog = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            try (OutputStream input = dialog.getOutputStream()) {
                input.write(text.getBytes(UTF_8));
            }
            return dialog.onExit().join().exitValue() == 0;
        } catch (IOException notInstalled) {
            return false;
        }
    }

    /** Shows its standard input, as text that can be copied. The argument is the title. */
    public static void main(String[] arguments) throws IOException {
        System.setProperty("awt.useSystemAAFontSettings", "on");
        var text = new JTextArea(new String(System.in.readAllBytes(), UTF_8), 0, COLUMNS);
        text.setFont(new Font(Font.DIALOG, Font.PLAIN, 14));
        text.setEditable(false);
        text.setOpaque(false);
        text.setLineWrap(true);
        text.setWrapStyleWord(true);
        // Wrapped text knows its height only once it has a width.
        text.setSize(text.getPreferredSize().width, 1);
        JOptionPane.showMessageDialog(null, text, arguments[0], JOptionPane.ERROR_MESSAGE);
        System.exit(0);
    }
}
