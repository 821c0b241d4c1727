package dev.ninegrid.fx.draw;

import java.awt.image.BufferedImage;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Converts Java2D images to JavaFX images, without the Swing module. */
public final class ImageConverter {
    private ImageConverter() {}

    /** Any thread may call this. */
    public static Image toFx(BufferedImage picture) {
        int width = picture.getWidth();
        int height = picture.getHeight();
        var image = new WritableImage(width, height);
        image.getPixelWriter()
                .setPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), argb(picture), 0, width);
        return image;
    }

    static int[] argb(BufferedImage picture) {
        int width = picture.getWidth();
        int height = picture.getHeight();
        return picture.getType() == BufferedImage.TYPE_INT_ARGB
                ? (int[]) picture.getRaster().getDataElements(0, 0, width, height, null)
                : picture.getRGB(0, 0, width, height, null, 0, width);
    }
}
