package dev.ninegrid.map.read;

import dev.ninegrid.map.files.MapFileKeys;
import dev.ninegrid.map.files.MapFolder;
import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.map.model.TileMap;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Loads the files of one map, collects warnings, and keeps each file that turns out to be of the kind that the map
 * expects.
 */
public final class MapFileLoader {
    private static final int MAX_WARNINGS = 100;

    private final MapFolder folder;
    private final Map<String, byte[]> kept = new LinkedHashMap<>();
    private final Set<String> sought = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> warnedOf = new HashSet<>();
    private final Set<String> unused = new TreeSet<>();
    private final PropertyReader properties = new PropertyReader(this);
    private final LimitCounter files =
            new LimitCounter(MapLimits.FILES, "files", "Pack single images into tile sheets.");
    private final LimitCounter bytes =
            new LimitCounter(MapLimits.BYTES, "bytes of files", "Use fewer or smaller images.");
    private final LimitCounter values = new LimitCounter(
            MapLimits.VALUES, "elements and values outside its tile data", "Split it into several maps.");

    public MapFileLoader(MapFolder folder) {
        this.folder = folder;
    }

    /** Reads the map with this key, and all that it needs. */
    public TileMap readMap(String key) {
        byte[] content;
        try {
            content = fetch(key);
        } catch (IOException e) {
            throw new BadMapException(folder.describe(key), "the map " + reason(e) + ". Check its path.");
        }
        kept.put(key, content);
        if (MovingAiReader.recognises(content)) {
            return MovingAiReader.read(folder.describe(key), content);
        }
        TmxElement root;
        try {
            root = parse(key, content);
        } catch (BadMapException damaged) {
            throw NonMapFileKind.explainName(key)
                    .map(explanation -> new BadMapException(folder.describe(key), explanation))
                    .orElse(damaged);
        }
        if (root == null || !root.name.equals("map")) {
            throw new BadMapException(
                    folder.describe(key) + ", line 1",
                    Optional.ofNullable(root)
                            .flatMap(NonMapFileKind::explainContent)
                            .or(() -> NonMapFileKind.explainName(key))
                            .orElse((content.length == 0 ? "the file is empty" : "this is not a map")
                                    + ". Open a Tiled map (.tmx, .tmj or .json) or a Moving AI .map file."));
        }
        UnusedFeatureCheck.run(this, root);
        return new TiledReader(this, root).read();
    }

    PropertyReader properties() {
        return properties;
    }

    /** The Tiled projects that the map belongs to, by name. */
    List<TmxElement> projects() {
        List<String> keys;
        try {
            keys = folder.projects();
        } catch (IOException e) {
            throw new BadMapException(
                    folder.describe("."), "the folder cannot be searched for a Tiled project. Check its permissions.");
        }
        if (keys.isEmpty()) {
            folder.projectOutOfReach()
                    .ifPresent(name -> warn(
                            name,
                            "this Tiled project is outside the game's folder, so its class defaults do not count."
                                    + " Move it into that folder."));
        }
        List<TmxElement> projects = new ArrayList<>();
        for (String key : keys.stream().sorted().toList()) {
            byte[] content;
            try {
                content = fetch(key);
            } catch (IOException e) {
                throw new BadMapException(
                        folder.describe(key), "the Tiled project " + reason(e) + ". Restore it, or remove it.");
            }
            keep(key, content);
            if (content.length > 0) {
                projects.add(TiledJsonParser.parseProject(
                        new TmxElement.SourceFile(key, folder.describe(key)), content, values));
            } else {
                warn(
                        folder.describe(key),
                        "the Tiled project is empty, so it gives no class defaults. Save it again from Tiled.");
            }
        }
        return projects;
    }

    /** The files that the map uses, by key. */
    public Map<String, byte[]> kept() {
        return kept;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** The features that the files have, and that make no difference in play. */
    public List<String> unused() {
        return List.copyOf(unused);
    }

    void noteUnused(String feature) {
        unused.add(feature);
    }

    /** Warns only of the first place where a subject comes up. */
    void warnOnce(String subject, String place, String causeAndRemedy) {
        if (warnings.size() <= MAX_WARNINGS && warnedOf.add(subject)) {
            warn(place, causeAndRemedy);
        }
    }

    void warn(String place, String causeAndRemedy) {
        if (warnings.size() < MAX_WARNINGS) {
            warnings.add(MapText.printable(place + ": " + causeAndRemedy));
        } else {
            warnings.add("There are more warnings than these " + MAX_WARNINGS + ".");
        }
    }

    String keyOf(TmxElement holder, String attribute) {
        if (holder.string(attribute).length() > MapLimits.NAME_LENGTH) {
            throw holder.isNot(attribute, "a path of at most " + MapText.count(MapLimits.NAME_LENGTH) + " characters");
        }
        return MapFileKeys.resolve(holder.file.key(), holder.string(attribute));
    }

    /** The tileset or template that an element's attribute names. */
    TmxElement document(TmxElement holder, String attribute, String kind) {
        String key = keyOf(holder, attribute);
        String named = "the " + kind + " " + MapText.quote(holder.string(attribute));
        byte[] content;
        try {
            content = fetch(key);
        } catch (IOException e) {
            throw holder.error(named + " " + reason(e) + ". " + remedy(key));
        }
        TmxElement root = parse(key, content);
        if (root == null || !root.name.equals(kind)) {
            throw holder.error(named + " is " + (content.length == 0 ? "empty" : "not a Tiled " + kind)
                    + ". Choose the right file in Tiled, or save it again.");
        }
        keep(key, content);
        UnusedFeatureCheck.run(this, root);
        return root;
    }

    byte[] fetch(String key) throws IOException {
        byte[] known = kept.get(key);
        if (known != null) {
            return known;
        }
        String shown = folder.describe(key);
        if (sought.add(key)) {
            files.add(1, shown);
        }
        try (InputStream in = folder.open(key)) {
            byte[] content = in.available() > MapLimits.FILE_BYTES ? null : in.readNBytes(MapLimits.FILE_BYTES + 1);
            if (content == null || content.length > MapLimits.FILE_BYTES) {
                throw new BadMapException(
                        shown,
                        "the file is larger than the limit of " + (MapLimits.FILE_BYTES >> 20)
                                + " MB. Compress the map's tile layers, or split the file.");
            }
            bytes.add(content.length, shown);
            return content;
        }
    }

    void keep(String key, byte[] content) {
        kept.put(key, content);
    }

    private @Nullable TmxElement parse(String key, byte[] content) {
        var file = new TmxElement.SourceFile(key, folder.describe(key));
        for (byte next : content) {
            // Steps over white space and byte order marks, which the parsers deal with.
            if (next == '<') {
                return TiledXmlParser.parse(file, content, values);
            } else if (next == '{') {
                return TiledJsonParser.parse(file, content, values);
            } else if (next > ' ') {
                break;
            }
        }
        return null;
    }

    /** Leaves the exception's own message out, as that may hold a full path of the server's. */
    static String reason(IOException e) {
        if (e instanceof NoSuchFileException || e instanceof FileNotFoundException) {
            return "was not found";
        }
        return e instanceof AccessDeniedException ? "cannot be read: permission is denied" : "cannot be read as a file";
    }

    static String remedy(String key) {
        return MapFileKeys.isAbsolute(key)
                ? "That path belongs to one computer; put the file near the map, and choose it again in Tiled."
                : "Put it there, or correct the path. It starts at the folder of the file that holds it, and letter case counts.";
    }

    static BadMapException tooDeep(String place) {
        return new BadMapException(
                place,
                "this is nested deeper than the limit of " + MapLimits.NESTING
                        + " levels. Use fewer groups within groups.");
    }
}
