package dev.ninegrid.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.world.Frames;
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
public final class GameReader {
    public static final int MAX_BYTES = 1024 * 1024;

    private static final int VERSION = 1;
    private static final List<String> LANGUAGES = List.of("en", "zh-Hans");
    private static final int DAY_SECONDS = 86_400;
    private static final int MAX_RANGE = 1_000;
    private static final double USUAL_RANGE = 2;
    private static final int USUAL_FRAMES_PER_SECOND = 8;
    private static final GameData.Animation WHOLE_ROW = new GameData.Animation(0, 0, USUAL_FRAMES_PER_SECOND, 1);

    private final Fields root;
    private final Set<String> keys = new HashSet<>();

    private GameReader(Fields root) {
        this.root = root;
    }

    /** As its author wrote it, so a key that is unknown is a mistake. */
    public static GameData read(byte[] file) throws GameException {
        return read(textOf(file), true);
    }

    /** Only {@code walls}, whatever else the file holds. */
    public static GameData.Walls readWalls(byte[] file) throws GameException {
        return new Fields(Fields.parse(textOf(file)), "", true).object("walls", GameReader::walls);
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

    /** As a server sent it, which may be newer. */
    public static GameData readSent(String text) throws GameException {
        return read(text, false);
    }

    private static GameData read(String text, boolean strict) throws GameException {
        return new Fields(Fields.parse(text), "", strict).readAll(root -> new GameReader(root).game());
    }

    private GameData game() throws GameException {
        if (root.whole("version", 1, Integer.MAX_VALUE, VERSION) > VERSION) {
            throw root.wrong("version", "is for a newer Ninegrid; this one reads " + VERSION + ". Upgrade Ninegrid.");
        }
        String id = root.text("id", GameData.NONE.id());
        if (!Names.isValid(id)) {
            throw root.wrong("id", "cannot be a name. Use " + Names.FORM + ".");
        }
        return new GameData(
                id,
                root.text("start", ""),
                root.has("seed") ? OptionalLong.of(root.whole("seed", 0, Integer.MAX_VALUE, 0)) : OptionalLong.empty(),
                root.whole("pixels_per_tile", 4, 1_024, GameData.NONE.pixelsPerTile()),
                root.freeTable(
                        "maps",
                        (table, name) ->
                                table.object(name, map -> map.whole("capacity", 1, 100_000, GameData.NO_CAPACITY))),
                root.table("sprites", (table, name) -> table.object(name, GameReader::sprite)),
                root.table("units", (table, name) -> table.object(name, this::kind)),
                root.table("bars", (table, name) -> table.object(name, bar -> bar(bar, name))),
                root.table("counters", (table, name) -> table.text(name, name)),
                root.table("items", (table, name) -> table.object(name, item -> item(item, name))),
                root.table("actions", (table, name) -> table.object(name, action -> action(action, name))),
                root.table("effects", (table, name) -> table.object(name, this::effect)),
                root.object("translations", GameReader::translations),
                root.object("walls", GameReader::walls),
                root.object("renamed", this::renames));
    }

    private static GameData.Walls walls(Fields walls) throws GameException {
        return new GameData.Walls(walls.texts("layers"), walls.texts("properties"));
    }

    private GameData.Renames renames(Fields renamed) throws GameException {
        return new GameData.Renames(
                renamed.freeTable("maps", GameReader::newName),
                renamed.table("units", (table, old) -> newEntry(table, old, "units")),
                renamed.table("items", (table, old) -> newEntry(table, old, "items")),
                renamed.table("attributes", GameReader::newName));
    }

    private static String newName(Fields table, String old) throws GameException {
        String name = table.text(old, "");
        if (name.isEmpty() || table.has(name)) {
            throw table.wrong(old, "needs the name that it has now, in double quotes.");
        }
        return name;
    }

    private String newEntry(Fields table, String old, String title) throws GameException {
        if (root.namesIn(title).contains(old)) {
            throw table.wrong(old, "is still in \"" + title + "\". Remove it there, or here.");
        }
        newName(table, old);
        return table.reference(old, title, root.namesIn(title));
    }

    private static Map<String, Map<String, String>> translations(Fields languages) throws GameException {
        var tables = new HashMap<String, Map<String, String>>();
        for (String language : LANGUAGES) {
            tables.put(
                    language,
                    languages.freeTable(language, GameReader::translation).entrySet().stream()
                            .filter(entry -> !entry.getValue().isEmpty())
                            .collect(Collectors.toUnmodifiableMap(
                                    entry -> PlayerText.clean(entry.getKey()),
                                    Map.Entry::getValue,
                                    (first, second) -> first)));
        }
        return Map.copyOf(tables);
    }

    /** Empty for a text that is still to be translated. */
    private static String translation(Fields table, String original) throws GameException {
        String translation = table.text(original, "");
        Optional<String> problem = translation.isEmpty()
                ? Optional.empty()
                : Template.problemWith(PlayerText.clean(original), translation);
        if (problem.isPresent()) {
            throw table.wrong(original, problem.get());
        }
        return translation;
    }

    private static GameData.Sprite sprite(Fields sprite) throws GameException {
        String image = image(sprite, "image");
        if (image.isEmpty()) {
            throw sprite.wrong("image", "is missing. Give a path such as \"art/slime.png\".");
        }
        var animations =
                new HashMap<>(sprite.table("animations", (table, name) -> table.object(name, GameReader::animation)));
        animations.putIfAbsent(GameData.Sprite.STAND, WHOLE_ROW);
        return new GameData.Sprite(
                image,
                sprite.whole("width", 1, Art.MAX_SIDE, 0),
                sprite.whole("height", 1, Art.MAX_SIDE, 0),
                sprite.whole("shadow", 0, Art.MAX_SIDE, 0),
                Map.copyOf(animations));
    }

    private static GameData.Animation animation(Fields animation) throws GameException {
        int directions = animation.whole("directions", 1, 4, 1);
        if (directions == 3) {
            throw animation.wrong("directions", "is 3. Give 1, 2 or 4.");
        }
        return new GameData.Animation(
                animation.whole("row", 0, Art.MAX_SIDE, 0),
                animation.whole("frames", 1, Art.MAX_SIDE, 0),
                animation.whole("fps", 1, 60, USUAL_FRAMES_PER_SECOND),
                directions);
    }

    private GameData.Kind kind(Fields kind) throws GameException {
        Set<String> sprites = root.namesIn("sprites");
        return new GameData.Kind(
                kind.text("name", ""),
                kind.reference("sprite", "sprites", sprites),
                kind.number(
                        "speed",
                        0,
                        Motion.GREATEST_SPEED * Frames.PER_SECOND / Position.PER_TILE,
                        GameData.Kind.PLAIN.speed()),
                color(kind),
                kind.references("bars", "bars", root.namesIn("bars")),
                kind.reference("click", "actions", root.namesIn("actions")),
                kind.table("sprite_when", (table, name) -> table.reference(name, "sprites", sprites)),
                kind.table("attributes", Fields::value),
                kind.flag("saved"));
    }

    private static GameData.Bar bar(Fields bar, String name) throws GameException {
        boolean named = bar.isText("max");
        return new GameData.Bar(
                bar.text("title", name),
                named ? bar.text("max", "") : "",
                named ? 0 : bar.number("max", 1, Integer.MAX_VALUE, 100),
                color(bar));
    }

    private GameData.ItemKind item(Fields item, String name) throws GameException {
        if (!item.text("name", name).matches("[^\\[\\]]{1,40}")) {
            throw item.wrong("name", "could not be linked in chat. Give 1 to 40 characters, with no [ or ].");
        }
        return new GameData.ItemKind(
                item.text("name", name),
                item.text("description", ""),
                image(item, "icon"),
                item.reference("use", "actions", root.namesIn("actions")));
    }

    private GameData.Action action(Fields action, String name) throws GameException {
        String key = action.matching(
                        "key",
                        "(?i)[1-9a-z&&[^wasdqeki]]",
                        "a digit from \"1\" to \"9\", or a letter, in quotes. W, A, S, D, Q, E, K and I are taken")
                .toUpperCase(Locale.ROOT);
        if (!key.isEmpty() && !keys.add(key)) {
            throw action.wrong("key", "is " + key + ", which another action has. Choose another.");
        }
        var kinds = new HashSet<>(root.namesIn("units"));
        kinds.add(Unit.PLAYER);
        return new GameData.Action(
                action.text("title", name),
                action.text("description", ""),
                key,
                image(action, "icon"),
                action.choice("target", GameData.Target.NONE),
                action.number("range", 0, MAX_RANGE, USUAL_RANGE),
                seconds(action, "cooldown", DAY_SECONDS),
                action.references("units", "units", kinds),
                action.flag("repeat"));
    }

    private GameData.Effect effect(Fields effect) throws GameException {
        return new GameData.Effect(
                effect.reference("sprite", "sprites", root.namesIn("sprites")),
                effect.choice("at", GameData.Spot.BODY),
                effect.text("animation", ""),
                color(effect),
                seconds(effect, "seconds", 60));
    }

    private static Duration seconds(Fields fields, String key, int most) throws GameException {
        return Duration.ofMillis(Math.round(1_000 * fields.number(key, 0, most, 0)));
    }

    private static String color(Fields fields) throws GameException {
        return fields.matching("color", "#\\p{XDigit}{6}", "a colour such as \"#e5484d\"");
    }

    private static String image(Fields fields, String key) throws GameException {
        String path = fields.text(key, "").replace('\\', '/').replaceFirst("^\\./", "");
        if (path.startsWith("/") || path.contains(":") || ("/" + path + "/").contains("/../")) {
            throw fields.wrong(key, "leads outside the game's folder. Give a path such as \"art/slime.png\".");
        }
        return path;
    }
}
