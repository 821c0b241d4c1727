package dev.ninegrid.server.game;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.server.game.rules.RuleSet;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Identifies one version of a game, so that a recording can tell which parts have changed since it was made. A part is
 * empty if it is not known.
 *
 * @param game the id in {@code game.json}
 * @param rules a hash of the classes in the game's jars; not known for rules on the class path
 * @param data a hash of {@code game.json}
 * @param maps a hash of the source files of all maps
 */
public record GameFingerprint(String game, String rules, String data, String maps) {
    static final GameFingerprint UNKNOWN = new GameFingerprint("", "", "", "");

    private static final int HASH_BYTES = 8;

    /** The version's fingerprint as a recording stores it. */
    public static String of(GameVersion version) {
        return version.fingerprint().toString();
    }

    static GameFingerprint of(String game, RuleSet rules, byte[] data, Map<String, ByteString> mapHashes) {
        return new GameFingerprint(
                game,
                rules.classLoader() instanceof GameClassLoader jars ? hashOf(jars.classHashes()) : "",
                // Git may have changed the line ends.
                hashOf(ByteString.copyFrom(new String(data, ISO_8859_1).replace("\r", ""), ISO_8859_1)),
                hashOf(mapHashes));
    }

    private static String hashOf(Map<String, ByteString> hashes) {
        return hashOf(ByteString.copyFrom(new TreeMap<>(hashes).values()));
    }

    private static String hashOf(ByteString content) {
        return HexFormat.of().formatHex(ContentHash.of(content).toByteArray(), 0, HASH_BYTES);
    }

    /** Reads what {@link #toString} gives. Any other text is a fingerprint of which nothing is known. */
    public static GameFingerprint parse(String text) {
        String[] parts = text.split("/", -1);
        return parts.length == 4 ? new GameFingerprint(parts[0], parts[1], parts[2], parts[3]) : UNKNOWN;
    }

    /** Names the parts that are known in both and differ. */
    public List<String> changesSince(GameFingerprint earlier) {
        var changed = new ArrayList<String>();
        addIfChanged(changed, "the rules", earlier.rules, rules);
        addIfChanged(changed, "game.json", earlier.data, data);
        addIfChanged(changed, "the maps", earlier.maps, maps);
        return changed;
    }

    private static void addIfChanged(List<String> changed, String part, String before, String after) {
        if (!before.isEmpty() && !after.isEmpty() && !before.equals(after)) {
            changed.add(part);
        }
    }

    @Override
    public String toString() {
        return String.join("/", game, rules, data, maps);
    }
}
