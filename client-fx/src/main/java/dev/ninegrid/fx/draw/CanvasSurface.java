package dev.ninegrid.fx.draw;

import javafx.scene.canvas.GraphicsContext;
import javafx.scene.effect.BlendMode;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineJoin;

/** A surface that passes each operation to a JavaFX canvas. */
public record CanvasSurface(GraphicsContext graphics) implements Surface {
    @Override
    public void draw(Bitmap bitmap, PixelRect part, PixelRect target, boolean mirrored) {
        graphics.drawImage(
                bitmap.toFx(),
                part.x(),
                part.y(),
                part.width(),
                part.height(),
                mirrored ? target.right() : target.x(),
                target.y(),
                mirrored ? -target.width() : target.width(),
                target.height());
    }

    @Override
    public void drawRotated(Bitmap bitmap, double x, double y, double scale, double radians) {
        graphics.save();
        graphics.translate(x, y);
        graphics.rotate(Math.toDegrees(radians));
        graphics.scale(scale, scale);
        graphics.drawImage(bitmap.toFx(), -bitmap.width() / 2.0, -bitmap.height() / 2.0);
        graphics.restore();
    }

    @Override
    public void fill(PixelRect area, Color color) {
        graphics.setFill(color);
        graphics.fillRect(area.x(), area.y(), area.width(), area.height());
    }

    @Override
    public void fillPolygon(double[] xs, double[] ys, Color color) {
        graphics.setFill(color);
        graphics.fillPolygon(xs, ys, xs.length);
    }

    @Override
    public void strokePolygon(double[] xs, double[] ys, Color color, double lineWidth) {
        graphics.setStroke(color);
        graphics.setLineWidth(lineWidth);
        graphics.setLineJoin(StrokeLineJoin.MITER);
        graphics.strokePolygon(xs, ys, xs.length);
    }

    @Override
    public void setOpacity(double opacity) {
        graphics.setGlobalAlpha(opacity);
    }

    @Override
    public void multiply(LightMap light) {
        PixelRect area = light.imageArea();
        graphics.save();
        // JavaFX applies the opacity of the previous operation to the blend's whole result, so this one resets it.
        fill(new PixelRect(0, 0, 1, 1), Color.TRANSPARENT);
        graphics.setImageSmoothing(true);
        graphics.setGlobalBlendMode(BlendMode.MULTIPLY);
        graphics.drawImage(light.toImage(), area.x(), area.y(), area.width(), area.height());
        graphics.restore();
    }
}
