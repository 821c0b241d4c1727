package dev.ninegrid.map.read;

import dev.ninegrid.map.model.Limits;
import dev.ninegrid.map.model.Properties;
import dev.ninegrid.map.model.Properties.Value;
import dev.ninegrid.map.model.Text;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.read.TiledProject.Usage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads custom properties, and fills in the defaults of classes. The project is read once a type is first named. */
final class PropertyReader {
    private static final Pattern URL = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]+:");

    private final MapFiles files;
    private final Map<Node, Properties> defaultsByClass = new HashMap<>();
    private final Set<Node> classesBeingRead = new HashSet<>();
    private final Budget classMembers = new Budget(
            Limits.CLASS_MEMBERS, "members in its classes, counting nested ones", "Nest fewer classes in each other.");
    private @Nullable TiledProject project;

    PropertyReader(MapFiles files) {
        this.files = files;
    }

    private TiledProject project() {
        if (project == null) {
            project = new TiledProject(files, files.projects());
        }
        return project;
    }

    /** The properties that an element sets itself. */
    Properties own(Node element) {
        return members(element, Properties.NONE);
    }

    Properties ofMap(Node map) {
        return own(map).over(defaults(map.string("class"), Usage.MAP));
    }

    Properties ofLayer(Node layer) {
        return own(layer).over(defaults(layer.string("class"), Usage.LAYER));
    }

    Properties ofTileset(Node tileset) {
        return own(tileset).over(defaults(tileset.string("class"), Usage.TILESET));
    }

    /** The first level is the tile's own even if that is empty, since {@link #ofTileObject} takes it apart. */
    Properties ofTile(Node tile, Properties tileset) {
        return new Properties(own(tile).own(), defaults(tile.type(), Usage.TILE).over(tileset));
    }

    /** Takes what the object and its template set. */
    Properties ofObject(Properties set, String className) {
        return set.over(defaults(className, Usage.OBJECT));
    }

    /** The defaults of the tile's class count only while the object has no other class. */
    Properties ofTileObject(Properties set, String className, Tile tile, Properties tileset) {
        return ofObject(set.over(new Properties(tile.properties().own(), null)), className)
                .over(className.equals(tile.type()) ? tile.properties() : tileset);
    }

    private Properties defaults(String className, Usage usage) {
        Node type = className.isEmpty() ? null : project().classNamed(className, usage);
        return type == null ? Properties.NONE : defaults(type);
    }

    private Properties defaults(Node type) {
        Properties known = defaultsByClass.get(type);
        if (known != null) {
            return known;
        }
        classesBeingRead.add(type);
        requireDepth(type, classesBeingRead.size());
        Properties defaults = own(type);
        classesBeingRead.remove(type);
        count(type, defaults, 1);
        defaultsByClass.put(type, defaults);
        return defaults;
    }

    /** A few classes that each hold the next one twice have more members than could ever be listed. */
    private void count(Node type, Properties level, int depth) {
        for (Value member : level.effective().values()) {
            requireDepth(type, depth);
            classMembers.spend(1, type.file.shown());
            count(type, member.members(), depth + 1);
        }
    }

    private static void requireDepth(Node type, int depth) {
        if (depth > Limits.NESTING) {
            throw type.error("the class " + Text.quote(type.string("name")) + " is nested deeper than the limit of "
                    + Limits.NESTING + " levels. Nest fewer classes in each other.");
        }
    }

    private Properties members(Node holder, Properties defaults) {
        Map<String, Value> values = new HashMap<>();
        for (Node list : holder.all("properties")) {
            for (Node property : list.all("property")) {
                String name = property.string("name");
                String key = Text.key(name);
                Value value = read(property, name, defaults.find(key));
                Value hidden = value == null ? null : values.put(key, value);
                if (hidden != null && value != null && !hidden.whole().equals(value.whole())) {
                    files.warn(
                            property.place(),
                            "property " + Text.quote(name) + " hides " + Text.quote(hidden.name())
                                    + ", since letter case, spaces, _ and - make no difference. Rename one of them.");
                }
            }
        }
        return values.isEmpty() ? defaults : new Properties(values, null).over(defaults);
    }

    /**
     * Returns null for a member that would make a class contain itself.
     *
     * @param declared the class's own member of this name, from which JSON's untyped members take their type
     */
    private @Nullable Value read(Node property, String name, @Nullable Value declared) {
        Properties.Type type = typeOf(property, declared == null ? Properties.Type.STRING : declared.type());
        String typeName = property.string(property.has("propertyType") ? "propertyType" : "propertytype");
        if (typeName.isEmpty() && declared != null && declared.type() == type) {
            typeName = declared.typeName();
        }
        if (type == Properties.Type.LIST) {
            Properties items = items(property);
            return new Value(name, type, "", "", String.valueOf(items.own().size()), items, property.place());
        }
        if (type == Properties.Type.CLASS) {
            Properties defaults = declared != null && declared.typeName().equals(typeName)
                    ? declared.members()
                    : defaultsOfValue(property, typeName);
            return defaults == null
                    ? null
                    : new Value(name, type, typeName, "", typeName, members(property, defaults), property.place());
        }
        String whole = type == Properties.Type.FILE ? fromMapFolder(property) : textOf(property);
        String enumName = type == Properties.Type.INT ? enumName(property, typeName, whole) : "";
        return enumName.isEmpty()
                ? new Value(name, type, typeName, Node.shorten(whole.strip()), whole, Properties.NONE, property.place())
                : new Value(
                        name,
                        type,
                        typeName,
                        enumName,
                        whole,
                        Properties.of(Map.of("name", enumName)),
                        property.place());
    }

    private Properties.Type typeOf(Node property, Properties.Type otherwise) {
        if (!property.has("type")) {
            return otherwise;
        }
        for (Properties.Type type : Properties.Type.values()) {
            if (type.name().equalsIgnoreCase(property.string("type").strip())) {
                return type;
            }
        }
        files.warn(
                property.place(),
                "property " + Text.quote(property.string("name")) + " has the unknown type "
                        + Text.quote(property.string("type")) + ", and is read as text. Give it another type.");
        return Properties.Type.STRING;
    }

    /** White space around a single line is an accident, but in several lines it may be layout. */
    private static String textOf(Node property) {
        String text = property.has("value") ? property.string("value") : property.text.toString();
        String stripped = text.strip();
        return stripped.indexOf('\n') < 0 ? stripped : text;
    }

    /** Tiled stores a path from the file that holds it, which for a tileset, template or project is not the map. */
    private static String fromMapFolder(Node property) {
        String path = textOf(property);
        boolean asWritten = path.isEmpty()
                || !property.file.key().contains("/")
                || URL.matcher(path).find();
        return asWritten ? path : Keys.resolve(property.file.key(), path);
    }

    private Properties items(Node list) {
        Map<String, Value> items = new HashMap<>();
        List<Node> nodes = list.all("item");
        for (Node item : nodes) {
            String index = String.valueOf(items.size());
            Value value = read(item, index, null);
            if (value != null) {
                items.put(index, value);
            }
        }
        return new Properties(items, null);
    }

    private @Nullable Properties defaultsOfValue(Node property, String className) {
        Node type = customType(property, className);
        if (type != null && classesBeingRead.contains(type)) {
            files.warn(
                    property.place(),
                    "the class " + Text.quote(className) + " would contain itself through this member, which is left"
                            + " out. Remove it in Tiled's Custom Types Editor.");
            return null;
        }
        return type == null ? Properties.NONE : defaults(type);
    }

    private String enumName(Node property, String typeName, String number) {
        Node type = customType(property, typeName);
        return type == null ? "" : project().nameOf(type, number);
    }

    private @Nullable Node customType(Node property, String name) {
        if (name.isEmpty()) {
            return null;
        }
        Node type = project().type(name, Usage.PROPERTY);
        if (type == null && project().exists()) {
            files.warnOnce(
                    "type " + name,
                    property.place(),
                    "the Tiled project has no property type " + Text.quote(name)
                            + ", so its defaults and names are missing. Define it there, or change the property.");
        } else if (type == null) {
            files.noteUnused("the defaults and names of custom types, since no .tiled-project was found");
        }
        return type;
    }
}
