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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fetches the files of one map, and keeps those that turn out to be what the map says they are. */
public final class MapFiles {
    private static final int MOST_WARNINGS = 100;

    private final Folder folder;
    private final Map<String, byte[]> kept = new LinkedHashMap<>();
    private final Set<String> sought = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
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
        Node root = parse(key, content);
        if (root == null || !root.name.equals("map")) {
            String found = root == null && content.length == 0
                    ? "the file is empty"
                    : root != null && Set.of("tileset", "template").contains(root.name)
                            ? "this is a " + root.name + ", not a map"
                            : "this is not a map";
            throw new BadMapException(
                    folder.describe(key) + ", line 1",
                    found + ". Open a Tiled map (.tmx, .tmj or .json) or a Moving AI .map file.");
        }
        return new TiledReader(this, root).read();
    }

    /** By key. */
    public Map<String, byte[]> kept() {
        return kept;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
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
