package dev.ninegrid.launcher.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;

/** Reads what is typed in a console's code page, and returns it as UTF-8. */
final class ConsoleInputStream extends InputStream {
    private final Reader console;
    private ByteArrayInputStream character = new ByteArrayInputStream(new byte[0]);

    ConsoleInputStream(InputStream console, Charset codePage) {
        this.console = new InputStreamReader(console, codePage);
    }

    @Override
    public int read() throws IOException {
        return fill() ? character.read() : -1;
    }

    /** Returns one character at most. The inherited method would wait for more lines, until the array was full. */
    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        return fill() ? character.read(bytes, offset, length) : -1;
    }

    private boolean fill() throws IOException {
        if (character.available() == 0) {
            int first = console.read();
            if (first < 0) {
                return false;
            }
            var text = new StringBuilder().append((char) first);
            if (Character.isHighSurrogate((char) first)) {
                text.append((char) console.read());
            }
            character = new ByteArrayInputStream(text.toString().getBytes(UTF_8));
        }
        return true;
    }
}
