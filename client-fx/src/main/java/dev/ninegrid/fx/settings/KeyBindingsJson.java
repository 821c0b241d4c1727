package dev.ninegrid.fx.settings;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.ninegrid.text.UntrustedText;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** Reads and writes the "keys" object of the settings file. An action that it omits keeps its default keys. */
final class KeyBindingsJson {
    private static final String ACTIONS =
            Arrays.stream(KeyAction.values()).map(KeyAction::settingsKey).collect(Collectors.joining(", "));

    private KeyBindingsJson() {}

    static JsonObject write(KeyBindings bindings) {
        var json = new JsonObject();
        for (KeyAction action : KeyAction.values()) {
            if (!bindings.of(action).equals(KeyBindings.DEFAULT.of(action))) {
                var names = new JsonArray();
                bindings.of(action).forEach(key -> names.add(key.getName()));
                json.add(action.settingsKey(), names);
            }
        }
        return json;
    }

    /** @throws IllegalArgumentException with a message that completes the sentence "The settings file ..." */
    static KeyBindings read(@Nullable JsonElement json) {
        if (json == null || json.isJsonNull()) {
            return KeyBindings.DEFAULT;
        }
        if (!(json instanceof JsonObject stored)) {
            throw new IllegalArgumentException("has \"keys\" that are not like {\"up\": [\"W\", \"Up\"]}");
        }
        KeyBindings bindings = KeyBindings.DEFAULT;
        var used = new HashSet<KeyCode>();
        for (Map.Entry<String, JsonElement> entry : stored.entrySet()) {
            JsonElement value = entry.getValue();
            List<KeyCode> keys = (value instanceof JsonArray several ? several.asList() : List.of(value))
                    .stream().map(KeyBindingsJson::key).distinct().toList();
            if (keys.size() > KeyBindings.KEYS_FOR_ACTION) {
                throw new IllegalArgumentException(
                        "has more than two keys for " + UntrustedText.excerpt(entry.getKey()));
            }
            for (KeyCode key : keys) {
                if (!used.add(key)) {
                    throw new IllegalArgumentException("gives the key " + key.getName() + " two actions");
                }
            }
            bindings = bindings.with(action(entry.getKey()), keys);
        }
        return bindings;
    }

    private static KeyAction action(String name) {
        return Arrays.stream(KeyAction.values())
                .filter(action -> action.settingsKey().equalsIgnoreCase(name.strip()))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(
                        "has keys for " + UntrustedText.excerpt(name) + ", which is none of " + ACTIONS));
    }

    private static KeyCode key(JsonElement json) {
        String name = json.isJsonPrimitive() ? json.getAsString().strip() : "a list or an object";
        return Arrays.stream(KeyCode.values())
                .filter(key -> key.getName().equalsIgnoreCase(name) && KeyBindings.canBind(key))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "has the key '" + UntrustedText.excerpt(name) + "', which is unknown or has another use"));
    }
}
