package dev.ninegrid.map.draw;

import dev.ninegrid.map.model.MapImage;
import dev.ninegrid.map.model.MapText;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.slf4j.LoggerFactory;

/** Decodes a map's images. */
public final class MapImageDecoder {
    private MapImageDecoder() {}

    /** A missing picture gives the {@link #placeholder}. Empty, with a line in the log, if the file is damaged. */
    public static Optional<BufferedImage> decode(MapImage picture) {
        if (picture.isMissing()) {
            return Optional.of(placeholder());
        }
        byte[] file = picture.file();
        if (file == null) {
            var plain = new BufferedImage(picture.width(), picture.height(), BufferedImage.TYPE_INT_ARGB);
            Arrays.fill(pixelsOf(plain), picture.colour());
            return Optional.of(plain);
        }
        try {
            return Optional.ofNullable(ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(file))));
        } catch (IOException | RuntimeException e) { // The JDK's readers throw various exceptions for damaged data.
            LoggerFactory.getLogger(MapImageDecoder.class)
                    .warn("The image {} is damaged. Export it again.", MapText.printable(picture.name()));
            return Optional.empty();
        }
    }

    /** Copies a part of a decoded image, whatever its colour model, into a new ARGB one. */
    public static BufferedImage toArgb(BufferedImage sheet, Rectangle part) {
        var copy = new BufferedImage(part.width, part.height, BufferedImage.TYPE_INT_ARGB);
        int[] pixels = pixelsOf(copy);
        if (!(sheet.getColorModel() instanceof ComponentColorModel model) || model.getNumColorComponents() != 1) {
            sheet.getRGB(part.x, part.y, part.width, part.height, pixels, 0, part.width);
            return copy;
        }
        // getRGB takes grey for linear light and would brighten it; every other program shows it as stored.
        int most = (1 << model.getComponentSize(0)) - 1;
        int[] samples = new int[2];
        for (int i = 0; i < pixels.length; i++) {
            sheet.getRaster().getPixel(part.x + i % part.width, part.y + i / part.width, samples);
            int alpha = model.hasAlpha() ? samples[1] * 255 / most : 255;
            pixels[i] = (alpha << 24) | (samples[0] * 255 / most * 0x01_0101);
        }
        return copy;
    }

    static int[] pixelsOf(BufferedImage argb) {
        return ((DataBufferInt) argb.getRaster().getDataBuffer()).getData();
    }

    /** A purple chequerboard, for a tile whose image is missing or damaged. */
    static BufferedImage placeholder() {
        var image = new BufferedImage(2, 2, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, 2, 2, new int[] {0xFFC040C0, 0xFF402040, 0xFF402040, 0xFFC040C0}, 0, 2);
        return image;
    }
}
