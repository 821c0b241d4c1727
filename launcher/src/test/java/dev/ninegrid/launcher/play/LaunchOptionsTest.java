package dev.ninegrid.launcher.play;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.Reconnect;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.launcher.NinegridCommand;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.embedded.HostingPorts;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaunchOptionsTest {
    private final InetAddress loopback = InetAddress.getLoopbackAddress();

    @TempDir
    private Path folder;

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

    @Test
    void logHoldsStandardErrorUpToItsLimitAndIsThenSetAside() throws IOException {
        Path file = folder.resolve("new folder/ninegrid.log");
        try (var log = new LogFile(file)) {
            System.err.println("A warning");
            log.note("x".repeat(2 * LogFile.LIMIT_BYTES));
        }
        assertEquals(LogFile.LIMIT_BYTES, Files.size(file));

        try (var log = new LogFile(file)) {
            log.note(new IOException("A failure"));
        }

        assertTrue(Files.readString(Path.of(file + ".old")).contains("A warning"));
        assertTrue(Files.readString(file).contains("at dev.ninegrid.launcher.play.LaunchOptionsTest"));
        assertFalse(Files.readString(file).contains("A warning"));
    }

    @Test
    void logThatCannotBeWrittenStopsNothing() throws IOException {
        Path inTheWay = Files.writeString(folder.resolve("data"), "mine");
        try (var log = new LogFile(inTheWay.resolve("ninegrid.log"))) {
            log.note("Lost");
        }
        assertEquals("mine", Files.readString(inTheWay));
    }

    @Test
    void hostingPassesOverAPortThatIsBusyForEitherProtocolUnlessItWasTyped() throws IOException {
        try (var tcp = new ServerSocket(0, 1, loopback);
                var udp = new DatagramSocket(0, loopback)) {
            assertNotEquals(tcp.getLocalPort(), HostingPorts.freeFrom(loopback, tcp.getLocalPort()));
            assertNotEquals(udp.getLocalPort(), HostingPorts.freeFrom(loopback, udp.getLocalPort()));
            assertThrows(IOException.class, () -> HostingPorts.forHosting(loopback, tcp.getLocalPort()));
        }
    }
}
