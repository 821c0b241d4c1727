package dev.ninegrid.launcher.windows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class ConsoleEncodingTest {
    private static final Charset AMERICAN = Charset.forName("cp437");
    private static final Charset CHINESE = Charset.forName("ms936");

    @Test
    void namesAppearInTheConsolesCodePage() throws IOException {
        assertEquals("李雷: 你好", shown("李雷: 你好", CHINESE));
        assertEquals("Zoë: café", shown("Zoë: café", AMERICAN));
    }

    @Test
    void jsonKeepsItsMeaningWhereTheCodePageLacksACharacter() throws IOException {
        String shown = shown("\"李雷 😀\"", AMERICAN);

        assertEquals("\"\\u674e\\u96f7 \\ud83d\\ude00\"", shown);
        assertEquals("李雷 😀", JsonParser.parseString(shown).getAsString());
    }

    @Test
    void typedLineArrivesWithoutWaitingForTheNext() throws IOException {
        InputStream silence = new InputStream() {
            @Override
            public int read() {
                throw new AssertionError("This would block until the user typed more.");
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return read();
            }
        };
        var keyboard = new SequenceInputStream(new ByteArrayInputStream("你好\n".getBytes(CHINESE)), silence);

        assertEquals(
                "你好",
                new BufferedReader(new InputStreamReader(new ConsoleInputStream(keyboard, CHINESE), UTF_8)).readLine());
    }

    @Test
    void onlyAConsoleIsConverted() {
        assertEquals(Optional.of(CHINESE), codePage(Map.of("native.encoding", "GBK", "sun.stdout.encoding", "ms936")));
        assertEquals(Optional.empty(), codePage(Map.of("native.encoding", "GBK", "sun.stderr.encoding", "ms936")));
        // As from Java 19 on.
        assertEquals(Optional.of(CHINESE), codePage(Map.of("native.encoding", "GBK", "stdout.encoding", "ms936")));
        assertEquals(Optional.empty(), codePage(Map.of("native.encoding", "GBK", "stdout.encoding", "GBK")));
        assertEquals(Optional.empty(), codePage(Map.of("sun.stdout.encoding", "cp0")));
    }

    private static Optional<Charset> codePage(Map<String, String> properties) {
        var system = new Properties();
        system.putAll(properties);
        return StandardStreams.codePageOf("stdout", system);
    }

    /** Writes byte by byte, so that every character is cut. */
    private static String shown(String text, Charset codePage) throws IOException {
        var console = new ByteArrayOutputStream();
        var stream = new ConsoleOutputStream(console, codePage);
        for (byte next : text.getBytes(UTF_8)) {
            stream.write(next);
        }
        return console.toString(codePage);
    }
}
