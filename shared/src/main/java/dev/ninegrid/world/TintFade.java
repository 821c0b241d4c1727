package dev.ninegrid.world;

import dev.ninegrid.Internal;

/**
 * The colour by which a zone's picture is multiplied, as it changes from one value to another. Colours are 0xRRGGBB.
 *
 * @param frames how long the change takes; 0 for a constant colour
 */
@Internal
public record TintFade(int from, int to, long startFrame, int frames) {
    public static final int WHITE = 0xFFFFFF;
    public static final TintFade NONE = constant(WHITE);

    public static TintFade constant(int color) {
        return new TintFade(color, color, 0, 0);
    }

    public int colorAt(long frame) {
        long elapsed = Math.max(0, frame - startFrame);
        if (elapsed >= frames) {
            return to;
        }
        int color = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int first = from >> shift & 0xFF;
            color |= (int) (first + ((to >> shift & 0xFF) - first) * elapsed / frames) << shift;
        }
        return color;
    }
}
