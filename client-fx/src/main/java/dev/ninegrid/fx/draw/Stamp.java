package dev.ninegrid.fx.draw;
import javafx.scene.image.PixelFormat;
import java.util.Arrays;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;

/**
 * A small picture, cut to what is not clear and enlarged beforehand. JavaFX's software pipeline copies a picture at its
 * own size several times as fast as it scales one.
 *
 * @param left from the uncut picture's corner, in dots
 */
record Stamp(Image image, int left, int top) {
    static Stamp of(int[] argb, int width, int factor) {
        Area content = Pictures.contentOf(argb, width);
        if (content.isEmpty()) {
            return new Stamp(new WritableImage(1, 1), 0, 0);
        }
        int wide = content.width() * factor;
        int high = content.height() * factor;
        int[] enlarged = new int[wide * high];
        Arrays.setAll(enlarged, dot -> argb[(content.y() + dot / wide / factor) * width + content.x() + dot % wide / factor]);
        var image = new WritableImage(wide, high);
        image.getPixelWriter().setPixels(0, 0, wide, high, PixelFormat.getIntArgbInstance(), enlarged, 0, wide);
        return new Stamp(image, content.x() * factor, content.y() * factor);
    }

    void draw(GraphicsContext graphics, double x, double y) {
        graphics.drawImage(image, x + left, y + top);
    }
}
