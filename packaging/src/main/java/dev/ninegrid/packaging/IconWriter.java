package dev.ninegrid.packaging;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** Wraps a PNG of 256 by 256 pixels as each system wants its icons. */
final class IconWriter {
    private static final int ICO_HEADER_BYTES = 22;
    private static final int ICNS_TAG_BYTES = 8;

    private IconWriter() {}

    static Path write(Path png, BuildPlatform platform, Path folder) throws IOException {
        byte[] picture = Files.readAllBytes(png);
        return switch (platform) {
            case LINUX -> png;
            case WINDOWS -> Files.write(folder.resolve("ninegrid.ico"), ico(picture));
            case MAC -> Files.write(folder.resolve("ninegrid.icns"), icns(picture));
        };
    }

    private static byte[] ico(byte[] png) {
        return ByteBuffer.allocate(ICO_HEADER_BYTES + png.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort((short) 0)
                .putShort((short) 1) // An icon, not a cursor.
                .putShort((short) 1) // One picture.
                .putInt(0) // 256 by 256, with no palette.
                .putShort((short) 1) // Planes.
                .putShort((short) 32) // Bits in a pixel.
                .putInt(png.length)
                .putInt(ICO_HEADER_BYTES)
                .put(png)
                .array();
    }

    private static byte[] icns(byte[] png) {
        int length = 2 * ICNS_TAG_BYTES + png.length;
        return ByteBuffer.allocate(length)
                .put("icns".getBytes(US_ASCII))
                .putInt(length)
                .put("ic08".getBytes(US_ASCII)) // 256 by 256.
                .putInt(length - ICNS_TAG_BYTES)
                .put(png)
                .array();
    }
}
