package dev.ninegrid.launcher.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/**
 * Takes UTF-8, and writes it in a console's code page. A character that the code page lacks becomes an escape as in
 * JSON, so that different names stay different, and JSON keeps its meaning.
 */
final class ConsoleOutputStream extends OutputStream {
    private final OutputStream console;
    private final CharsetEncoder codePage;
    private final CharsetDecoder utf8 = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);

    /** The first bytes of a character that the last write cut in two. */
    private ByteBuffer pending = ByteBuffer.allocate(0);

    ConsoleOutputStream(OutputStream console, Charset codePage) {
        this.console = console;
        this.codePage = codePage.newEncoder();
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        pending = ByteBuffer.allocate(pending.remaining() + length)
                .put(pending)
                .put(bytes, offset, length)
                .flip();
        CharBuffer text = CharBuffer.allocate(pending.remaining());
        utf8.decode(pending, text, false);
        var shown = new StringBuilder();
        text.flip().codePoints().mapToObj(Character::toString).forEach(character -> {
            if (codePage.canEncode(character)) {
                shown.append(character);
            } else {
                character.chars().forEach(unit -> shown.append("\\u%04x".formatted(unit)));
            }
        });
        console.write(shown.toString().getBytes(codePage.charset()));
    }

    @Override
    public void flush() throws IOException {
        console.flush();
    }
}
