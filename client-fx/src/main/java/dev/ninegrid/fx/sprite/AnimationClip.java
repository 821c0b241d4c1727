package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.Bitmap;
import java.util.List;

/** The frames of one animation in one direction, ready to draw. */
public record AnimationClip(List<Bitmap> frames, int perSecond, boolean mirrored) {
    /** The frame at a time. The animation loops. */
    public Bitmap at(double seconds) {
        return frames.get(Math.floorMod((long) (seconds * perSecond), frames.size()));
    }

    /** The duration of one loop. */
    public double seconds() {
        return (double) frames.size() / perSecond;
    }

    public int width() {
        return frames.get(0).width();
    }

    public int height() {
        return frames.get(0).height();
    }

    /** Places a frame with the middle of its lower edge at a point. The size is in device pixels per sprite pixel. */
    public PlacedFrame place(double seconds, double x, double bottom, double size) {
        return PlacedFrame.standingAt(at(seconds), mirrored, x, bottom, size);
    }
}
