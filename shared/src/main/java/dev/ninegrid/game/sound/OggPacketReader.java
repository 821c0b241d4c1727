package dev.ninegrid.game.sound;

import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Joins the segments of consecutive, verified pages into packets. */
final class OggPacketReader {
    private final byte[] file;
    private final int end;
    private @Nullable OggPage page;
    private int segment;
    private int at;

    OggPacketReader(byte[] file, int start, int end) {
        this.file = file;
        this.end = end;
        at = start;
    }

    /** Null after the last whole packet. */
    byte @Nullable [] next() {
        var packet = new ByteArrayOutputStream();
        while (true) {
            if (page != null && segment < page.segments()) {
                int size = page.segmentSize(segment++);
                packet.write(file, at, size);
                at += size;
                if (size < OggPage.FULL_SEGMENT) {
                    return packet.toByteArray();
                }
            } else if (at < end) {
                page = new OggPage(file, at);
                at = page.bodyStart();
                segment = 0;
            } else {
                return null;
            }
        }
    }

    /** Where the page after that of the last packet starts. */
    int nextPageStart() {
        return page == null ? at : page.end();
    }
}
