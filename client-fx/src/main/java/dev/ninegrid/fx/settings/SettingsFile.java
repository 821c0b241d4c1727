package dev.ninegrid.fx.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.language.Language;
import dev.ninegrid.fx.language.UiText;
import dev.ninegrid.io.AtomicFile;
import dev.ninegrid.io.StrictJsonReader;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes the settings file. An invalid file is never overwritten; changes then last for this run only. */
public final class SettingsFile {
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 64 * 1024;

    private final Gson json = new GsonBuilder()
            .setStrictness(Strictness.STRICT)
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create();
    private final Path file;
    private PlayerSettings current = PlayerSettings.NONE;
    private @Nullable UserMessage problem;

    public SettingsFile(Path file) {
        this.file = file.toAbsolutePath();
        try {
            current = settingsIn(read());
        } catch (UnusableException unusable) {
            problem = unusable.reason;
        }
    }

    public PlayerSettings current() {
        return current;
    }

    /** Why the settings could not be read or saved, in sentences for the player. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem).map(UiText::tr);
    }

    public void save(PlayerSettings settings) {
        if (settings.equals(current)) {
            return;
        }
        current = settings;
        try {
            // Read it again, because it may have been edited since, and unknown keys must be preserved.
            JsonObject stored = read();
            stored.addProperty("version", VERSION);
            stored.addProperty("name", settings.name());
            stored.addProperty("address", settings.address());
            stored.addProperty("lastMap", settings.lastMap());
            stored.addProperty("language", settings.language().tag());
            stored.add(
                    "recent",
                    json.toJsonTree(settings.recent().stream()
                            .map(ServerAddress::toString)
                            .toList()));
            stored.add("keys", KeyBindingsJson.write(settings.keys()));
            stored.add("workbench", json.toJsonTree(settings.workbench()));
            PlayerSettings before = settingsIn(stored);
            if (settings.uiScale() != before.uiScale()) {
                stored.addProperty("uiScale", settings.uiScale());
            }
            if (!settings.volumes().equals(before.volumes())) {
                stored.add("volume", json.toJsonTree(settings.volumes()));
            }
            AtomicFile.write(file, json.toJson(stored) + "\n");
            problem = null;
        } catch (UnusableException unusable) {
            problem = unusable.reason;
        } catch (IOException failure) {
            problem = UserMessage.of(
                    "Your settings could not be saved in %s (%s). Check that its folder can be written to.",
                    file, failure);
        }
    }

    private JsonObject read() throws UnusableException {
        if (!Files.exists(file)) {
            return new JsonObject();
        }
        JsonElement document;
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw damaged(UserMessage.of("is larger than %s KB", MAX_BYTES / 1024));
            }
            document = parse(Files.readString(file, UTF_8));
        } catch (CharacterCodingException notText) {
            throw damaged(UserMessage.of("is not UTF-8 text"));
        } catch (IOException failure) {
            throw damaged(UserMessage.of("cannot be read (%s)", failure));
        }
        if (document == null) {
            return new JsonObject();
        }
        if (!(document instanceof JsonObject stored)
                || !(stored.get("version") instanceof JsonPrimitive version)
                || !version.getAsString().matches("[1-9][0-9]{0,8}")) {
            throw damaged(UserMessage.of("has no \"version\" that is a whole number, such as %s", VERSION));
        }
        if (version.getAsInt() > VERSION) {
            throw new UnusableException(UserMessage.of(
                    "The settings in %s are from a newer Ninegrid (format %s), so they are left alone and"
                            + " nothing is remembered. Upgrade, or move the file away.",
                    file, version.getAsString()));
        }
        settingsIn(stored);
        return stored;
    }

    /** Returns null for a file that holds only white space. */
    private @Nullable JsonElement parse(String text) throws UnusableException {
        var reader = new StrictJsonReader(text);
        try {
            if (reader.isEmptyDocument()) {
                return null;
            }
            JsonElement document = reader.nextElement();
            reader.endDocument();
            return document;
        } catch (IOException malformed) {
            throw damaged(reader.line()
                    .map(line -> UserMessage.of("is not valid JSON near line %s", line))
                    .orElse(UserMessage.of("is not valid JSON")));
        }
    }

    private PlayerSettings settingsIn(JsonObject stored) throws UnusableException {
        try {
            return new PlayerSettings(
                    text(stored, "name"),
                    text(stored, "address"),
                    text(stored, "lastMap"),
                    KeyBindingsJson.read(stored.get("keys")),
                    addresses(stored.get("recent")),
                    layout(stored.get("workbench")),
                    language(text(stored, "language")),
                    percent(stored.get("uiScale"), PlayerSettings.NONE.uiScale()),
                    volumes(stored.get("volume")));
        } catch (IllegalArgumentException badKeys) {
            throw damaged(UserMessage.from(badKeys));
        }
    }

    private static Volumes volumes(@Nullable JsonElement stored) {
        Volumes usual = Volumes.DEFAULT;
        return stored instanceof JsonObject levels
                ? new Volumes(
                        percent(levels.get("master"), usual.master()),
                        percent(levels.get("music"), usual.music()),
                        percent(levels.get("effects"), usual.effects()))
                : usual;
    }

    /**
     * Anything but a number counts as absent. Earlier versions allowed any value under these keys, and such a file must
     * still open.
     */
    private static int percent(@Nullable JsonElement stored, int absent) {
        return stored instanceof JsonPrimitive value && value.isNumber()
                ? (int) Math.rint(value.getAsDouble())
                : absent;
    }

    private List<ServerAddress> addresses(@Nullable JsonElement list) throws UnusableException {
        if (list == null || list.isJsonNull()) {
            return List.of();
        }
        try {
            return list.getAsJsonArray().asList().stream()
                    .map(entry -> ServerAddress.parse(entry.getAsString()))
                    .toList();
        } catch (IllegalArgumentException | IllegalStateException | UnsupportedOperationException notAddresses) {
            throw damaged(UserMessage.of("has a \"recent\" that is not a list of addresses"));
        }
    }

    private Language language(String tag) throws UnusableException {
        return Language.named(tag)
                .orElseThrow(
                        () -> damaged(UserMessage.of("has a \"language\" that is none of system, en and zh-Hans")));
    }

    private WorkbenchLayout layout(@Nullable JsonElement stored) throws UnusableException {
        try {
            return Objects.requireNonNullElse(json.fromJson(stored, WorkbenchLayout.class), WorkbenchLayout.DEFAULT);
        } catch (JsonParseException notALayout) {
            throw damaged(UserMessage.of(
                    "has a \"workbench\" that is not like %s", new Gson().toJson(WorkbenchLayout.DEFAULT)));
        }
    }

    private String text(JsonObject stored, String key) throws UnusableException {
        JsonElement value = stored.get(key);
        if (value == null || value.isJsonNull()) {
            return "";
        }
        if (!value.isJsonPrimitive()) {
            throw damaged(UserMessage.of("has a \"%s\" that is not text", key));
        }
        return value.getAsString();
    }

    private UnusableException damaged(UserMessage fault) {
        return new UnusableException(UserMessage.of(
                "The settings file %s %s, so it is left alone and nothing is remembered. Mend or delete it.",
                file, fault));
    }

    private static final class UnusableException extends Exception {
        private static final long serialVersionUID = 1;

        final transient UserMessage reason;

        UnusableException(UserMessage reason) {
            super(reason.english());
            this.reason = reason;
        }
    }
}
