package dev.ninegrid.map.read;

import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.FlipFlags;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.ScreenOutline;
import dev.ninegrid.map.model.StyledText;
import dev.ninegrid.map.model.Tile;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads objects, and the templates and tilesets that they refer to. */
final class ObjectReader {
    private static final Pattern POINT = Pattern.compile("\\S+");

    private final MapFileLoader files;
    private final MapImageLoader images;
    private final Map<String, TilesetReader> tilesets = new HashMap<>();
    private final Map<String, ObjectTemplate> templates = new HashMap<>();
    private final LimitCounter distinctTiles =
            new LimitCounter(MapLimits.DISTINCT_TILES, "different tiles", "Use larger tiles.");
    private final LimitCounter points =
            new LimitCounter(MapLimits.SHAPE_POINTS, "corners in its objects", "Use simpler shapes.");
    private final LimitCounter characters =
            new LimitCounter(StyledText.MAX_TOTAL_LENGTH, "characters in its text objects", "Remove some.");

    /** What an object takes from its own element, or from its template's. */
    private record ObjectParts(
            TmxElement node,
            MapObject.@Nullable ShapeType form,
            List<Point2D> points,
            @Nullable StyledText text,
            CustomProperties properties) {}

    private record ObjectTemplate(ObjectParts parts, GidTable gids) {}

    ObjectReader(MapFileLoader files, MapImageLoader images) {
        this.files = files;
        this.images = images;
    }

    GidTable gidsOf(TmxElement holder) {
        return new GidTable(holder, this::tileset);
    }

    private TilesetReader tileset(TmxElement reference) {
        if (!reference.has("source")) {
            return new TilesetReader(reference, images, files.properties(), this::collisionShapes, distinctTiles);
        }
        return tilesets.computeIfAbsent(
                files.keyOf(reference, "source"),
                key -> new TilesetReader(
                        files.document(reference, "source", "tileset"),
                        images,
                        files.properties(),
                        this::collisionShapes,
                        distinctTiles));
    }

    private List<MapObject> collisionShapes(TmxElement group) {
        return group.all("object").stream()
                .map(object -> read(object, null))
                .filter(ObjectReader::canBlock)
                .toList();
    }

    /** Points and texts on a tile do not block: they mark such things as where a flame goes. */
    private static boolean canBlock(MapObject shape) {
        return switch (shape.shapeType()) {
            case POINT, TEXT -> false;
            case POLYGON, POLYLINE ->
                !shape.points().isEmpty() && shape.properties().flag("collides", true);
            default -> shape.properties().flag("collides", true);
        };
    }

    /** If {@code gids} is null no tile is looked up, so a tile's collision shape cannot refer back to that tile. */
    MapObject read(TmxElement node, @Nullable GidTable gids) {
        ObjectParts own = partsOf(node);
        ObjectTemplate template = node.has("template") ? template(node) : null;
        ObjectParts base = template == null ? own : template.parts();
        Function<String, TmxElement> with = attribute -> node.attributes.containsKey(attribute) ? node : base.node();
        ObjectParts shaped = own.form() == null ? base : own;
        MapObject.ShapeType form = shaped.form();
        boolean round = form == MapObject.ShapeType.ELLIPSE || form == MapObject.ShapeType.CAPSULE;
        points.add(round ? ScreenOutline.ROUND_POINTS : shaped.points().size(), node.file.shown());
        StyledText text = shaped.text();
        if (text != null) {
            characters.add((long) text.content().length() + text.family().length(), node.place());
        }
        CustomProperties properties =
                template == null ? own.properties() : own.properties().over(base.properties());
        String type = node.type().isEmpty() ? base.node().type() : node.type();
        double width = with.apply("width").number("width", 0);
        double height = with.apply("height").number("height", 0);

        TmxElement numbered = with.apply("gid");
        int gid = numbered.has("gid") ? (int) numbered.whole("gid", 0, 0xFFFF_FFFFL) : 0;
        Tile tile = null;
        if (gids != null && (gid & ~FlipFlags.ALL) != 0) {
            GidTable source = template == null || node.has("gid") ? gids : template.gids();
            tile = source.find(gid);
            if (tile == null) {
                throw source.noTile(numbered, ("object " + numbered.string("id")).strip(), gid);
            }
            width = width == 0 ? tile.width() : width;
            height = height == 0 ? tile.height() : height;
            type = type.isEmpty() ? tile.type() : type;
            properties = files.properties().ofTileObject(properties, type, tile, source.tilesetProperties(gid));
        } else {
            properties = files.properties().ofObject(properties, type);
        }
        return new MapObject(
                node.string("id").matches("[0-9]{1,9}") ? Integer.parseInt(node.string("id")) : 0,
                with.apply("name").string("name"),
                type,
                form == null ? MapObject.ShapeType.RECTANGLE : form,
                node.number("x", 0),
                node.number("y", 0),
                width,
                height,
                with.apply("rotation").number("rotation", 0),
                shaped.points(),
                tile,
                gid & FlipFlags.ALL,
                text,
                with.apply("visible").flag("visible", true),
                Math.max(0, Math.min(1, with.apply("opacity").number("opacity", 1))),
                properties);
    }

    private ObjectTemplate template(TmxElement user) {
        return templates.computeIfAbsent(files.keyOf(user, "template"), key -> {
            TmxElement root = files.document(user, "template", "template");
            TmxElement object = root.child("object");
            if (object == null) {
                throw root.error("the template holds no object. Save it again from Tiled.");
            }
            return new ObjectTemplate(partsOf(object), gidsOf(root));
        });
    }

    private ObjectParts partsOf(TmxElement object) {
        for (MapObject.ShapeType form : MapObject.ShapeType.values()) {
            TmxElement shape = object.child(form.name().toLowerCase(Locale.ROOT));
            if (shape != null) {
                return new ObjectParts(
                        object,
                        form,
                        pointsOf(shape),
                        form == MapObject.ShapeType.TEXT ? TextObjectReader.read(shape) : null,
                        files.properties().own(object));
            }
        }
        return new ObjectParts(object, null, List.of(), null, files.properties().own(object));
    }

    private static List<Point2D> pointsOf(TmxElement shape) {
        List<Point2D> points = new ArrayList<>();
        for (TmxElement vertex : shape.all("vertex")) {
            points.add(new Point2D.Double(vertex.number("x", 0), vertex.number("y", 0)));
        }
        // One past the limit is enough for the map to be refused.
        for (Matcher pair = POINT.matcher(shape.string("points"));
                pair.find() && points.size() <= MapLimits.SHAPE_POINTS; ) {
            String[] both = pair.group().split(",", 3);
            double x = TmxElement.parse(both[0]);
            double y = both.length == 2 ? TmxElement.parse(both[1]) : Double.NaN;
            double farthest = Math.max(Math.abs(x), Math.abs(y));
            if (Double.isNaN(farthest) || farthest > MapLimits.FARTHEST_PIXEL) {
                throw shape.error("the " + shape.name + " has the point " + MapText.quote(pair.group())
                        + ". A point is two numbers such as 12.5,-3, within " + MapText.count(MapLimits.FARTHEST_PIXEL)
                        + " of zero.");
            }
            points.add(new Point2D.Double(x, y));
        }
        return points;
    }
}
