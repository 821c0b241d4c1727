package dev.ninegrid.map.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonToken;
import dev.ninegrid.io.StrictJsonReader;
import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapLimits;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses Tiled's JSON into the element tree that the same file would have as TMX. */
final class TiledJsonParser {

    /** What the items of a list are called in TMX. */
    private static final Map<String, String> ITEMS =
            Map.of("layers", "layer", "tilesets", "tileset", "tiles", "tile", "objects", "object", "chunks", "chunk");

    private static final Set<String> PARTS = Set.of("tileoffset", "grid", "objectgroup", "object", "tileset", "text");
    private static final Map<String, String> IMAGE_ATTRIBUTES =
            Map.of("image", "source", "imagewidth", "width", "imageheight", "height", "transparentcolor", "trans");

    private final TmxElement.SourceFile file;
    private final LimitCounter values;
    private final StrictJsonReader json;

    private TiledJsonParser(TmxElement.SourceFile file, Reader text, LimitCounter values) {
        this.file = file;
        this.values = values;
        json = new StrictJsonReader(text);
    }

    /** Parses a map, a tileset or a template. The root element's name says which of them it is. */
    static TmxElement parse(TmxElement.SourceFile file, byte[] bytes, LimitCounter values) {
        TmxElement root = parse(file, new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8), "", values);
        root.name = kindOf(root);
        return root;
    }

    static TmxElement parseProject(TmxElement.SourceFile file, byte[] bytes, LimitCounter values) {
        return parse(
                file, new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8.newDecoder()), "project", values);
    }

    private static TmxElement parse(TmxElement.SourceFile file, Reader text, String rootName, LimitCounter values) {
        var tree = new TiledJsonParser(file, text, values);
        try {
            TmxElement root = tree.object(rootName, 1);
            tree.json.endDocument();
            return root;
        } catch (CharacterCodingException e) {
            throw new BadMapException(file.shown(), "the file is not UTF-8. Save it as that, or again from Tiled.");
        } catch (IOException | IllegalStateException e) {
            String cause = e instanceof EOFException ? "cut short" : "not valid here";
            throw new BadMapException(
                    file.shown() + ", " + tree.json.lineAndColumn(),
                    "the JSON is " + cause + ". Correct it, or save the file again from Tiled.");
        }
    }

    /** Infers the kind of file from its keys, because older files have no "type". */
    private static String kindOf(TmxElement root) {
        if (root.has("orientation")) {
            return "map";
        }
        if (root.has("type")) {
            return root.string("type");
        }
        return root.has("tilewidth") ? "tileset" : "";
    }

    private void enter(int depth) {
        if (depth > MapLimits.NESTING) {
            throw MapFileLoader.tooDeep(file.shown() + ", " + json.lineAndColumn());
        }
        values.add(1, file.shown());
    }

    private TmxElement object(String name, int depth) throws IOException {
        enter(depth);
        json.beginObject();
        var node = new TmxElement(file, json.lineAndColumn(), name);
        while (json.hasNext()) {
            values.add(1, file.shown());
            String key = json.nextName();
            if (key.equals("value") && (name.equals("property") || name.equals("item"))) {
                value(node, depth + 1);
                continue;
            }
            switch (json.peek()) {
                case BEGIN_ARRAY -> array(node, key, depth + 1);
                case BEGIN_OBJECT -> part(node, key, depth + 1);
                case NULL -> json.nextNull();
                default -> node.set(key, json.nextScalar());
            }
        }
        json.endObject();
        reshape(node);
        return node;
    }

    /** A class is an object of untyped members, and a list an array of typed items. */
    private void value(TmxElement property, int depth) throws IOException {
        switch (json.peek()) {
            case BEGIN_OBJECT -> {
                property.attributes.putIfAbsent("type", "class");
                namedValues(property.add("properties"), depth);
            }
            case BEGIN_ARRAY -> {
                property.attributes.putIfAbsent("type", "list");
                enter(depth);
                json.beginArray();
                while (json.hasNext()) {
                    if (json.peek() == JsonToken.BEGIN_OBJECT) {
                        property.children.add(object("item", depth));
                    } else {
                        values.add(2, file.shown());
                        value(property.add("item"), depth + 1);
                    }
                }
                json.endArray();
            }
            case NULL -> json.nextNull();
            default -> property.set("value", json.nextScalar());
        }
    }

    /** Skips a value but records its key, so that {@link UnusedFeatureCheck} can report it. */
    private void skip(TmxElement node, String key) throws IOException {
        json.skipValue();
        node.attributes.putIfAbsent(key, "");
    }

    private void words(TmxElement list) throws IOException {
        json.beginArray();
        while (json.hasNext()) {
            values.add(2, file.shown());
            list.add("word").set("word", json.nextScalar());
        }
        json.endArray();
    }

    private void array(TmxElement node, String key, int depth) throws IOException {
        switch (node.name + "." + key) {
            case "project.propertyTypes" -> items(node, "propertyType", depth);
            case "propertyType.members" -> items(node.add("properties"), "property", depth);
            case "propertyType.values", "propertyType.useAs" -> words(node.add(key));
            default -> mapArray(node, key, depth);
        }
    }

    private void mapArray(TmxElement node, String key, int depth) throws IOException {
        switch (key) {
            case "data" -> node.text = numbers();
            case "properties" -> items(node.add(key), "property", depth);
            case "animation" -> items(node.add(key), "frame", depth);
            case "polygon", "polyline" -> items(node.add(key), "vertex", depth);
            default -> {
                String item = ITEMS.get(key);
                if (item == null) {
                    skip(node, key);
                } else {
                    items(node, item, depth);
                }
            }
        }
    }

    private void items(TmxElement parent, String name, int depth) throws IOException {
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

    private void part(TmxElement node, String key, int depth) throws IOException {
        if (PARTS.contains(key)) {
            node.children.add(object(key, depth));
        } else if (key.equals("properties")) {
            namedValues(node.add(key), depth);
        } else if (key.equals("tiles") || key.equals("tileproperties")) {
            tilesById(node, key.equals("tileproperties"), depth);
        } else {
            skip(node, key);
        }
    }

    /** The members of a class, or properties as Tiled wrote them before 1.2. */
    private void namedValues(TmxElement properties, int depth) throws IOException {
        enter(depth);
        json.beginObject();
        while (json.hasNext()) {
            values.add(3, file.shown());
            TmxElement property = properties.add("property");
            property.set("name", json.nextName());
            value(property, depth + 1);
        }
        json.endObject();
    }

    /** Tiles as Tiled wrote them before 1.2. */
    private void tilesById(TmxElement tileset, boolean onlyProperties, int depth) throws IOException {
        json.beginObject();
        while (json.hasNext()) {
            values.add(2, file.shown());
            String id = json.nextName();
            if (Double.isNaN(TmxElement.parse(id))) {
                throw new IOException("A tile's id is no number.");
            }
            TmxElement tile;
            if (onlyProperties) {
                tile = tileset.add("tile");
                namedValues(tile.add("properties"), depth);
            } else {
                tile = object("tile", depth);
                tileset.children.add(tile);
            }
            tile.attributes.put("id", id);
        }
        json.endObject();
    }

    /** Converts plain JSON values into child elements where TMX uses elements for them. */
    private static void reshape(TmxElement node) {
        if (node.has("image")) {
            TmxElement image = node.add("image");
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
                List<TmxElement> chunks = node.all("chunk");
                TmxElement data = node.add("data");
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
