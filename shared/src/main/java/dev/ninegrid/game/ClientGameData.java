package dev.ninegrid.game;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The part of {@code game.json} that clients get, which is what they need to draw the game and to offer its actions.
 *
 * <p>This class is the allow-list: a key that is added to the reader stays on the server until it is added here.
 */
public final class ClientGameData {
    private final Predicate<String> isVisible;
    private final Set<String> usedSprites = new HashSet<>();
    private final Map<String, String> imageNames = new LinkedHashMap<>();
    private final Map<String, String> soundNames = new LinkedHashMap<>();
    private final String json;

    /**
     * Selects what clients get.
     *
     * @param visibleAttributes the names of those that any client can see; no other attribute's name is written
     * @param hasDialogs whether the rules have dialogs, whose options may show any sprite
     */
    public ClientGameData(GameData data, Set<String> visibleAttributes, boolean hasDialogs) {
        if (hasDialogs) {
            usedSprites.addAll(data.sprites().keySet());
        }
        isVisible = visibleAttributes::contains;
        json = game(data).toString();
    }

    /** For {@link GameDataReader#readSent}. Equal data gives equal text. */
    public String json() {
        return json;
    }

    /** The name that the JSON has for each image that it uses, by the image's path in the game's folder. */
    public Map<String, String> imageNames() {
        return Collections.unmodifiableMap(imageNames);
    }

    /** The same for sound files. */
    public Map<String, String> soundNames() {
        return Collections.unmodifiableMap(soundNames);
    }

    private JsonObject game(GameData data) {
        var game = new JsonObject();
        game.addProperty("pixels_per_tile", data.pixelsPerTile());
        game.add("units", table(data.kinds(), this::kind));
        game.add("bars", table(data.bars(), isVisible, this::bar));
        game.add("counters", table(data.counters(), isVisible, JsonPrimitive::new));
        game.add("items", table(data.items(), this::item));
        if (data.trade().enabled()) {
            game.addProperty("trade", true);
        }
        game.add("actions", table(data.actions(), this::action));
        game.add("effects", table(data.effects(), this::effect));
        if (!data.sounds().isEmpty()) {
            game.add("sounds", table(data.sounds(), this::sound));
        }
        // The rules may put any sprite in a layer.
        if (data.kinds().values().stream()
                .flatMap(kind -> kind.layers().stream())
                .anyMatch(isVisible)) {
            usedSprites.addAll(data.sprites().keySet());
        }
        // After units and effects, which say what sprites are used.
        game.add("sprites", table(data.sprites(), usedSprites::contains, this::sprite));
        game.add(
                "translations",
                table(new TreeMap<>(data.translations()), texts -> table(new TreeMap<>(texts), JsonPrimitive::new)));
        return game;
    }

    private JsonObject kind(GameData.UnitKind kind) {
        var entry = new JsonObject();
        entry.addProperty("name", kind.name());
        entry.add("sprite", useSprite(kind.sprite()));
        entry.add("sprite_when", table(kind.spritesWhen(), isVisible, this::useSprite));
        entry.addProperty("color", kind.color());
        entry.add("bars", list(kind.bars().stream().filter(isVisible).toList()));
        entry.addProperty("click", kind.click());
        GameData.BoxSize blocks = kind.blocks();
        if (blocks != null) {
            var sides = new JsonArray();
            sides.add(tiles(blocks.width()));
            sides.add(tiles(blocks.height()));
            entry.add("blocks", sides);
            entry.addProperty("see_through", kind.seeThrough());
        }
        if (kind.radius() > 0) {
            entry.addProperty("radius", tiles(kind.radius()));
        }
        List<String> layers = kind.layers().stream().filter(isVisible).toList();
        if (!layers.isEmpty()) {
            entry.add("layers", list(layers));
        }
        if (kind.light() > 0) {
            entry.addProperty("light", kind.light());
        }
        if (kind.boss() && kind.bars().stream().anyMatch(isVisible)) {
            entry.addProperty("boss", true);
        }
        if (isVisible.test(kind.deadWhen())) {
            entry.addProperty("dead_when", kind.deadWhen());
        }
        return entry;
    }

    private JsonObject bar(GameData.Bar bar) {
        var entry = new JsonObject();
        entry.addProperty("title", bar.title());
        if (bar.max() > 0) {
            entry.addProperty("max", bar.max());
        } else {
            entry.addProperty("max", isVisible.test(bar.maxAttribute()) ? bar.maxAttribute() : "");
        }
        entry.addProperty("color", bar.color());
        return entry;
    }

    private JsonObject item(GameData.ItemKind item) {
        var entry = new JsonObject();
        entry.addProperty("name", item.name());
        entry.addProperty("description", item.description());
        entry.add("icon", useImage(item.icon()));
        entry.addProperty("use", item.use());
        if (!item.tradable()) {
            entry.addProperty("tradable", false);
        }
        return entry;
    }

    private JsonObject action(GameData.ActionKind action) {
        var entry = new JsonObject();
        entry.addProperty("title", action.title());
        entry.addProperty("description", action.description());
        entry.addProperty("key", action.key());
        entry.add("icon", useImage(action.icon()));
        entry.addProperty("target", action.target().name().toLowerCase(Locale.ROOT));
        entry.addProperty("range", action.range());
        entry.addProperty("cooldown", seconds(action.cooldown()));
        entry.add("units", list(action.kinds()));
        entry.addProperty("repeat", action.repeats());
        if (action.lineOfSight()) {
            entry.addProperty("line_of_sight", true);
        }
        if (!action.inBar()) {
            entry.addProperty("bar", false);
        }
        return entry;
    }

    private JsonObject effect(GameData.EffectKind effect) {
        var entry = new JsonObject();
        entry.add("sprite", useSprite(effect.sprite()));
        entry.addProperty("at", effect.at().name().toLowerCase(Locale.ROOT));
        entry.addProperty("animation", effect.animation());
        entry.addProperty("color", effect.color());
        entry.addProperty("seconds", seconds(effect.lasts()));
        if (!effect.sound().isEmpty()) {
            entry.addProperty("sound", effect.sound());
        }
        return entry;
    }

    private JsonObject sound(GameData.Sound sound) {
        var entry = new JsonObject();
        entry.addProperty(
                "file", soundNames.computeIfAbsent(sound.file(), added -> (soundNames.size() + 1) + ".sound"));
        entry.addProperty("volume", sound.volume());
        entry.addProperty("range", sound.range());
        return entry;
    }

    private JsonObject sprite(GameData.SpriteSheet sprite) {
        var entry = new JsonObject();
        entry.add("image", useImage(sprite.image()));
        addUnlessZero(entry, "width", sprite.width());
        addUnlessZero(entry, "height", sprite.height());
        entry.addProperty("shadow", sprite.shadow());
        entry.add("animations", table(new TreeMap<>(sprite.animations()), ClientGameData::animation));
        return entry;
    }

    private static JsonObject animation(GameData.SpriteAnimation animation) {
        var entry = new JsonObject();
        entry.addProperty("row", animation.row());
        addUnlessZero(entry, "frames", animation.frames());
        entry.addProperty("fps", animation.perSecond());
        entry.addProperty("directions", animation.directions());
        return entry;
    }

    private JsonPrimitive useSprite(String name) {
        usedSprites.add(name);
        return new JsonPrimitive(name);
    }

    private JsonPrimitive useImage(String path) {
        return new JsonPrimitive(
                path.isEmpty() ? "" : imageNames.computeIfAbsent(path, added -> (imageNames.size() + 1) + ".png"));
    }

    private static double tiles(int thousandths) {
        return (double) thousandths / Position.PER_TILE;
    }

    private static double seconds(Duration duration) {
        return duration.toMillis() / 1_000.0;
    }

    private static void addUnlessZero(JsonObject entry, String key, int value) {
        if (value != 0) {
            entry.addProperty(key, value);
        }
    }

    private static JsonArray list(List<String> names) {
        var list = new JsonArray();
        names.forEach(list::add);
        return list;
    }

    private static <T> JsonObject table(Map<String, T> entries, Function<T, JsonElement> writing) {
        return table(entries, name -> true, writing);
    }

    /** Keeps the entries' order, which is that of the action bar and the counters. */
    private static <T> JsonObject table(
            Map<String, T> entries, Predicate<String> chosenName, Function<T, JsonElement> writing) {
        var table = new JsonObject();
        entries.forEach((name, entry) -> {
            if (chosenName.test(name)) {
                table.add(name, writing.apply(entry));
            }
        });
        return table;
    }
}
