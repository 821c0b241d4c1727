package dev.ninegrid.client.download;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientException;
import dev.ninegrid.map.files.MapBundle;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The files that a server lists for a map or for its art.
 *
 * @param main the root file, whose dependencies are the files needed; empty if all files are needed
 */
public record FileManifest(String main, List<Wire.MapInfo.File> files) {
    private static final int HASH_BYTES = 32;

    /** Returns only the main file and its dependencies. Throws if the list is too large or malformed. */
    FileManifest needed() throws ClientException {
        List<Wire.MapInfo.File> all = files;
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
                .filter(index -> main.isEmpty() || all.get(index).getName().equals(main))
                .forEach(next::add);
        while (!next.isEmpty()) {
            int index = next.remove();
            if (Integer.compareUnsigned(index, all.size()) >= 0
                    || all.get(index).getSha256().size() != HASH_BYTES) {
                throw new ClientException(UserMessage.of(
                        "The server's list of files is damaged. Check that it is a Ninegrid server of this version."));
            }
            if (seen.add(index)) {
                needed.add(all.get(index));
                next.addAll(all.get(index).getNeedsList());
            }
        }
        return new FileManifest(main, needed);
    }

    Map<String, byte[]> byName(Map<ByteString, ByteString> contentByHash) {
        var contents = new HashMap<String, byte[]>();
        files.forEach(file -> contents.put(
                file.getName(),
                contentByHash.getOrDefault(file.getSha256(), ByteString.EMPTY).toByteArray()));
        return contents;
    }
}
