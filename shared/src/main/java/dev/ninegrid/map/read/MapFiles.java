package dev.ninegrid.map.read;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.Limits;
import dev.ninegrid.map.model.Text;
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

/** Fetches the files of one map, and keeps those that turn out to be what the map says they are. */
public final class MapFiles {
    private static final int MOST_WARNINGS = 100;

    private final Folder folder;
    private final Map<String, byte[]> kept = new LinkedHashMap<>();
    private final Set<String> sought = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> warnedOf = new HashSet<>();
    private final Set<String> unused = new TreeSet<>();
    private final PropertyReader properties = new PropertyReader(this);
    private final Budget files = new Budget(Limits.FILES, "files", "Pack single images into tile sheets.");
    private final Budget bytes = new Budget(Limits.BYTES, "bytes of files", "Use fewer or smaller images.");
    private final Budget values =
            new Budget(Limits.VALUES, "elements and values outside its tile data", "Split it into several maps.");

    public MapFiles(Folder folder) {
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
        Node root;
        try {
            root = parse(key, content);
        } catch (BadMapException damaged) {
            throw OtherFiles.explainName(key)
                    .map(explanation -> new BadMapException(folder.describe(key), explanation))
                    .orElse(damaged);
        }
        if (root == null || !root.name.equals("map")) {
            throw new BadMapException(
                    folder.describe(key) + ", line 1",
                    Optional.ofNullable(root)
                            .flatMap(OtherFiles::explainContent)
                            .or(() -> OtherFiles.explainName(key))
                            .orElse((content.length == 0 ? "the file is empty" : "this is not a map")
                                    + ". Open a Tiled map (.tmx, .tmj or .json) or a Moving AI .map file."));
        }
        FormatCheck.run(this, root);
        return new TiledReader(this, root).read();
    }

    PropertyReader properties() {
        return properties;
    }

    /** The Tiled projects that the map belongs to, by name. */
    List<Node> projects() {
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
        List<Node> projects = new ArrayList<>();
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
                projects.add(JsonTree.parseProject(new Node.File(key, folder.describe(key)), content, values));
            } else {
                warn(
                        folder.describe(key),
                        "the Tiled project is empty, so it gives no class defaults. Save it again from Tiled.");
            }
        }
        return projects;
    }

    /** By key. */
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
        if (warnings.size() <= MOST_WARNINGS && warnedOf.add(subject)) {
            warn(place, causeAndRemedy);
        }
    }

    void warn(String place, String causeAndRemedy) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.add(Text.printable(place + ": " + causeAndRemedy));
        } else {
            warnings.add("There are more warnings than these " + MOST_WARNINGS + ".");
        }
    }

    String keyOf(Node holder, String attribute) {
        if (holder.string(attribute).length() > Limits.NAME_LENGTH) {
            throw holder.isNot(attribute, "a path of at most " + Text.count(Limits.NAME_LENGTH) + " characters");
        }
        return Keys.resolve(holder.file.key(), holder.string(attribute));
    }

    /** The tileset or template that a node's attribute names. */
    Node document(Node holder, String attribute, String kind) {
        String key = keyOf(holder, attribute);
        String named = "the " + kind + " " + Text.quote(holder.string(attribute));
        byte[] content;
        try {
            content = fetch(key);
        } catch (IOException e) {
            throw holder.error(named + " " + reason(e) + ". " + remedy(key));
        }
        Node root = parse(key, content);
        if (root == null || !root.name.equals(kind)) {
            throw holder.error(named + " is " + (content.length == 0 ? "empty" : "not a Tiled " + kind)
                    + ". Choose the right file in Tiled, or save it again.");
        }
        keep(key, content);
        FormatCheck.run(this, root);
        return root;
    }

    byte[] fetch(String key) throws IOException {
        byte[] known = kept.get(key);
        if (known != null) {
            return known;
        }
        String shown = folder.describe(key);
        if (sought.add(key)) {
            files.spend(1, shown);
        }
        try (InputStream in = folder.open(key)) {
            byte[] content = in.available() > Limits.FILE_BYTES ? null : in.readNBytes(Limits.FILE_BYTES + 1);
            if (content == null || content.length > Limits.FILE_BYTES) {
                throw new BadMapException(
                        shown,
                        "the file is larger than the limit of " + (Limits.FILE_BYTES >> 20)
                                + " MB. Compress the map's tile layers, or split the file.");
            }
            bytes.spend(content.length, shown);
            return content;
        }
    }

    void keep(String key, byte[] content) {
        kept.put(key, content);
    }

    private @Nullable Node parse(String key, byte[] content) {
        var file = new Node.File(key, folder.describe(key));
        for (byte next : content) {
            // Steps over white space and byte order marks, which the parsers deal with.
            if (next == '<') {
                return XmlTree.parse(file, content, values);
            } else if (next == '{') {
                return JsonTree.parse(file, content, values);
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
        return Keys.isAbsolute(key)
                ? "That path belongs to one computer; put the file near the map, and choose it again in Tiled."
                : "Put it there, or correct the path. It starts at the folder of the file that holds it, and letter case counts.";
    }

    static BadMapException tooDeep(String place) {
        return new BadMapException(
                place,
                "this is nested deeper than the limit of " + Limits.NESTING
                        + " levels. Use fewer groups within groups.");
    }
}
