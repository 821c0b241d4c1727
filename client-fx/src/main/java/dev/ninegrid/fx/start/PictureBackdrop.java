package dev.ninegrid.fx.start;

import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.CycleMethod;
import javafx.scene.paint.LinearGradient;
import javafx.scene.paint.Stop;
import org.jspecify.annotations.Nullable;

/** A picture that fills the window, shaded toward the left. It is plain until the picture has loaded, or if it cannot. */
final class PictureBackdrop extends StackPane {
    /** From this enlargement on, the picture is drawn with hard edges, at a whole multiple of its size. */
    private static final double PIXEL_ART_SCALE = 1.5;

    private final PixelCanvas canvas = new PixelCanvas();
    private @Nullable Image picture;

    PictureBackdrop(CompletableFuture<Image> loading) {
        getChildren().add(canvas);
        var unused = loading.thenAcceptAsync(
                loaded -> {
                    picture = loaded.isError() ? null : loaded;
                    draw();
                },
                Platform::runLater);
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        draw();
    }

    private void draw() {
        Image shown = picture;
        if (shown == null || getScene() == null) {
            return;
        }
        double width = getWidth() * canvas.density();
        double height = getHeight() * canvas.density();
        double scale = Math.max(width / shown.getWidth(), height / shown.getHeight());
        boolean pixelArt = scale >= PIXEL_ART_SCALE;
        scale = pixelArt ? Math.ceil(scale) : scale;
        GraphicsContext graphics = canvas.clear();
        graphics.setImageSmoothing(!pixelArt);
        graphics.drawImage(
                shown,
                Math.rint((width - shown.getWidth() * scale) / 2),
                Math.rint((height - shown.getHeight() * scale) / 2),
                shown.getWidth() * scale,
                shown.getHeight() * scale);
        graphics.setFill(new LinearGradient(
                0,
                0,
                1,
                0,
                true,
                CycleMethod.NO_CYCLE,
                new Stop(0, Palette.faded(Palette.NIGHT, 0.78)),
                new Stop(0.62, Palette.faded(Palette.NIGHT, 0.08))));
        graphics.fillRect(0, 0, width, height);
    }
}
