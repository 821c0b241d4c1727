package dev.ninegrid.launcher;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.Reconnect;
import dev.ninegrid.fx.Opening;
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

class StartingTest {
    private final InetAddress loopback = InetAddress.getLoopbackAddress();

    @TempDir
    private Path folder;

    @Test
    void onlyWhatADesktopPassesSkipsTheCommandLine() throws IOException {
        assertTrue(DoubleClick.gave() && DoubleClick.gave("a b.NGREC"));
        assertEquals(new Opening.StartScreen(), DoubleClick.openingFor());
        assertEquals(new Opening.Recorded(Path.of("a b.NGREC")), DoubleClick.openingFor("a b.NGREC"));
        assertFalse(DoubleClick.gave("server"));
        assertFalse(DoubleClick.gave("--record=a.ngrec"));
        assertFalse(DoubleClick.gave("replay", "a.ngrec"));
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
        assertTrue(Files.readString(file).contains("at dev.ninegrid.launcher.StartingTest"));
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
            assertNotEquals(tcp.getLocalPort(), Ports.freeFrom(loopback, tcp.getLocalPort()));
            assertNotEquals(udp.getLocalPort(), Ports.freeFrom(loopback, udp.getLocalPort()));
            assertThrows(IOException.class, () -> Ports.forHosting(loopback, tcp.getLocalPort()));
        }
    }
}
