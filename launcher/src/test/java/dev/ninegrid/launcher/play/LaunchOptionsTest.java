package dev.ninegrid.launcher.play;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.Reconnect;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.launcher.NinegridCommand;
import dev.ninegrid.launcher.cli.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LaunchOptionsTest {
    @Test
    void onlyWhatADesktopPassesSkipsTheCommandLine() throws IOException {
        assertTrue(DesktopLaunch.matches() && DesktopLaunch.matches("a b.NGREC"));
        assertEquals(new InitialScreen.Start(), DesktopLaunch.initialScreenFor());
        assertEquals(new InitialScreen.Playback(Path.of("a b.NGREC")), DesktopLaunch.initialScreenFor("a b.NGREC"));
        assertFalse(DesktopLaunch.matches("server"));
        assertFalse(DesktopLaunch.matches("--record=a.ngrec"));
        assertFalse(DesktopLaunch.matches("replay", "a.ngrec"));
    }

    @Test
    void playAndConnectWithoutFlagsHaveTheDefaultsOfADoubleClick() throws IOException {
        PlayCommand play = parse(PlayCommand.class, "play");
        ConnectCommand connect = parse(ConnectCommand.class, "connect", "localhost");

        assertEquals(PlayOptions.DEFAULTS, play.options());
        assertEquals(PlayOptions.DEFAULTS, connect.options());
        assertEquals(Reconnect.PATIENTLY, PlayOptions.DEFAULTS.client().reconnect());
    }

    @Test
    void flagChangesOnlyWhatItNames() throws IOException {
        PlayCommand play = parse(PlayCommand.class, "play", "--no-predict");

        assertEquals(
                PlayOptions.DEFAULTS.client().withPredicting(false),
                play.options().client());
    }

    private static <T> T parse(Class<T> command, String... arguments) {
        var nowhere = new PrintWriter(Writer.nullWriter());
        return command.cast(NinegridCommand.commandLine(new Terminal(InputStream.nullInputStream(), nowhere, nowhere))
                .parseArgs(arguments)
                .subcommand()
                .commandSpec()
                .userObject());
    }
}
