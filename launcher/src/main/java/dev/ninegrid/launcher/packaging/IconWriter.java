package dev.ninegrid.launcher.packaging;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Scales a square PNG to 256 pixels, and wraps it as each system wants its icons. */
final class IconWriter {
    private static final int SIZE = 256;
    private static final int ICO_HEADER_BYTES = 22;
    private static final int ICNS_TAG_BYTES = 8;

    private IconWriter() {}

    static Path write(Path png, BuildPlatform platform, Path folder) throws IOException {
        byte[] picture = scaled(png);
        return switch (platform) {
            case LINUX -> Files.write(folder.resolve("app.png"), picture);
            case WINDOWS -> Files.write(folder.resolve("app.ico"), ico(picture));
            case MAC -> Files.write(folder.resolve("app.icns"), icns(picture));
        };
    }

    private static byte[] scaled(Path png) throws IOException {
        var icon = new BufferedImage(SIZE, SIZE, BufferedImage.TYPE_INT_ARGB);
        var graphics = icon.createGraphics();
        // Halving by bilinear interpolation averages each four pixels of a product's icon.
        graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        graphics.drawImage(ImageIO.read(png.toFile()), 0, 0, SIZE, SIZE, null);
        graphics.dispose();
        var bytes = new ByteArrayOutputStream();
        ImageIO.write(icon, "png", bytes);
        return bytes.toByteArray();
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
