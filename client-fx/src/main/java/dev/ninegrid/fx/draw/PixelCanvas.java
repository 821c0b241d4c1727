package dev.ninegrid.fx.draw;

import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;
import javafx.stage.Screen;

/**
 * A canvas that fills its place in the layout, and is drawn on in device pixels.
 *
 * <p>JavaFX gives a canvas a whole number of texels to a layout unit, so at a screen scale of 1.25 it would draw at 2
 * and shrink the result. This one is sized and scaled so that one texel lands on one device pixel.
 */
public final class PixelCanvas extends Region {
    private static final int PASSES_PER_CLEAR = 16;

    private final Canvas canvas = new Canvas();
    private final Scale toLayout = new Scale();
    private final double texelsPerUnit = Math.ceil(Screen.getScreens().stream()
            .mapToDouble(screen -> Math.max(screen.getOutputScaleX(), screen.getOutputScaleY()))
            .reduce(1, Math::max));

    private long overdrawCount;

    public PixelCanvas() {
        canvas.setManaged(false);
        canvas.getTransforms().add(toLayout);
        getChildren().add(canvas);
    }

    /** Device pixels per layout unit, which the interface size also affects. */
    public double density() {
        return getScene() == null || getScene().getWindow() == null
                ? 1
                : getScene().getWindow().getRenderScaleX()
                        * getLocalToSceneTransform().getMxx();
    }

    public int deviceWidth() {
        return (int) Math.round(getWidth() * density());
    }

    public int deviceHeight() {
        return (int) Math.round(getHeight() * density());
    }

    /**
     * Starts a render pass. Clearing the whole canvas also drops the commands that a hidden window has not rendered.
     */
    public GraphicsContext clear() {
        return begin(true);
    }

    /**
     * Starts a render pass that will cover the whole canvas. It clears only now and then, for a hidden window's sake.
     */
    public GraphicsContext overdraw() {
        return begin(++overdrawCount % PASSES_PER_CLEAR == 0);
    }

    private GraphicsContext begin(boolean clearing) {
        canvas.setWidth(Math.ceil(deviceWidth() / texelsPerUnit));
        canvas.setHeight(Math.ceil(deviceHeight() / texelsPerUnit));
        toLayout.setX(texelsPerUnit / density());
        toLayout.setY(texelsPerUnit / density());
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.setTransform(1, 0, 0, 1, 0, 0);
        if (clearing) {
            graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        }
        graphics.scale(1 / texelsPerUnit, 1 / texelsPerUnit);
        graphics.setImageSmoothing(false);
        return graphics;
    }
}
