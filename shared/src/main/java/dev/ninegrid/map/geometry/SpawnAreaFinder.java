package dev.ninegrid.map.geometry;

import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.Layer;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds where players start. */
public final class SpawnAreaFinder {
    static final Pattern LAYER = Pattern.compile("(player)?(spawn|start)(point|area)?s?");

    /**
     * Matches the class or name of a player spawn. Plain "spawn" does not match, because games use that class for
     * monsters.
     */
    private static final Pattern OBJECT = Pattern.compile("(player)?start(point|area)?|playerspawn(point|area)?");

    /** Classes that suggest that an object on a spawn layer may not be meant for players. */
    private static final Pattern UNCLEAR_CLASS =
            Pattern.compile("(?!.*player).*(spawn|monster|enem|mob|npc|creature).*");

    private static final Pattern PLAYERS_LAYER = Pattern.compile("player(spawn|start)(point|area)?s?");

    /** This property overrides whatever the names suggest. */
    private static final String PLAYER_SPAWN = "playerspawn";

    private SpawnAreaFinder() {}

    public static List<Shape> of(TileMap map, WorldShapeBuilder shapeBuilder) {
        List<Shape> areas = new ArrayList<>();
        for (Layer layer : map.layers()) {
            boolean whole = layer.header().isNamed(LAYER);
            if (layer instanceof Layer.Tiles tiles
                    && layer.header().properties().flag(PLAYER_SPAWN, whole)) {
                areas.addAll(shapeBuilder.cells(tiles, value -> true));
            } else if (layer instanceof Layer.Objects objects) {
                for (MapObject object : objects.objects()) {
                    if (object.shapeType() != MapObject.ShapeType.TEXT
                            && propertiesOf(object, layer).flag(PLAYER_SPAWN, whole || isStart(object))) {
                        areas.add(shapeBuilder.object(object, layer.header()));
                    }
                }
            }
        }
        return areas.stream().filter(area -> !area.points().isEmpty()).toList();
    }

    /** Warns of each layer whose name alone makes players start on objects that may be meant for monsters. */
    public static List<UserMessage> warningsFor(TileMap map, String mapName) {
        List<UserMessage> warnings = new ArrayList<>();
        for (Layer layer : map.layers()) {
            Layer.Header header = layer.header();
            if (layer instanceof Layer.Objects objects && header.isNamed(LAYER) && !header.isNamed(PLAYERS_LAYER)) {
                List<MapObject> unclear = objects.objects().stream()
                        .filter(object -> isUnclear(object, layer))
                        .toList();
                if (!unclear.isEmpty()) {
                    warnings.add(warning(mapName, header, unclear));
                }
            }
        }
        return warnings;
    }

    private static boolean isUnclear(MapObject object, Layer layer) {
        return object.shapeType() != MapObject.ShapeType.TEXT
                && !isStart(object)
                && propertiesOf(object, layer).get(PLAYER_SPAWN) == null
                && UNCLEAR_CLASS.matcher(MapText.key(object.type())).matches();
    }

    private static UserMessage warning(String mapName, Layer.Header layer, List<MapObject> unclear) {
        MapObject first = unclear.get(0);
        UserMessage example =
                first.name().isBlank() ? UserMessage.of("object %d", first.id()) : MapText.quoteInMessage(first.name());
        UserMessage map = MapText.quoteInMessage(mapName);
        UserMessage where = MapText.quoteInMessage(layer.name());
        UserMessage fault = unclear.size() == 1
                ? UserMessage.of(
                        "On the map %s, players start on %s of the layer %s, which may be meant for monsters.",
                        map, example, where)
                : UserMessage.of(
                        "On the map %s, players start on %s and %d more of the layer %s,"
                                + " which may be meant for monsters.",
                        map, example, unclear.size() - 1, where);
        UserMessage remedy = UserMessage.of("Set the property player_spawn on the layer or on each object:"
                + " true if players start there, false if not.");
        return UserMessage.sentences(fault, remedy).map(MapText::printable);
    }

    private static CustomProperties propertiesOf(MapObject object, Layer layer) {
        return object.properties().over(layer.header().properties());
    }

    private static boolean isStart(MapObject object) {
        String name = MapText.key(object.name());
        return OBJECT.matcher(MapText.key(object.type())).matches()
                || OBJECT.matcher(name).matches()
                || (object.type().isBlank() && LAYER.matcher(name).matches());
    }
}
