package dev.ninegrid.launcher.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.stream.JsonToken;
import dev.ninegrid.io.StrictJsonReader;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Reads a config file: one JSON object, with no key that is unknown or given twice. */
final class ConfigFile {
    private static final int VERSION = 1;
    private static final String VERSION_KEY = "version";
    private static final int MAX_BYTES = 64 * 1024;

    private final Path file;
    private final List<ConfigKey> keys;

    private record FileEntry(JsonToken type, String text) {}

    ConfigFile(Path file, List<ConfigKey> keys) {
        this.keys = keys;
        this.file = file;
    }

    Map<ConfigKey, String> read() throws ConfigException, IOException {
        Map<String, FileEntry> entries = entriesIn(text());
        // First, since a newer file may well have keys that are unknown here.
        checkVersion(entries.remove(VERSION_KEY));
        var values = new EnumMap<ConfigKey, String>(ConfigKey.class);
        for (Map.Entry<String, FileEntry> entry : entries.entrySet()) {
            ConfigKey key = keyNamed(entry.getKey());
            if (entry.getValue().type() != JsonToken.NULL) {
                values.put(key, valueOf(key, entry.getValue()));
            }
        }
        return values;
    }

    private String text() throws ConfigException, IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        } catch (NoSuchFileException absent) {
            throw new IOException("There is no config file " + file + ". Check the path.", absent);
        } catch (IOException unreadable) {
            throw new IOException(
                    "The config file " + file
                            + " cannot be read. Check that it is a file, and that this user may read it.",
                    unreadable);
        }
        if (bytes.length > MAX_BYTES) {
            throw invalid("it is larger than " + MAX_BYTES / 1024 + " KB. Check that it is the file you mean.");
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            // ASCII in UTF-16 is valid UTF-8, with every other character a zero.
            if (text.indexOf('\0') < 0) {
                return text;
            }
        } catch (CharacterCodingException ignored) {
            // Falls through to the same error message.
        }
        throw invalid("it is not UTF-8 text. Save it as UTF-8.");
    }

    private Map<String, FileEntry> entriesIn(String text) throws ConfigException {
        if (UntrustedText.clean(text).isEmpty()) {
            throw invalid("it is empty. Write a JSON object, such as {\"port\": " + Protocol.DEFAULT_PORT + "}.");
        }

        var json = new StrictJsonReader(text);
        try {
            if (json.peek() != JsonToken.BEGIN_OBJECT) {
                throw invalid("it is not a JSON object. Put the keys between { and }.");
            }
            Map<String, FileEntry> entries = json.nextMembers(() -> nextValue(json));
            json.endDocument();
            return entries;
        } catch (StrictJsonReader.DuplicateKeyException duplicate) {
            throw invalid(duplicate.getMessage());
        } catch (IOException malformed) {
            throw invalid("it is not valid JSON" + json.nearLine()
                    + ". Check the commas and the double quotes, write a backslash twice, and leave comments out.");
        }
    }

    private static FileEntry nextValue(StrictJsonReader json) throws IOException {
        JsonToken type = json.peek();
        return new FileEntry(
                type,
                switch (type) {
                    case STRING, NUMBER, BOOLEAN -> json.nextScalar();
                    case BEGIN_OBJECT -> {
                        var texts = new JsonObject();
                        json.nextMembers(() -> nextValue(json))
                                .forEach((name, entry) -> texts.addProperty(
                                        name, entry.type() == JsonToken.STRING ? entry.text() : null));
                        yield texts.toString();
                    }
                    case BEGIN_ARRAY -> nextItems(json);
                    default -> {
                        json.skipValue();
                        yield "";
                    }
                });
    }

    /**
     * Joins an array's items with commas, as a flag gives them. An item that is not a string becomes a word that no
     * setting accepts.
     */
    private static String nextItems(StrictJsonReader json) throws IOException {
        var items = new ArrayList<String>();
        json.beginArray();
        while (json.hasNext()) {
            if (json.peek() == JsonToken.STRING) {
                items.add(json.nextString());
            } else {
                json.skipValue();
                items.add("(not in double quotes)");
            }
        }
        json.endArray();
        return String.join(",", items);
    }

    private void checkVersion(@Nullable FileEntry version) throws ConfigException {
        if (version == null || version.type() == JsonToken.NULL) {
            return;
        }
        if (version.type() != JsonToken.NUMBER || !version.text().matches("[1-9][0-9]{0,8}(\\.0+)?")) {
            throw invalid(
                    "\"version\" is not a format's number. Give " + VERSION + ", with no quotes, or leave it out.");
        }
        if (Double.parseDouble(version.text()) > VERSION) {
            throw invalid("it is for a newer Ninegrid (version %s; this one reads %d). Upgrade Ninegrid."
                    .formatted(version.text(), VERSION));
        }
    }

    private ConfigKey keyNamed(String name) throws ConfigException {
        for (ConfigKey key : keys) {
            if (key.inFile().equals(name)) {
                return key;
            }
        }
        String typed = UntrustedText.excerpt(name).toLowerCase(Locale.ROOT);
        // Prefer a key that contains the typed text, however much longer it is, as for "grace" or "certificate".
        String nearest = Stream.concat(keys.stream().map(ConfigKey::inFile), Stream.of(VERSION_KEY))
                .min(Comparator.comparing((String known) -> !known.contains(typed))
                        .thenComparing(known ->
                                LevenshteinDistance.getDefaultInstance().apply(typed, known)))
                .orElseThrow();
        throw invalid("there is no key \"%s\". Did you mean \"%s\"?"
                .formatted(UntrustedText.excerpt(name).equals(name) ? name : quoted(name), nearest));
    }

    // Keeps spaces and invisible characters visible, which cleaning the text would hide.
    private static String quoted(String name) {
        return StringEscapeUtils.escapeJava(name.substring(0, Math.min(name.length(), 40)));
    }

    private String valueOf(ConfigKey key, FileEntry entry) throws ConfigException {
        String subject = "\"" + key.inFile() + "\" ";
        boolean isList = entry.type() == JsonToken.BEGIN_ARRAY && key.format() instanceof ValueFormat.ListFormat;
        if (entry.type() != key.format().type() && !isList) {
            throw invalid(subject + "has the wrong type. Give "
                    + switch (key.format().type()) {
                        case BOOLEAN -> "true or false, with no quotes.";
                        case NUMBER -> "a number, with no quotes.";
                        case BEGIN_OBJECT -> "an object such as " + ValueFormat.GameServersFormat.EXAMPLE + ".";
                        default -> "text in double quotes.";
                    });
        }
        try {
            return key.format()
                    .read(
                            entry.text(),
                            Objects.requireNonNull(file.toAbsolutePath().getParent()));
        } catch (IllegalArgumentException unfit) {
            throw invalid(subject + unfit.getMessage());
        }
    }

    private ConfigException invalid(String fault) {
        return new ConfigException(file + ": " + fault);
    }
}
