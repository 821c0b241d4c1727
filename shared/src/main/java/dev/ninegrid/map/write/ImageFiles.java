package dev.ninegrid.map.write;

import dev.ninegrid.map.draw.MapImageDecoder;
import dev.ninegrid.map.model.MapImage;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** The image files of a map that is being written. Each is stored once, with a number for its name. */
final class ImageFiles {
    /** The signature and the IHDR chunk. */
    private static final int PNG_HEADER_BYTES = 33;

    /** An image element. */
    record ImageReference(String fileName, int colourKey) {
        void writeTo(XmlOutput xml) {
            xml.empty("image").set("source", fileName).setColourUnlessDefault("trans", colourKey, MapImage.NO_COLOUR);
        }
    }

    private final Map<MapImage, ImageReference> references = new HashMap<>();
    private final Map<ByteBuffer, String> namesByContent = new HashMap<>();
    private final Map<String, byte[]> files = new HashMap<>();

    ImageReference reference(MapImage picture) {
        return references.computeIfAbsent(
                picture,
                added -> new ImageReference(
                        store(fileOf(picture)), picture.file() == null ? MapImage.NO_COLOUR : picture.colour()));
    }

    /** A GIF, a BMP or a picture that has no file becomes a PNG of the pixels that are drawn for it. */
    private static byte[] fileOf(MapImage picture) {
        byte[] file = picture.file();
        if (file != null && ImageMetadata.isPng(file)) {
            return ImageMetadata.stripPng(file);
        } else if (file != null && ImageMetadata.isJpeg(file)) {
            return ImageMetadata.stripJpeg(file);
        }
        return MapImageDecoder.decode(picture)
                .map(image -> png(MapImageDecoder.toArgb(image, new Rectangle(image.getWidth(), image.getHeight()))))
                .orElseGet(() -> damagedPng(picture.width(), picture.height()));
    }

    /**
     * Returns a PNG with a size but no pixel data, so a client lays it out and draws it as it would the damaged
     * original.
     */
    private static byte[] damagedPng(int width, int height) {
        byte[] whole = png(new BufferedImage(width, height, BufferedImage.TYPE_BYTE_BINARY));
        return ImageMetadata.stripPng(Arrays.copyOf(whole, PNG_HEADER_BYTES));
    }

    private static byte[] png(BufferedImage image) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private String store(byte[] content) {
        return namesByContent.computeIfAbsent(ByteBuffer.wrap(content), added -> {
            String name = (files.size() + 1) + (ImageMetadata.isJpeg(content) ? ".jpg" : ".png");
            files.put(name, content);
            return name;
        });
    }

    Map<String, byte[]> byName() {
        return files;
    }
}
