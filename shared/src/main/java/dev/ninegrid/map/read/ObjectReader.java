package dev.ninegrid.map.read;

import dev.ninegrid.map.model.Flips;
import dev.ninegrid.map.model.Limits;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.Outline;
import dev.ninegrid.map.model.Properties;
import dev.ninegrid.map.model.StyledText;
import dev.ninegrid.map.model.Text;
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

/** Reads objects, and the templates and tilesets that they lean on. */
final class ObjectReader {
    private static final Pattern POINT = Pattern.compile("\\S+");

    private final MapFiles files;
    private final Pictures pictures;
    private final Map<String, Tileset> tilesets = new HashMap<>();
    private final Map<String, Template> templates = new HashMap<>();
    private final Budget distinctTiles = new Budget(Limits.DISTINCT_TILES, "different tiles", "Use larger tiles.");
    private final Budget points = new Budget(Limits.SHAPE_POINTS, "corners in its objects", "Use simpler shapes.");
    private final Budget characters =
            new Budget(StyledText.MAX_TOTAL_LENGTH, "characters in its text objects", "Remove some.");

    /** What an object takes from its own element, or from its template's. */
    private record Parts(
            Node node,
            MapObject.@Nullable Form form,
            List<Point2D> points,
            @Nullable StyledText text,
            Properties properties) {}

    private record Template(Parts parts, Gids gids) {}

    ObjectReader(MapFiles files, Pictures pictures) {
        this.files = files;
        this.pictures = pictures;
    }

    Gids gidsOf(Node holder) {
        return new Gids(holder, this::tileset);
    }

    private Tileset tileset(Node reference) {
        if (!reference.has("source")) {
            return new Tileset(reference, pictures, files.properties(), this::collisionShapes, distinctTiles);
        }
        return tilesets.computeIfAbsent(
                files.keyOf(reference, "source"),
                key -> new Tileset(
                        files.document(reference, "source", "tileset"),
                        pictures,
                        files.properties(),
                        this::collisionShapes,
                        distinctTiles));
    }

    private List<MapObject> collisionShapes(Node group) {
        return group.all("object").stream()
                .map(object -> read(object, null))
                .filter(ObjectReader::canBlock)
                .toList();
    }

    /** Points on a tile mark such things as where a flame goes. */
    private static boolean canBlock(MapObject shape) {
        return switch (shape.form()) {
            case POINT, TEXT -> false;
            case POLYGON, POLYLINE ->
                !shape.points().isEmpty() && shape.properties().flag("collides", true);
            default -> shape.properties().flag("collides", true);
        };
    }

    /** Without gids no tile is looked up, so a tile's collision shape cannot lead back to that tile. */
    MapObject read(Node node, @Nullable Gids gids) {
        Parts own = partsOf(node);
        Template template = node.has("template") ? template(node) : null;
        Parts base = template == null ? own : template.parts();
        Function<String, Node> with = attribute -> node.attributes.containsKey(attribute) ? node : base.node();
        Parts shaped = own.form() == null ? base : own;
        MapObject.Form form = shaped.form();
        boolean round = form == MapObject.Form.ELLIPSE || form == MapObject.Form.CAPSULE;
        points.spend(round ? Outline.ROUND_POINTS : shaped.points().size(), node.file.shown());
        StyledText text = shaped.text();
        if (text != null) {
            characters.spend((long) text.content().length() + text.family().length(), node.place());
        }
        Properties properties =
                template == null ? own.properties() : own.properties().over(base.properties());
        String type = node.type().isEmpty() ? base.node().type() : node.type();
        double width = with.apply("width").number("width", 0);
        double height = with.apply("height").number("height", 0);

        Node numbered = with.apply("gid");
        int gid = numbered.has("gid") ? (int) numbered.whole("gid", 0, 0xFFFF_FFFFL) : 0;
        Tile tile = null;
        if (gids != null && (gid & ~Flips.ALL) != 0) {
            Gids source = template == null || node.has("gid") ? gids : template.gids();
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
                form == null ? MapObject.Form.RECTANGLE : form,
                node.number("x", 0),
                node.number("y", 0),
                width,
                height,
                with.apply("rotation").number("rotation", 0),
                shaped.points(),
                tile,
                gid & Flips.ALL,
                text,
                with.apply("visible").flag("visible", true),
                Math.max(0, Math.min(1, with.apply("opacity").number("opacity", 1))),
                properties);
    }

    private Template template(Node user) {
        return templates.computeIfAbsent(files.keyOf(user, "template"), key -> {
            Node root = files.document(user, "template", "template");
            Node object = root.child("object");
            if (object == null) {
                throw root.error("the template holds no object. Save it again from Tiled.");
            }
            return new Template(partsOf(object), gidsOf(root));
        });
    }

    private Parts partsOf(Node object) {
        for (MapObject.Form form : MapObject.Form.values()) {
            Node shape = object.child(form.name().toLowerCase(Locale.ROOT));
            if (shape != null) {
                return new Parts(
                        object,
                        form,
                        pointsOf(shape),
                        form == MapObject.Form.TEXT ? TextReader.read(shape) : null,
                        files.properties().own(object));
            }
        }
        return new Parts(object, null, List.of(), null, files.properties().own(object));
    }

    private static List<Point2D> pointsOf(Node shape) {
        List<Point2D> points = new ArrayList<>();
        for (Node vertex : shape.all("vertex")) {
            points.add(new Point2D.Double(vertex.number("x", 0), vertex.number("y", 0)));
        }
        // One past the limit is enough for the map to be refused.
        for (Matcher pair = POINT.matcher(shape.string("points"));
                pair.find() && points.size() <= Limits.SHAPE_POINTS; ) {
            String[] both = pair.group().split(",", 3);
            double x = Node.parse(both[0]);
            double y = both.length == 2 ? Node.parse(both[1]) : Double.NaN;
            double farthest = Math.max(Math.abs(x), Math.abs(y));
            if (Double.isNaN(farthest) || farthest > Limits.FARTHEST_PIXEL) {
                throw shape.error("the " + shape.name + " has the point " + Text.quote(pair.group())
                        + ". A point is two numbers such as 12.5,-3, within " + Text.count(Limits.FARTHEST_PIXEL)
                        + " of zero.");
            }
            points.add(new Point2D.Double(x, y));
        }
        return points;
    }
}
