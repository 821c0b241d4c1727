package dev.ninegrid.map.geometry;

import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which layer names and properties mark walls in one map. */
public final class WallConventions {
    /** The map property that names further layers and properties. */
    private static final String MAP_PROPERTY = "walls";

    /** The name of the property, and of the class, that lets sight through a wall. */
    private static final String SEE_THROUGH = "seethrough";

    private static final Pattern MARKER_LAYER = Pattern.compile("(collision|collider)s?(layer|map|mask)?\\d*");
    private static final Pattern WORD_BREAK = Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern COLLISION_WORD = Pattern.compile("(.*)colli(sion|der|dable|de)s?");
    private static final Pattern NEGATING_PREFIX = Pattern.compile("un|.*(no|non|not|without)");
    private static final Set<String> NEGATIONS_BEFORE =
            Set.of("no", "non", "not", "without", "ignore", "disable", "disabled");
    private static final Set<String> NEGATIONS_AFTER = Set.of("off", "free", "false", "none", "disabled");
    private static final List<String> USUAL_PROPERTIES = List.of("collision", "collide", "collidable");

    private final Set<String> layerKeys;
    private final List<String> propertyKeys;

    WallConventions(TileMap map, WallNames given) {
        WallNames names = given.and(namedBy(map));
        layerKeys = names.layers().stream().map(MapText::key).collect(Collectors.toSet());
        propertyKeys = Stream.concat(names.properties().stream().map(MapText::key), USUAL_PROPERTIES.stream())
                .toList();
    }

    /** Returns the names that the map's own {@code walls} property lists. */
    static WallNames namedBy(TileMap map) {
        CustomProperties.Property names = map.properties().get(MAP_PROPERTY);
        return names == null || isDeclaredOpen(map) ? WallNames.NONE : WallNames.parse(names.text());
    }

    /** Whether the map says that it needs no walls. */
    static boolean isDeclaredOpen(TileMap map) {
        CustomProperties.Property names = map.properties().get(MAP_PROPERTY);
        return names != null && MapText.key(names.text()).equals("none");
    }

    /** Whether the wall of a tile or an object lets sight through: by its property, its class, or else its layer. */
    static boolean isSeeThrough(CustomProperties properties, String type, Layer.Header layer) {
        return properties.flag(
                SEE_THROUGH,
                MapText.key(type).equals(SEE_THROUGH) || layer.properties().flag(SEE_THROUGH, false));
    }

    /** Whether a layer, or any of its tiles or objects, is marked as see-through. */
    static boolean marksSeeThrough(Layer layer) {
        if (layer instanceof Layer.Tiles tiles) {
            return tiles.palette().stream()
                    .anyMatch(tile -> isSeeThrough(tile.properties(), tile.type(), layer.header()));
        }
        return layer instanceof Layer.Objects objects
                && objects.objects().stream()
                        .anyMatch(object -> isSeeThrough(object.properties(), object.type(), layer.header()));
    }

    /** Whether the layer holds only marks for walls, which are not drawn in play. */
    public static boolean isMarkerLayer(Layer.Header layer) {
        return layer.isNamed(MARKER_LAYER);
    }

    /** Whether the layer's name, or else that of the nearest group that says either way, makes its contents block. */
    boolean blocksByName(Layer.Header layer) {
        if (isMarkerLayer(layer)) {
            return true;
        }
        for (Layer.Header level = layer; level != null; level = level.group()) {
            if (layerKeys.contains(MapText.key(level.name()))) {
                return true;
            }
            Optional<Boolean> stated = statedBy(level.name());
            if (stated.isPresent()) {
                return stated.get();
            }
        }
        return false;
    }

    /** True for "house-collisions", false for "no-collision", and empty for a name with no such word. */
    static Optional<Boolean> statedBy(String layerName) {
        List<String> words = WORD_BREAK
                .splitAsStream(layerName)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        for (int i = 0; i < words.size(); i++) {
            Matcher word = COLLISION_WORD.matcher(words.get(i));
            if (word.matches()) {
                boolean negated = NEGATING_PREFIX.matcher(word.group(1)).matches()
                        || (i > 0 && NEGATIONS_BEFORE.contains(words.get(i - 1)))
                        || (i + 1 < words.size() && NEGATIONS_AFTER.contains(words.get(i + 1)));
                return Optional.of(!negated);
            }
        }
        return Optional.empty();
    }

    /**
     * Whether the properties other than {@code collides} mark a wall; empty if none is set. One that is true is enough.
     */
    Optional<Boolean> statedBy(CustomProperties properties) {
        return propertyKeys.stream()
                .flatMap(key -> Stream.ofNullable(properties.get(key)))
                .flatMap(value -> truthOf(value).stream())
                .reduce(Boolean::logicalOr);
    }

    /**
     * Empty for a value such as "water". That is not an error, because other engines give these property names other
     * meanings.
     */
    static Optional<Boolean> truthOf(CustomProperties.Property value) {
        return switch (value.text().strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1" -> Optional.of(true);
            case "false", "no", "0" -> Optional.of(false);
            default -> Optional.empty();
        };
    }
}
