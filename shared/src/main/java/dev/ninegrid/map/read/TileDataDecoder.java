package dev.ninegrid.map.read;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.MapText;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Decodes the gids of one layer or chunk, a row at a time, and never more of them than it should hold. */
final class TileDataDecoder {
    interface RowConsumer {
        /** May overwrite the gids. */
        void accept(int row, int[] gids);
    }

    private static final Pattern WHITE_SPACE = Pattern.compile("\\s+");

    private final TmxElement holder;
    private final String layer;
    private final int width;
    private final int height;

    /** @param holder the data element, or one of its chunks */
    TileDataDecoder(TmxElement holder, String layer, int width, int height) {
        this.holder = holder;
        this.layer = layer;
        this.width = width;
        this.height = height;
    }

    void decode(TmxElement data, RowConsumer rows) {
        if (data.word("encoding", "csv", "base64").equals("csv")) {
            csv(rows);
        } else {
            binary(data.word("compression", "none", "zlib", "gzip", "zstd"), rows);
        }
    }

    private void csv(RowConsumer rows) {
        CharSequence text = holder.text;
        int[] gids = new int[width];
        long count = 0;
        int at = skipSpace(text, 0);
        while (at < text.length()) {
            int start = at;
            long gid = 0;
            while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9' && gid <= 0xFFFF_FFFFL) {
                gid = gid * 10 + (text.charAt(at++) - '0');
            }
            if (count == (long) width * height) {
                throw wrongLength("more");
            }
            boolean isNumber = at > start && gid <= 0xFFFF_FFFFL;
            at = skipSpace(text, at);
            if (!isNumber || (at < text.length() && text.charAt(at) != ',')) {
                String found = text.subSequence(start, Math.min(text.length(), start + 20))
                        .toString();
                throw holder.error(layer + " has " + MapText.quote(found.split("[,\\n]", 2)[0]) + " in column "
                        + count % width + ", row " + count / width
                        + " of its data. Each cell is a gid from 0 to 4294967295, with commas between them.");
            }
            at = skipSpace(text, at + 1);
            gids[(int) (count % width)] = (int) gid;
            if (++count % width == 0) {
                rows.accept((int) (count / width) - 1, gids);
            }
        }
        if (count < (long) width * height) {
            throw wrongLength(MapText.count(count));
        }
    }

    private static int skipSpace(CharSequence text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }

    private void binary(String compression, RowConsumer rows) {
        var packed = new ByteArrayInputStream(base64(holder));
        byte[] row = new byte[width * Integer.BYTES];
        int[] gids = new int[width];
        try (InputStream in = switch (compression) {
            case "zlib" -> new BufferedInputStream(new InflaterInputStream(packed));
            case "gzip" -> new BufferedInputStream(new GZIPInputStream(packed));
            case "zstd" -> new ZstdInputStream(packed);
            default -> packed;
        }) {
            for (int y = 0; y < height; y++) {
                int length = read(in, row);
                if (length < row.length) {
                    throw wrongLength(MapText.count((long) y * width + length / Integer.BYTES));
                }
                ByteBuffer.wrap(row)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asIntBuffer()
                        .get(gids);
                rows.accept(y, gids);
            }
            if (read(in, new byte[1]) > 0) {
                throw wrongLength("more");
            }
        } catch (IOException e) {
            throw holder.error("the " + compression + " data of " + layer
                    + " is damaged or cut short. Save the map again from Tiled.");
        }
    }

    private static int read(InputStream in, byte[] buffer) throws IOException {
        try {
            return in.readNBytes(buffer, 0, buffer.length);
        } catch (RuntimeException e) { // How the zstd decoder reports damage.
            throw new IOException(e);
        }
    }

    private BadMapException wrongLength(String found) {
        return holder.error(layer + " needs " + MapText.count((long) width * height) + " cells for its " + width + "x"
                + height + " tiles, but its data holds " + found
                + ". Correct the size or the data, or save the map again from Tiled.");
    }

    static byte[] base64(TmxElement holder) {
        try {
            return Base64.getDecoder().decode(WHITE_SPACE.matcher(holder.text).replaceAll(""));
        } catch (IllegalArgumentException e) {
            throw holder.error(
                    "the data is not valid base64 (" + e.getMessage() + "). Save the file again from Tiled.");
        }
    }
}
