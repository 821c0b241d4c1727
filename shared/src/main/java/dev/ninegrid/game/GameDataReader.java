package dev.ninegrid.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads {@code game.json}. */
public final class GameDataReader {
    public static final int MAX_BYTES = 1024 * 1024;

    private static final int VERSION = 1;
    private static final List<String> LANGUAGES = List.of("en", "zh-Hans");
    private static final int DAY_SECONDS = 86_400;
    private static final int MAX_RANGE = 1_000;
    private static final double DEFAULT_RANGE = 2;
    private static final double MIN_LENGTH = 0.05;
    private static final int MAX_OBSTACLE_SIDE = 64;
    private static final int MAX_RADIUS = 8;
    private static final int MAX_LAYERS = 8;
    private static final int MAX_LIGHT = 32;
    private static final double DEFAULT_SOUND_RANGE = 16;
    private static final int MAX_PROJECTILE_SPEED = 1_000;

    /** Each radius costs a navmesh and a path index for every map. */
    private static final int MAX_RADII = 16;

    private static final int DEFAULT_FRAMES_PER_SECOND = 8;
    private static final GameData.SpriteAnimation WHOLE_ROW =
            new GameData.SpriteAnimation(0, 0, DEFAULT_FRAMES_PER_SECOND, 1);

    private final GameJsonObject root;
    private final Set<String> keys = new HashSet<>();
    private final Set<Integer> radii = new HashSet<>();

    private GameDataReader(GameJsonObject root) {
        this.root = root;
    }

    /** Reads the file as its author wrote it, so an unknown key is an error. */
    public static GameData read(byte[] file) throws GameException {
        return read(textOf(file), true);
    }

    /** Reads only the {@code walls} entry, and ignores the rest of the file. */
    public static GameData.WallSettings readWalls(byte[] file) throws GameException {
        return new GameJsonObject(GameJsonObject.parse(textOf(file)), "", true).object("walls", GameDataReader::walls);
    }

    private static String textOf(byte[] file) throws GameException {
        if (file.length > MAX_BYTES) {
            throw new GameException(GameData.FILE + " is larger than " + (MAX_BYTES >> 10) + " KB. Shorten it.");
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(file)).toString();
        } catch (CharacterCodingException otherEncoding) {
            throw new GameException(GameData.FILE + " is not in UTF-8. Save it as UTF-8.", otherEncoding);
        }
    }

    /** Reads the data that a server sent. The server may be newer, so unknown keys are ignored. */
    public static GameData readSent(String text) throws GameException {
        return read(text, false);
    }

    private static GameData read(String text, boolean strict) throws GameException {
        return new GameJsonObject(GameJsonObject.parse(text), "", strict)
                .readAll(root -> new GameDataReader(root).game());
    }

    private GameData game() throws GameException {
        if (root.integer("version", 1, Integer.MAX_VALUE, VERSION) > VERSION) {
            throw root.invalid("version", "is for a newer Ninegrid; this one reads " + VERSION + ". Upgrade Ninegrid.");
        }
        String id = root.text("id", GameData.NONE.id());
        if (!GameNames.isValid(id)) {
            throw root.invalid("id", "cannot be a name. Use " + GameNames.FORM + ".");
        }
        String title = root.text("title", "").strip();
        if (title.length() > GameData.MAX_TITLE_LENGTH) {
            throw root.invalid("title", "has more than " + GameData.MAX_TITLE_LENGTH + " characters. Shorten it.");
        }
        return new GameData(
                id,
                title,
                path(root, "icon", "art/icon.png"),
                root.text("start", ""),
                root.has("seed")
                        ? OptionalLong.of(root.integer("seed", 0, Integer.MAX_VALUE, 0))
                        : OptionalLong.empty(),
                root.integer("pixels_per_tile", 4, 1_024, GameData.NONE.pixelsPerTile()),
                root.has("max_rewind") ? seconds(root, "max_rewind", 1) : GameData.NONE.maxRewind(),
                root.freeTable("maps", (table, name) -> table.object(name, this::map)),
                root.table("sprites", (table, name) -> table.object(name, GameDataReader::sprite)),
                root.table("units", (table, name) -> table.object(name, kind -> kind(kind, name))),
                root.table("bars", (table, name) -> table.object(name, bar -> bar(bar, name))),
                root.table("counters", (table, name) -> table.text(name, name)),
                root.table("items", (table, name) -> table.object(name, item -> item(item, name))),
                root.table("actions", (table, name) -> table.object(name, action -> action(action, name))),
                root.table("effects", (table, name) -> table.object(name, this::effect)),
                root.table("sounds", GameDataReader::sound),
                root.table(
                        "shops",
                        (table, name) ->
                                table.object(name, shop -> TradingData.readShop(shop, name, root.namesIn("items")))),
                TradingData.readTrade(root),
                root.object("translations", GameDataReader::translations),
                root.object("walls", GameDataReader::walls),
                root.object("renamed", this::renames));
    }

    private GameData.MapSettings map(GameJsonObject map) throws GameException {
        String title = map.text("title", "").strip();
        if (title.length() > Protocol.MAX_MAP_TITLE_LENGTH) {
            throw map.invalid("title", "has more than " + Protocol.MAX_MAP_TITLE_LENGTH + " characters. Shorten it.");
        }
        return new GameData.MapSettings(
                map.integer("capacity", 1, 100_000, GameData.NO_CAPACITY),
                title,
                map.reference("music", "sounds", root.namesIn("sounds")),
                color(map, "tint"));
    }

    /** A sound is an object, or only the path of its file. */
    private static GameData.Sound sound(GameJsonObject table, String name) throws GameException {
        return table.isText(name)
                ? new GameData.Sound(soundFile(table, name), 1, DEFAULT_SOUND_RANGE)
                : table.object(
                        name,
                        sound -> new GameData.Sound(
                                soundFile(sound, "file"),
                                sound.number("volume", 0, 1, 1),
                                sound.number("range", 1, MAX_RANGE, DEFAULT_SOUND_RANGE)));
    }

    private static String soundFile(GameJsonObject fields, String key) throws GameException {
        String example = "sounds/hit.ogg";
        String file = path(fields, key, example);
        if (file.isEmpty()) {
            throw fields.invalid(key, "is missing. Give a path such as \"" + example + "\".");
        }
        return file;
    }

    private static GameData.WallSettings walls(GameJsonObject walls) throws GameException {
        return new GameData.WallSettings(walls.texts("layers"), walls.texts("properties"));
    }

    private GameData.Renames renames(GameJsonObject renamed) throws GameException {
        return new GameData.Renames(
                renamed.freeTable("maps", GameDataReader::newName),
                renamed.table("units", (table, old) -> newEntry(table, old, "units")),
                renamed.table("items", (table, old) -> newEntry(table, old, "items")),
                renamed.table("attributes", GameDataReader::newName));
    }

    private static String newName(GameJsonObject table, String old) throws GameException {
        String name = table.text(old, "");
        if (name.isEmpty() || table.has(name)) {
            throw table.invalid(old, "needs the name that it has now, in double quotes.");
        }
        return name;
    }

    private String newEntry(GameJsonObject table, String old, String title) throws GameException {
        if (root.namesIn(title).contains(old)) {
            throw table.invalid(old, "is still in \"" + title + "\". Remove it there, or here.");
        }
        newName(table, old);
        return table.reference(old, title, root.namesIn(title));
    }

    private static Map<String, Map<String, String>> translations(GameJsonObject languages) throws GameException {
        var tables = new HashMap<String, Map<String, String>>();
        for (String language : LANGUAGES) {
            tables.put(
                    language,
                    languages.freeTable(language, GameDataReader::translation).entrySet().stream()
                            .filter(entry -> !entry.getValue().isEmpty())
                            .collect(Collectors.toUnmodifiableMap(
                                    entry -> UntrustedText.clean(entry.getKey()),
                                    Map.Entry::getValue,
                                    (first, second) -> first)));
        }
        return Map.copyOf(tables);
    }

    /** Empty for a text that is still to be translated. */
    private static String translation(GameJsonObject table, String original) throws GameException {
        String translation = table.text(original, "");
        Optional<String> problem = translation.isEmpty()
                ? Optional.empty()
                : TranslationTemplate.problemWith(UntrustedText.clean(original), translation);
        if (problem.isPresent()) {
            throw table.invalid(original, problem.get());
        }
        return translation;
    }

    private static GameData.SpriteSheet sprite(GameJsonObject sprite) throws GameException {
        String image = image(sprite, "image");
        if (image.isEmpty()) {
            throw sprite.invalid("image", "is missing. Give a path such as \"art/slime.png\".");
        }
        var animations = new HashMap<>(
                sprite.table("animations", (table, name) -> table.object(name, GameDataReader::animation)));
        animations.putIfAbsent(GameData.SpriteSheet.STAND, WHOLE_ROW);
        return new GameData.SpriteSheet(
                image,
                sprite.integer("width", 1, GameArt.MAX_SIDE, 0),
                sprite.integer("height", 1, GameArt.MAX_SIDE, 0),
                sprite.integer("shadow", 0, GameArt.MAX_SIDE, 0),
                Map.copyOf(animations));
    }

    private static GameData.SpriteAnimation animation(GameJsonObject animation) throws GameException {
        int directions = animation.integer("directions", 1, 4, 1);
        if (directions == 3) {
            throw animation.invalid("directions", "is 3. Give 1, 2 or 4.");
        }
        return new GameData.SpriteAnimation(
                animation.integer("row", 0, GameArt.MAX_SIDE, 0),
                animation.integer("frames", 1, GameArt.MAX_SIDE, 0),
                animation.integer("fps", 1, 60, DEFAULT_FRAMES_PER_SECOND),
                directions);
    }

    private GameData.UnitKind kind(GameJsonObject kind, String kindName) throws GameException {
        GameData.BoxSize blocks = kind.size("blocks", MIN_LENGTH, MAX_OBSTACLE_SIDE);
        if (blocks != null && kindName.equals(Unit.PLAYER)) {
            throw kind.invalid("blocks", "cannot make players walls. Give them a \"radius\" to keep them apart.");
        }
        for (String key : List.of("blocks_unless", "see_through")) {
            if (kind.has(key) && blocks == null) {
                throw kind.invalid(key, "is only for a kind that blocks. Add \"blocks\", such as [1, 1].");
            }
        }
        if (kind.flag("boss") && kind.texts("bars").isEmpty()) {
            throw kind.invalid("boss", "needs a bar to show. Add \"bars\", such as [\"health\"].");
        }
        Set<String> sprites = root.namesIn("sprites");
        return new GameData.UnitKind(
                kind.text("name", ""),
                kind.reference("sprite", "sprites", sprites),
                kind.number(
                        "speed",
                        0,
                        Motion.MAX_SPEED * FrameRate.PER_SECOND / Position.PER_TILE,
                        GameData.UnitKind.PLAIN.speed()),
                color(kind, "color"),
                kind.references("bars", "bars", root.namesIn("bars")),
                kind.reference("click", "actions", root.namesIn("actions")),
                kind.table("sprite_when", (table, name) -> table.reference(name, "sprites", sprites)),
                kind.table("attributes", GameJsonObject::value),
                kind.flag("saved"),
                blocks,
                attributeName(kind, "blocks_unless"),
                kind.flag("see_through"),
                radius(kind),
                attributeName(kind, "hidden_when"),
                kind.object("projectile", this::projectile),
                layers(kind),
                kind.number("light", 0, MAX_LIGHT, 0),
                kind.flag("boss"),
                attributeName(kind, "dead_when"));
    }

    private static List<String> layers(GameJsonObject kind) throws GameException {
        List<String> layers = kind.texts("layers");
        if (layers.size() > MAX_LAYERS) {
            throw kind.invalid("layers", "has more than " + MAX_LAYERS + " entries. Use fewer.");
        }
        if (!layers.stream().allMatch(GameNames::isValid)) {
            throw kind.invalid("layers", "must list attributes. Use " + GameNames.FORM + ".");
        }
        return layers;
    }

    private static String attributeName(GameJsonObject kind, String key) throws GameException {
        String name = kind.text(key, "");
        if (!name.isEmpty() && !GameNames.isValid(name)) {
            throw kind.invalid(key, "cannot name an attribute. Use " + GameNames.FORM + ".");
        }
        return name;
    }

    private int radius(GameJsonObject kind) throws GameException {
        int radius = kind.length("radius", MIN_LENGTH, MAX_RADIUS);
        if (radius > 0 && radii.add(radius) && radii.size() > MAX_RADII) {
            throw kind.invalid(
                    "radius", "is one too many: a game may use " + MAX_RADII + " different radii. Use another kind's.");
        }
        return radius;
    }

    private GameData.ProjectileSettings projectile(GameJsonObject projectile) throws GameException {
        return new GameData.ProjectileSettings(
                projectile.number("speed", 0, MAX_PROJECTILE_SPEED, 0),
                projectile.references("hits", "units", kindNames()));
    }

    private Set<String> kindNames() throws GameException {
        var kinds = new HashSet<>(root.namesIn("units"));
        kinds.add(Unit.PLAYER);
        return kinds;
    }

    private static GameData.Bar bar(GameJsonObject bar, String name) throws GameException {
        boolean named = bar.isText("max");
        return new GameData.Bar(
                bar.text("title", name),
                named ? bar.text("max", "") : "",
                named ? 0 : bar.number("max", 1, Integer.MAX_VALUE, 100),
                color(bar, "color"));
    }

    private GameData.ItemKind item(GameJsonObject item, String name) throws GameException {
        if (!item.text("name", name).matches("[^\\[\\]]{1,40}")) {
            throw item.invalid("name", "could not be linked in chat. Give 1 to 40 characters, with no [ or ].");
        }
        return new GameData.ItemKind(
                item.text("name", name),
                item.text("description", ""),
                image(item, "icon"),
                item.reference("use", "actions", root.namesIn("actions")),
                !item.has("tradable") || item.flag("tradable"));
    }

    private GameData.ActionKind action(GameJsonObject action, String name) throws GameException {
        String key = action.matching(
                        "key",
                        "(?i)[1-9a-z&&[^wasdqeki]]",
                        "a digit from \"1\" to \"9\", or a letter, in quotes. W, A, S, D, Q, E, K and I are taken")
                .toUpperCase(Locale.ROOT);
        if (!key.isEmpty() && !keys.add(key)) {
            throw action.invalid("key", "is " + key + ", which another action has. Choose another.");
        }
        GameData.ActionTarget target = action.choice("target", GameData.ActionTarget.NONE);
        if (action.flag("line_of_sight") && target == GameData.ActionTarget.NONE) {
            throw action.invalid("line_of_sight", "needs something to see. Set \"target\" to \"unit\" or \"point\".");
        }
        return new GameData.ActionKind(
                action.text("title", name),
                action.text("description", ""),
                key,
                image(action, "icon"),
                target,
                action.number("range", 0, MAX_RANGE, DEFAULT_RANGE),
                seconds(action, "cooldown", DAY_SECONDS),
                action.references("units", "units", kindNames()),
                action.flag("repeat"),
                action.flag("line_of_sight"),
                action.flag("bar", true));
    }

    private GameData.EffectKind effect(GameJsonObject effect) throws GameException {
        return new GameData.EffectKind(
                effect.reference("sprite", "sprites", root.namesIn("sprites")),
                effect.choice("at", GameData.EffectAnchor.BODY),
                effect.text("animation", ""),
                color(effect, "color"),
                seconds(effect, "seconds", 60),
                effect.reference("sound", "sounds", root.namesIn("sounds")));
    }

    private static Duration seconds(GameJsonObject fields, String key, int most) throws GameException {
        return Duration.ofMillis(Math.round(1_000 * fields.number(key, 0, most, 0)));
    }

    private static String color(GameJsonObject fields, String key) throws GameException {
        return fields.matching(key, "#\\p{XDigit}{6}", "a colour such as \"#e5484d\"");
    }

    private static String image(GameJsonObject fields, String key) throws GameException {
        return path(fields, key, "art/slime.png");
    }

    private static String path(GameJsonObject fields, String key, String example) throws GameException {
        String path = fields.text(key, "").replace('\\', '/').replaceFirst("^\\./", "");
        if (path.startsWith("/") || path.contains(":") || ("/" + path + "/").contains("/../")) {
            throw fields.invalid(key, "leads outside the game's folder. Give a path such as \"" + example + "\".");
        }
        return path;
    }
}
