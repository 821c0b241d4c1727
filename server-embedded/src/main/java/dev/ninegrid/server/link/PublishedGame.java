package dev.ninegrid.server.link;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire;
import java.util.List;

/** A game as clients get it: its description, and the content of each image and sound that it lists. */
public record PublishedGame(Wire.GameInfo info, List<ByteString> files) {
    public static final PublishedGame NONE =
            new PublishedGame(Wire.GameInfo.newBuilder().setData("{}").build(), List.of());

    public PublishedGame {
        files = List.copyOf(files);
    }
}
