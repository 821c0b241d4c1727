package dev.ninegrid.map.read;

import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Reports every element and attribute of a file that the readers do not use. It knows the formats of Tiled up to 1.12,
 * and docs/tiled.md has the same list.
 */
final class UnusedFeatureCheck {
    private static final String LAYER = "id name class type x y width height opacity visible offsetx offsety tintcolor"
            + " parallaxx parallaxy mode properties ";
    private static final String LAYERS = " layer objectgroup imagelayer group";
    private static final String IMAGE = " image imagewidth imageheight transparentcolor";
    private static final String VALUE = "type propertytype value properties item";

    /**
     * The attributes and children of each element that are read, or that only repeat what is read, such as counts. JSON
     * has as attributes some of what TMX has as children, so the two are not told apart.
     */
    private static final Map<String, Set<String>> READ = Map.ofEntries(
            read(
                    "map",
                    "version tiledversion type class orientation renderorder compressionlevel width height tilewidth"
                            + " tileheight hexsidelength staggeraxis staggerindex skewx skewy parallaxoriginx"
                            + " parallaxoriginy backgroundcolor nextlayerid nextobjectid infinite properties tileset"
                            + LAYERS),
            read(
                    "tileset",
                    "version tiledversion type class firstgid source name tilewidth tileheight spacing margin tilecount"
                            + " columns objectalignment tilerendersize fillmode tileoffset grid properties tile"
                            + IMAGE),
            read("template", "type tileset object"),
            read("tileoffset", "x y"),
            read("grid", "orientation width height"),
            read("image", "format source trans width height data"),
            read("tile", "id type class x y width height properties objectgroup animation" + IMAGE),
            read("animation", "frame"),
            read("frame", "tileid duration"),
            read("layer", LAYER + "data chunk encoding compression startx starty"),
            read("data", "encoding compression chunk"),
            read("chunk", "x y width height data"),
            read("objectgroup", LAYER + "draworder object"),
            read("imagelayer", LAYER + "repeatx repeaty" + IMAGE),
            read("group", LAYER + LAYERS),
            read(
                    "object",
                    "id name type class x y width height rotation opacity gid visible template properties ellipse"
                            + " capsule point polygon polyline text"),
            read("polygon", "points vertex"),
            read("polyline", "points vertex"),
            read("vertex", "x y"),
            read("text", "text fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign"),
            read("properties", "property"),
            read("property", "name " + VALUE),
            read("item", VALUE));

    /** Features that matter only in the editor, by name or as "element.name". */
    private static final Map<String, String> FOR_EDITING = Map.ofEntries(
            Map.entry("editorsettings", "editor settings"),
            Map.entry("locked", "layer locks"),
            Map.entry("objectgroup.color", "object layers' colours"),
            Map.entry("tileset.backgroundcolor", "tilesets' background colours"),
            Map.entry("tileset.wangsets", "terrain (Wang) sets"),
            Map.entry("tileset.terraintypes", "terrain (Wang) sets"),
            Map.entry("tileset.terrains", "terrain (Wang) sets"),
            Map.entry("tile.terrain", "terrain (Wang) sets"),
            Map.entry("tileset.transformations", "tiles' allowed transformations"),
            Map.entry("tile.probability", "tile probabilities"),
            Map.entry("image.id", "image ids"),
            Map.entry("propertytypes", "property types in JSON from before Tiled 1.2"),
            Map.entry("tileset.tilepropertytypes", "property types in JSON from before Tiled 1.2"));

    private final MapFileLoader files;
    private final Set<String> objectIds = new HashSet<>(Set.of("", "0"));
    private final List<TmxElement> references = new ArrayList<>();

    private UnusedFeatureCheck(MapFileLoader files) {
        this.files = files;
    }

    private static Map.Entry<String, Set<String>> read(String element, String names) {
        return Map.entry(element, Set.of(names.split(" +", -1)));
    }

    static void run(MapFileLoader files, TmxElement root) {
        var check = new UnusedFeatureCheck(files);
        check.visit(root);
        if (root.name.equals("map")) {
            check.references.forEach(check::checkReference);
        }
    }

    private void visit(TmxElement node) {
        Set<String> read = READ.getOrDefault(node.name, Set.of());
        if (!read.containsAll(node.attributes.keySet())) {
            for (String attribute : new TreeSet<>(node.attributes.keySet())) {
                if (!read.contains(attribute) && !attribute.matches("xmlns(:.*)?|xsi:.*|[$]schema")) {
                    report(node, attribute, node);
                }
            }
        }
        for (TmxElement child : node.children) {
            if (read.contains(child.name)) {
                visit(child);
            } else {
                report(node, child.name, child);
            }
        }
        if (Math.max(node.string("name").length(), node.type().length()) > MapLimits.NAME_LENGTH) {
            files.warn(
                    node.place(),
                    "the " + node.name + "'s name or class is longer than " + MapText.count(MapLimits.NAME_LENGTH)
                            + " characters, and is cut. Put long text in a property.");
        }
        if (node.name.equals("object")) {
            objectIds.add(node.string("id"));
        } else if (node.string("type").equals("object")) {
            references.add(node);
        }
    }

    private void report(TmxElement element, String name, TmxElement place) {
        String path = element.name + "." + name;
        String feature = FOR_EDITING.getOrDefault(path, FOR_EDITING.get(name));
        if (feature != null) {
            files.noteUnused(feature);
        } else {
            files.warnOnce(
                    element.file.key() + " " + path,
                    place.place(),
                    "the " + element.name + " has " + MapText.quote(name)
                            + ", which is not in the formats of Tiled 1.12"
                            + " and is ignored. If the game needs it, make it a custom property.");
        }
    }

    private void checkReference(TmxElement property) {
        if (!objectIds.contains(property.string("value").strip())) {
            files.warn(
                    property.place(),
                    (property.has("name") ? "property " + MapText.quote(property.string("name")) : "a list's item")
                            + " refers to object " + MapText.quote(property.string("value"))
                            + ", which the map does not have. Choose the object again in Tiled.");
        }
    }
}
