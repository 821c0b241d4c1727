package dev.ninegrid.map.read;

import dev.ninegrid.map.files.MapFileKeys;
import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.CustomProperties.Property;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.Tile;
import dev.ninegrid.map.read.TiledProject.TypeUsage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads custom properties, and fills in the defaults of classes. The Tiled project is loaded when the map first names a
 * custom type.
 */
final class PropertyReader {
    private static final Pattern URL = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]+:");

    private final MapFileLoader files;
    private final Map<TmxElement, CustomProperties> defaultsByClass = new HashMap<>();
    private final Set<TmxElement> classesBeingRead = new HashSet<>();
    private final LimitCounter classMembers = new LimitCounter(
            MapLimits.CLASS_MEMBERS,
            "members in its classes, counting nested ones",
            "Nest fewer classes in each other.");
    private @Nullable TiledProject project;

    PropertyReader(MapFileLoader files) {
        this.files = files;
    }

    private TiledProject project() {
        if (project == null) {
            project = new TiledProject(files, files.projects());
        }
        return project;
    }

    /** The properties that an element sets itself. */
    CustomProperties own(TmxElement element) {
        return members(element, CustomProperties.NONE);
    }

    CustomProperties ofMap(TmxElement map) {
        return own(map).over(defaults(map.string("class"), TypeUsage.MAP));
    }

    CustomProperties ofLayer(TmxElement layer) {
        return own(layer).over(defaults(layer.string("class"), TypeUsage.LAYER));
    }

    CustomProperties ofTileset(TmxElement tileset) {
        return own(tileset).over(defaults(tileset.string("class"), TypeUsage.TILESET));
    }

    /** The first level is the tile's own even if that is empty, since {@link #ofTileObject} takes it apart. */
    CustomProperties ofTile(TmxElement tile, CustomProperties tileset) {
        return new CustomProperties(
                own(tile).own(), defaults(tile.type(), TypeUsage.TILE).over(tileset));
    }

    /** Adds the class defaults to the properties that the object and its template set. */
    CustomProperties ofObject(CustomProperties set, String className) {
        return set.over(defaults(className, TypeUsage.OBJECT));
    }

    /** The defaults of the tile's class count only while the object has no other class. */
    CustomProperties ofTileObject(CustomProperties set, String className, Tile tile, CustomProperties tileset) {
        return ofObject(set.over(new CustomProperties(tile.properties().own(), null)), className)
                .over(className.equals(tile.type()) ? tile.properties() : tileset);
    }

    private CustomProperties defaults(String className, TypeUsage usage) {
        TmxElement type = className.isEmpty() ? null : project().classNamed(className, usage);
        return type == null ? CustomProperties.NONE : defaults(type);
    }

    private CustomProperties defaults(TmxElement type) {
        CustomProperties known = defaultsByClass.get(type);
        if (known != null) {
            return known;
        }
        classesBeingRead.add(type);
        requireDepth(type, classesBeingRead.size());
        CustomProperties defaults = own(type);
        classesBeingRead.remove(type);
        count(type, defaults, 1);
        defaultsByClass.put(type, defaults);
        return defaults;
    }

    /** Enforces the limit on members. A few classes that each contain the next one twice have exponentially many. */
    private void count(TmxElement type, CustomProperties level, int depth) {
        for (Property member : level.effective().values()) {
            requireDepth(type, depth);
            classMembers.add(1, type.file.shown());
            count(type, member.members(), depth + 1);
        }
    }

    private static void requireDepth(TmxElement type, int depth) {
        if (depth > MapLimits.NESTING) {
            throw type.error("the class " + MapText.quote(type.string("name")) + " is nested deeper than the limit of "
                    + MapLimits.NESTING + " levels. Nest fewer classes in each other.");
        }
    }

    private CustomProperties members(TmxElement holder, CustomProperties defaults) {
        Map<String, Property> values = new HashMap<>();
        for (TmxElement list : holder.all("properties")) {
            for (TmxElement property : list.all("property")) {
                String name = property.string("name");
                String key = MapText.key(name);
                Property value = read(property, name, defaults.find(key));
                Property hidden = value == null ? null : values.put(key, value);
                if (hidden != null && value != null && !hidden.whole().equals(value.whole())) {
                    files.warn(
                            property.place(),
                            "property " + MapText.quote(name) + " hides " + MapText.quote(hidden.name())
                                    + ", since letter case, spaces, _ and - make no difference. Rename one of them.");
                }
            }
        }
        return values.isEmpty() ? defaults : new CustomProperties(values, null).over(defaults);
    }

    /**
     * Returns null for a member that would make a class contain itself.
     *
     * @param declared the class's own member of this name, from which JSON's untyped members take their type
     */
    private @Nullable Property read(TmxElement property, String name, @Nullable Property declared) {
        CustomProperties.PropertyType type =
                typeOf(property, declared == null ? CustomProperties.PropertyType.STRING : declared.type());
        String typeName = property.string(property.has("propertyType") ? "propertyType" : "propertytype");
        if (typeName.isEmpty() && declared != null && declared.type() == type) {
            typeName = declared.typeName();
        }
        if (type == CustomProperties.PropertyType.LIST) {
            CustomProperties items = items(property);
            return new Property(name, type, "", "", String.valueOf(items.own().size()), items, property.place());
        }
        if (type == CustomProperties.PropertyType.CLASS) {
            CustomProperties defaults = declared != null && declared.typeName().equals(typeName)
                    ? declared.members()
                    : defaultsOfValue(property, typeName);
            return defaults == null
                    ? null
                    : new Property(name, type, typeName, "", typeName, members(property, defaults), property.place());
        }
        String whole = type == CustomProperties.PropertyType.FILE ? fromMapFolder(property) : textOf(property);
        String enumName = type == CustomProperties.PropertyType.INT ? enumName(property, typeName, whole) : "";
        return enumName.isEmpty()
                ? new Property(
                        name,
                        type,
                        typeName,
                        TmxElement.shorten(whole.strip()),
                        whole,
                        CustomProperties.NONE,
                        property.place())
                : new Property(
                        name,
                        type,
                        typeName,
                        enumName,
                        whole,
                        CustomProperties.of(Map.of("name", enumName)),
                        property.place());
    }

    private CustomProperties.PropertyType typeOf(TmxElement property, CustomProperties.PropertyType otherwise) {
        if (!property.has("type")) {
            return otherwise;
        }
        for (CustomProperties.PropertyType type : CustomProperties.PropertyType.values()) {
            if (type.name().equalsIgnoreCase(property.string("type").strip())) {
                return type;
            }
        }
        files.warn(
                property.place(),
                "property " + MapText.quote(property.string("name")) + " has the unknown type "
                        + MapText.quote(property.string("type")) + ", and is read as text. Give it another type.");
        return CustomProperties.PropertyType.STRING;
    }

    /** Strips the white space around a single line, but keeps it in text of several lines, where it may be layout. */
    private static String textOf(TmxElement property) {
        String text = property.has("value") ? property.string("value") : property.text.toString();
        String stripped = text.strip();
        return stripped.indexOf('\n') < 0 ? stripped : text;
    }

    /**
     * Makes a file path relative to the map's folder. Tiled stores it relative to the file that contains it, which may
     * be a tileset, a template or the project.
     */
    private static String fromMapFolder(TmxElement property) {
        String path = textOf(property);
        boolean asWritten = path.isEmpty()
                || !property.file.key().contains("/")
                || URL.matcher(path).find();
        return asWritten ? path : MapFileKeys.resolve(property.file.key(), path);
    }

    private CustomProperties items(TmxElement list) {
        Map<String, Property> items = new HashMap<>();
        List<TmxElement> nodes = list.all("item");
        for (TmxElement item : nodes) {
            String index = String.valueOf(items.size());
            Property value = read(item, index, null);
            if (value != null) {
                items.put(index, value);
            }
        }
        return new CustomProperties(items, null);
    }

    private @Nullable CustomProperties defaultsOfValue(TmxElement property, String className) {
        TmxElement type = customType(property, className);
        if (type != null && classesBeingRead.contains(type)) {
            files.warn(
                    property.place(),
                    "the class " + MapText.quote(className) + " would contain itself through this member, which is left"
                            + " out. Remove it in Tiled's Custom Types Editor.");
            return null;
        }
        return type == null ? CustomProperties.NONE : defaults(type);
    }

    private String enumName(TmxElement property, String typeName, String number) {
        TmxElement type = customType(property, typeName);
        return type == null ? "" : project().nameOf(type, number);
    }

    private @Nullable TmxElement customType(TmxElement property, String name) {
        if (name.isEmpty()) {
            return null;
        }
        TmxElement type = project().type(name, TypeUsage.PROPERTY);
        if (type == null && project().exists()) {
            files.warnOnce(
                    "type " + name,
                    property.place(),
                    "the Tiled project has no property type " + MapText.quote(name)
                            + ", so its defaults and names are missing. Define it there, or change the property.");
        } else if (type == null) {
            files.noteUnused("the defaults and names of custom types, since no .tiled-project was found");
        }
        return type;
    }
}
