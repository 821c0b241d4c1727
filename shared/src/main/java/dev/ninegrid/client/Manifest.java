package dev.ninegrid.client;

import com.google.protobuf.ByteString;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapBundle;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.protocol.wire.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The files that it takes to open a server's map.
 *
 * @param files the main one, and all that it needs, directly or not
 */
record Manifest(String main, List<Wire.MapInfo.File> files) {
    private static final int HASH_BYTES = 32;

    /** @throws ClientException if the server's list is too large, or makes no sense */
    static Manifest of(Wire.MapInfo map) throws ClientException {
        List<Wire.MapInfo.File> all = map.getFilesList();
        long size = all.stream()
                .mapToLong(file -> Integer.toUnsignedLong(file.getSize()))
                .sum();
        if (all.size() > MapBundle.MAX_FILES || size > MapBundle.MAX_BYTES) {
            throw new ClientException(
                    "The server's map has %d files of %d bytes; the limits are %d and %d. Ask its host for a smaller one."
                            .formatted(all.size(), size, MapBundle.MAX_FILES, MapBundle.MAX_BYTES));
        }
        var needed = new ArrayList<Wire.MapInfo.File>();
        var seen = new HashSet<Integer>();
        var next = new ArrayDeque<Integer>();
        IntStream.range(0, all.size())
                .filter(index -> all.get(index).getName().equals(map.getMainFile()))
                .forEach(next::add);
        while (!next.isEmpty()) {
            int index = next.remove();
            if (Integer.compareUnsigned(index, all.size()) >= 0
                    || all.get(index).getSha256().size() != HASH_BYTES) {
                throw new ClientException(
                        "The server's list of files is damaged. Check that it is a Ninegrid server of this version.");
            }
            if (seen.add(index)) {
                needed.add(all.get(index));
                next.addAll(all.get(index).getNeedsList());
            }
        }
        return new Manifest(map.getMainFile(), needed);
    }

    /** Takes too long for a network thread. */
    GameMap open(Map<ByteString, ByteString> contentByHash) throws ClientException {
        var contents = new HashMap<String, byte[]>();
        files.forEach(file -> contents.put(
                file.getName(),
                contentByHash.getOrDefault(file.getSha256(), ByteString.EMPTY).toByteArray()));
        try {
            return Maps.open(MapBundle.of(main, contents));
        } catch (MapException | RuntimeException e) {
            throw new ClientException("The server's map does not open here. " + e.getMessage());
        }
    }
}
