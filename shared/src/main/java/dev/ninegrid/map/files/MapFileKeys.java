package dev.ninegrid.map.files;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file's key is its path from the map's own folder, with forward slashes and with ".." only at the start; or an
 * absolute path, where the map gives one. Keys are the same on every system.
 */
public final class MapFileKeys {
    private static final Pattern ROOT = Pattern.compile("^([A-Za-z]:/|//?)");

    private MapFileKeys() {}

    public static boolean isAbsolute(String key) {
        return ROOT.matcher(key).find();
    }

    /** Returns the key of the file that the file with the key {@code holder} refers to. */
    public static String resolve(String holder, String reference) {
        String path = reference.replace('\\', '/');
        if (!isAbsolute(path)) {
            path = holder.substring(0, holder.lastIndexOf('/') + 1) + path;
        }
        Matcher absolute = ROOT.matcher(path);
        String root = absolute.find() ? absolute.group() : "";
        Deque<String> parts = new ArrayDeque<>();
        for (String part : path.substring(root.length()).split("/", -1)) {
            if (part.equals("..")) {
                if (!parts.isEmpty() && !parts.getLast().equals("..")) {
                    parts.removeLast();
                } else if (root.isEmpty()) {
                    parts.add(part);
                }
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return root + String.join("/", parts);
    }

    public static String fileName(String key) {
        return key.substring(key.lastIndexOf('/') + 1);
    }
}
