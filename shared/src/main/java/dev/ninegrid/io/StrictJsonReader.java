package dev.ninegrid.io;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.ninegrid.text.UntrustedText;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads JSON that a person may have edited. It accepts only standard JSON, after an optional byte order mark, and tells
 * where an error is. Each caller words the error for its own kind of file.
 *
 * <p>As in Gson, malformed text throws an {@link IOException}, and a value of another type than the one asked for
 * throws an {@link IllegalStateException}.
 */
public final class StrictJsonReader extends JsonReader {
    private static final Pattern LOCATION = Pattern.compile("line (\\d+) column (\\d+)");

    /** Reads the value at the reader's position. */
    @FunctionalInterface
    public interface ValueParser<T> {
        T parse() throws IOException;
    }

    /** An object has the same key twice. The message names the key, the line and the remedy, but not the file. */
    public static final class DuplicateKeyException extends IOException {
        private static final long serialVersionUID = 1;

        private DuplicateKeyException(String key, String nearLine) {
            super("\"" + UntrustedText.excerpt(key) + "\" is given a second time" + nearLine + ". Keep one.");
        }

        @Override
        public String getMessage() {
            return String.valueOf(super.getMessage());
        }
    }

    public StrictJsonReader(String text) {
        this(new StringReader(text));
    }

    public StrictJsonReader(Reader text) {
        super(text);
        setStrictness(Strictness.STRICT);
    }

    /** Whether the text holds nothing but white space. Call it before reading anything. */
    public boolean isEmptyDocument() throws IOException {
        try {
            return peek() == JsonToken.END_DOCUMENT;
        } catch (EOFException noValue) {
            return true;
        }
    }

    /** Fails if anything but white space follows the top-level value. */
    public void endDocument() throws IOException {
        if (peek() != JsonToken.END_DOCUMENT) {
            throw new MalformedJsonException("More follows the top-level value.");
        }
    }

    /** Reads a string, a number or a boolean as text. A number keeps its spelling. */
    public String nextScalar() throws IOException {
        return peek() == JsonToken.BOOLEAN ? String.valueOf(nextBoolean()) : nextString();
    }

    /**
     * Reads an object's members in the order of the text.
     *
     * @throws DuplicateKeyException if the object has a key twice
     */
    public <T> Map<String, T> nextMembers(ValueParser<T> values) throws IOException {
        var members = new LinkedHashMap<String, T>();
        beginObject();
        while (hasNext()) {
            String key = nextName();
            if (members.containsKey(key)) {
                throw new DuplicateKeyException(key, nearLine());
            }
            members.put(key, values.parse());
        }
        endObject();
        return members;
    }

    /**
     * Reads an object as a tree.
     *
     * @throws DuplicateKeyException if it, or an object nested in it outside any array, has a key twice
     */
    public JsonObject nextObject() throws IOException {
        var object = new JsonObject();
        nextMembers(() -> peek() == JsonToken.BEGIN_OBJECT ? nextObject() : nextElement())
                .forEach(object::add);
        return object;
    }

    /** Reads any value as a tree. Of two equal keys, the last one counts. */
    public JsonElement nextElement() throws IOException {
        // Fails at the end of the text, where Gson's parser would return a JSON null.
        var unused = peek();
        try {
            return JsonParser.parseReader(this);
        } catch (JsonParseException malformed) {
            throw new IOException(malformed);
        }
    }

    /** The reader's position as a phrase to append to a message, such as " near line 3", with its leading space. */
    public String nearLine() {
        return line().map(line -> " near line " + line).orElse("");
    }

    /** The number of the line at the reader's position. */
    public Optional<String> line() {
        return location().map(at -> at.group(1));
    }

    /** The reader's position, such as "line 3, column 14". */
    public String lineAndColumn() {
        return location()
                .map(at -> "line " + at.group(1) + ", column " + at.group(2))
                .orElseGet(this::getPath);
    }

    /** Gson reveals the line and the column only in its description of the reader. */
    private Optional<MatchResult> location() {
        var matcher = LOCATION.matcher(toString());
        return matcher.find() ? Optional.of(matcher) : Optional.empty();
    }
}
