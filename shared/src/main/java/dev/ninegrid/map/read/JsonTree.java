package dev.ninegrid.map.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.Limits;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses Tiled's JSON into the nodes that the same file would have as XML. */
final class JsonTree {
    private static final Pattern LINE = Pattern.compile("line \\d+ column \\d+");

    /** What the items of a list are called in TMX. */
    private static final Map<String, String> ITEMS =
            Map.of("layers", "layer", "tilesets", "tileset", "tiles", "tile", "objects", "object", "chunks", "chunk");

    private static final Set<String> PARTS = Set.of("tileoffset", "grid", "objectgroup", "object", "tileset", "text");
    private static final Map<String, String> IMAGE_ATTRIBUTES =
            Map.of("image", "source", "imagewidth", "width", "imageheight", "height", "transparentcolor", "trans");

    private final Node.File file;
    private final Budget values;
    private final JsonReader json;

    private JsonTree(Node.File file, byte[] bytes, Budget values) {
        this.file = file;
        this.values = values;
        json = new JsonReader(new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8));
        json.setStrictness(Strictness.STRICT);
    }

    static Node parse(Node.File file, byte[] bytes, Budget values) {
        var tree = new JsonTree(file, bytes, values);
        try {
            Node root = tree.object("", 1);
            if (tree.json.peek() != JsonToken.END_DOCUMENT) {
                throw new IOException("More follows the end.");
            }
            root.name = kindOf(root);
            return root;
        } catch (IOException | IllegalStateException e) {
            String cause = e instanceof EOFException ? "cut short" : "not valid here";
            throw new BadMapException(
                    file.shown() + ", " + tree.where(),
                    "the JSON is " + cause + ". Correct it, or save the file again from Tiled.");
        }
    }

    /** Older files do not say what they are. */
    private static String kindOf(Node root) {
        if (root.has("orientation")) {
            return "map";
        }
        if (root.has("type")) {
            return root.string("type");
        }
        return root.has("tilewidth") ? "tileset" : "";
    }

    /** Gson tells its line and column only in its description. */
    private String where() {
        Matcher line = LINE.matcher(json.toString());
        return line.find() ? line.group().replace(" column", ", column") : json.getPath();
    }

    private Node object(String name, int depth) throws IOException {
        if (depth > Limits.NESTING) {
            throw MapFiles.tooDeep(file.shown() + ", " + where());
        }
        values.spend(1, file.shown());
        json.beginObject();
        var node = new Node(file, where(), name);
        while (json.hasNext()) {
            values.spend(1, file.shown());
            String key = json.nextName();
            switch (json.peek()) {
                case BEGIN_ARRAY -> array(node, key, depth + 1);
                case BEGIN_OBJECT -> part(node, key, depth + 1);
                case NULL -> json.nextNull();
                default -> node.set(key, scalar());
            }
        }
        json.endObject();
        reshape(node);
        return node;
    }

    private String scalar() throws IOException {
        return json.peek() == JsonToken.BOOLEAN ? String.valueOf(json.nextBoolean()) : json.nextString();
    }

    private void array(Node node, String key, int depth) throws IOException {
        switch (key) {
            case "data" -> node.text = numbers();
            case "properties" -> items(node.add(key), "property", depth);
            case "animation" -> items(node.add(key), "frame", depth);
            case "polygon", "polyline" -> items(node.add(key), "vertex", depth);
            default -> {
                String item = ITEMS.get(key);
                if (item == null) {
                    json.skipValue();
                } else {
                    items(node, item, depth);
                }
            }
        }
    }

    private void items(Node parent, String name, int depth) throws IOException {
        json.beginArray();
        while (json.hasNext()) {
            parent.children.add(object(name, depth));
        }
        json.endArray();
    }

    private CharSequence numbers() throws IOException {
        var csv = new StringBuilder();
        json.beginArray();
        while (json.hasNext()) {
            csv.append(json.nextString()).append(',');
        }
        json.endArray();
        return csv;
    }

    private void part(Node node, String key, int depth) throws IOException {
        if (PARTS.contains(key)) {
            node.children.add(object(key, depth));
        } else if (key.equals("properties")) {
            namedValues(node.add(key));
        } else if (key.equals("tiles") || key.equals("tileproperties")) {
            tilesById(node, key.equals("tileproperties"), depth);
        } else {
            json.skipValue();
        }
    }

    /** Properties as Tiled wrote them before 1.2. */
    private void namedValues(Node properties) throws IOException {
        json.beginObject();
        while (json.hasNext()) {
            values.spend(3, file.shown());
            Node property = properties.add("property");
            property.set("name", json.nextName());
            property.set("value", scalar());
        }
        json.endObject();
    }

    /** Tiles as Tiled wrote them before 1.2. */
    private void tilesById(Node tileset, boolean onlyProperties, int depth) throws IOException {
        json.beginObject();
        while (json.hasNext()) {
            values.spend(2, file.shown());
            String id = json.nextName();
            if (Double.isNaN(Node.parse(id))) {
                throw new IOException("A tile's id is no number.");
            }
            Node tile;
            if (onlyProperties) {
                tile = tileset.add("tile");
                namedValues(tile.add("properties"));
            } else {
                tile = object("tile", depth);
                tileset.children.add(tile);
            }
            tile.attributes.put("id", id);
        }
        json.endObject();
    }

    /** Makes elements of what TMX has as elements and JSON as plain values. */
    private static void reshape(Node node) {
        if (node.has("image")) {
            Node image = node.add("image");
            IMAGE_ATTRIBUTES.forEach((from, to) -> image.attributes.put(to, node.string(from)));
        }
        for (String form : List.of("ellipse", "capsule", "point")) {
            if (node.flag(form, false)) {
                node.add(form);
            }
        }
        if (node.has("data")) {
            node.text = node.string("data");
        }
        if (node.name.equals("text")) {
            node.text = node.string("text");
        }
        if (node.name.equals("layer")) {
            String type = node.word("type", "tilelayer", "objectgroup", "imagelayer", "group");
            if (type.equals("tilelayer")) {
                List<Node> chunks = node.all("chunk");
                Node data = node.add("data");
                data.attributes.put("encoding", node.string("encoding"));
                data.attributes.put("compression", node.string("compression"));
                data.text = node.text;
                data.children.addAll(chunks);
            } else {
                node.name = type;
            }
        }
    }
}
