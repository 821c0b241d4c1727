package dev.ninegrid.fx.draw;

import java.nio.IntBuffer;
import java.util.function.Consumer;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * Lets a whole picture be drawn in main memory, and hands it to a canvas as one image. Two pages take turns, because
 * JavaFX's render thread may still be reading the last picture while the next is drawn.
 */
public final class FrameBuffer {
    /** Pages grow in steps of this many pixels, so that resizing the window does not allocate one for every frame. */
    private static final int SIZE_STEP = 32;

    private record Page(Bitmap bitmap, PixelBuffer<IntBuffer> buffer, Image image) {}

    private @Nullable Page front;
    private @Nullable Page back;

    /** The painter must cover the whole width and height. */
    public void draw(GraphicsContext graphics, int width, int height, Consumer<Surface> painter) {
        Page page = back;
        if (page == null
                || page.bitmap().width() != rounded(width)
                || page.bitmap().height() != rounded(height)) {
            var bitmap = new Bitmap(rounded(width), rounded(height));
            var buffer = new PixelBuffer<>(
                    bitmap.width(),
                    bitmap.height(),
                    IntBuffer.wrap(bitmap.pixels),
                    PixelFormat.getIntArgbPreInstance());
            page = new Page(bitmap, buffer, new WritableImage(buffer));
        }
        back = front;
        front = page;
        painter.accept(new RasterSurface(page.bitmap()));
        page.buffer().updateBuffer(all -> null);
        graphics.drawImage(page.image(), 0, 0, width, height, 0, 0, width, height);
    }

    private static int rounded(int size) {
        return (size + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
    }
}
