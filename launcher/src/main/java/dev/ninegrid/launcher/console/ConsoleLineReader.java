package dev.ninegrid.launcher.console;

import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.text.UserMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and parses a console's input line by line, with a limit on how much of a line is kept in memory. */
final class ConsoleLineReader {
    private static final int MAX_LINE_CHARS = 64 * 1024;

    private final Reader input;
    private final Function<String, TypedLine> parser;

    ConsoleLineReader(InputStream input, Function<String, TypedLine> parser) {
        this.parser = parser;
        this.input = new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8));
    }

    /** Returns null at the end of input. CR and LF each end a line, so CRLF adds a blank line, which does nothing. */
    @Nullable
    TypedLine next() throws IOException {
        var line = new StringBuilder();
        int next = input.read();
        if (next < 0) {
            return null;
        }
        for (; next >= 0 && next != '\n' && next != '\r'; next = input.read()) {
            if (line.length() <= MAX_LINE_CHARS) {
                line.append((char) next);
            }
        }
        if (line.length() > MAX_LINE_CHARS) {
            return new TypedLine.Invalid(
                    UserMessage.plain("A line has more than " + MAX_LINE_CHARS + " characters. Shorten it."));
        }
        if (line.indexOf("\uFFFD") >= 0 || line.indexOf("\0") >= 0) {
            return new TypedLine.Invalid(
                    UserMessage.plain("A line is not UTF-8 text. Save the script, or set the terminal, as UTF-8."));
        }
        return parser.apply(line.toString());
    }
}
