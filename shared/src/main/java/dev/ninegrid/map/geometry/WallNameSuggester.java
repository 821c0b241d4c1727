package dev.ninegrid.map.geometry;

import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.text.UserMessage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Collects the names of the layers and the true properties of some maps, to suggest in warnings which of them may mark
 * walls.
 */
public final class WallNameSuggester {
    private static final int MAX_SUGGESTED = 6;
    private static final int SHARED_LETTERS = 3;
    private static final Pattern LIKELY =
            Pattern.compile("wall|walk|block|solid|obst|barrier|coll|passab|bound|fence|meta");

    /** Names as they are written, by their keys. */
    private final Map<String, String> layers = new LinkedHashMap<>();

    private final Map<String, String> properties = new LinkedHashMap<>();

    /** Warns if the map has no walls, and of names in its own property that match nothing. */
    public static List<UserMessage> warningsFor(TileMap map, String mapName, boolean hasWalls) {
        WallNames own = WallConventions.namedBy(map);
        boolean lacksWalls = !hasWalls && !WallConventions.isDeclaredOpen(map);
        if (!lacksWalls && own.equals(WallNames.NONE)) {
            return List.of();
        }
        WallNameSuggester candidates = new WallNameSuggester().add(map);
        UserMessage name = MapText.quoteInMessage(mapName);
        var warnings =
                new ArrayList<>(candidates.unmatched(own, UserMessage.of("The property 'walls' of the map %s", name)));
        if (lacksWalls) {
            warnings.add(UserMessage.sentences(
                    UserMessage.of("The map %s has no walls.", name),
                    candidates.suggestions(key -> false),
                    UserMessage.of("Rename the layer that blocks to Collision, or give its name in --walls or the map"
                            + " property 'walls'. If there is none, set that property to none.")));
        }
        return warnings;
    }

    public WallNameSuggester add(TileMap map) {
        for (Layer layer : map.layers()) {
            if (layer instanceof Layer.Tiles tiles) {
                addNames(layer.header());
                tiles.palette().forEach(tile -> addTrue(tile.properties()));
            } else if (layer instanceof Layer.Objects objects) {
                addNames(layer.header());
                objects.objects().forEach(object -> addTrue(object.properties()));
            }
        }
        return this;
    }

    private void addNames(Layer.Header layer) {
        addTrue(layer.properties());
        for (Layer.Header level = layer; level != null; level = level.group()) {
            layers.putIfAbsent(MapText.key(level.name()), level.name());
        }
    }

    private void addTrue(CustomProperties all) {
        for (CustomProperties level = all; level != null; level = level.inherited()) {
            level.own().forEach((key, value) -> {
                if (WallConventions.truthOf(value).orElse(false)) {
                    properties.putIfAbsent(key, value.name());
                }
            });
        }
    }

    /**
     * A warning for each name that matches nothing in the maps.
     *
     * @param source where the names were given, as a sentence's subject
     */
    public List<UserMessage> unmatched(WallNames names, UserMessage source) {
        List<UserMessage> warnings = new ArrayList<>();
        for (String name : Stream.concat(names.layers().stream(), names.properties().stream())
                .distinct()
                .toList()) {
            String key = MapText.key(name);
            boolean asLayer = names.layers().contains(name);
            boolean asProperty = names.properties().contains(name);
            if (!(asLayer && layers.containsKey(key)) && !(asProperty && properties.containsKey(key))) {
                UserMessage fault = !asProperty
                        ? UserMessage.of("%s names %s, but no layer has that name.", source, quoted(name))
                        : asLayer
                                ? UserMessage.of(
                                        "%s names %s, but no layer and no true property has that name.",
                                        source, quoted(name))
                                : UserMessage.of(
                                        "%s names %s, but no true property has that name.", source, quoted(name));
                warnings.add(UserMessage.sentences(
                        fault,
                        suggestions(other -> resemble(key, other)),
                        UserMessage.of("Correct the name, or remove it.")));
            }
        }
        return warnings;
    }

    /** Misspellings mostly keep a word's start or its end. */
    private static boolean resemble(String typed, String key) {
        return key.regionMatches(0, typed, 0, SHARED_LETTERS)
                || key.regionMatches(
                        key.length() - SHARED_LETTERS, typed, typed.length() - SHARED_LETTERS, SHARED_LETTERS);
    }

    private UserMessage suggestions(Predicate<String> resemblesTyped) {
        return UserMessage.sentences(
                sentence(UserMessage.of("layers"), layers, resemblesTyped),
                sentence(UserMessage.of("properties"), properties, resemblesTyped));
    }

    /** Lists the likely names, or where there are none, the first few of all. */
    private static UserMessage sentence(UserMessage noun, Map<String, String> names, Predicate<String> resemblesTyped) {
        List<String> keys = names.keySet().stream()
                .filter(key -> !key.isEmpty()
                        && !SpawnAreaFinder.LAYER.matcher(key).matches()
                        && WallConventions.statedBy(names.getOrDefault(key, "")).orElse(true))
                .toList();
        List<String> likely = keys.stream()
                .filter(resemblesTyped.or(LIKELY.asPredicate()))
                .sorted(Comparator.comparing(key -> !resemblesTyped.test(key)))
                .toList();
        List<String> listed = likely.isEmpty() ? keys : likely;
        if (listed.isEmpty()) {
            return UserMessage.EMPTY;
        }
        String first = listed.stream()
                .limit(MAX_SUGGESTED)
                .map(key -> quoted(names.getOrDefault(key, "")).english())
                .collect(Collectors.joining(", "));
        UserMessage list = listed.size() > MAX_SUGGESTED
                ? UserMessage.of("%s and %d more", first, listed.size() - MAX_SUGGESTED)
                : UserMessage.plain(first);
        return likely.isEmpty()
                ? UserMessage.of("Possible %s: %s.", noun, list)
                : UserMessage.of("Likely %s: %s.", noun, list);
    }

    private static UserMessage quoted(String name) {
        return MapText.quoteInMessage(MapText.printable(name));
    }
}
