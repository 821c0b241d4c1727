package dev.ninegrid.fx.sprite;

import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;

/** The frames of one animation in one direction, ready to draw. */
public record AnimationClip(List<Image> frames, int perSecond, boolean mirrored) {
    /** The frame at a time. The animation loops. */
    public Image at(double seconds) {
        return frames.get(Math.floorMod((long) (seconds * perSecond), frames.size()));
    }

    /** The duration of one loop. */
    public double seconds() {
        return (double) frames.size() / perSecond;
    }

    public double width() {
        return frames.get(0).getWidth();
    }

    public double height() {
        return frames.get(0).getHeight();
    }

    /** Draws a frame with the middle of its lower edge at a point. The size is in device pixels per sprite pixel. */
    public void draw(GraphicsContext graphics, double seconds, double x, double bottom, double size) {
        double across = Math.rint(width() * size);
        double down = Math.rint(height() * size);
        double left = x - Math.rint(across / 2);
        graphics.drawImage(
                at(seconds),
                mirrored ? left + across : left,
                Math.rint(bottom) - down,
                mirrored ? -across : across,
                down);
    }
}
