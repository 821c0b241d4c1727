package dev.ninegrid.fx.sprite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.fx.draw.PixelRect;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class OcclusionMaskTest {
    private static final int WIDTH = 150;
    private static final int HEIGHT = 40;
    private static final int[] INKS = {0, 0x80_000000, 0xFF_000000, 0xFF_000000};

    @Test
    void aStampBehindASolidOneShowsOnlyWhatSticksOut() {
        var mask = new OcclusionMask(WIDTH, HEIGHT);
        ScaledSprite block = ScaledSprite.of(new int[] {-1, -1, -1, -1}, 2, 10);

        assertEquals(new PixelRect(0, 0, 20, 20), mask.addBehind(block.at(55, 10)));
        assertEquals(new PixelRect(0, 0, 20, 6), mask.addBehind(block.at(55, 4)));
        assertEquals(new PixelRect(17, 0, 3, 20), mask.addBehind(block.at(58, 5)));
        assertTrue(mask.addBehind(block.at(56, 5)).isEmpty());
    }

    @Test
    void noDotThatCanBeSeenIsLeftOut() {
        var random = new SplittableRandom(1);
        var mask = new OcclusionMask(WIDTH, HEIGHT);
        boolean[][] hidden = new boolean[HEIGHT][WIDTH];
        for (int round = 0; round < 200; round++) {
            int[] argb =
                    random.ints(16 * 3, 0, INKS.length).map(ink -> INKS[ink]).toArray();
            int size = random.nextInt(1, 5);
            int left = random.nextInt(-80, WIDTH + 20);
            int top = random.nextInt(-15, HEIGHT + 5);

            PixelRect seen = mask.addBehind(ScaledSprite.of(argb, 16, size).at(left, top));

            for (int y = Math.max(0, top); y < Math.min(HEIGHT, top + 3 * size); y++) {
                for (int x = Math.max(0, left); x < Math.min(WIDTH, left + 16 * size); x++) {
                    int alpha = argb[(y - top) / size * 16 + (x - left) / size] >>> 24;
                    assertTrue(
                            alpha == 0 || hidden[y][x] || seen.contains(x - left, y - top),
                            x + ", " + y + " in round " + round);
                    hidden[y][x] |= alpha == 0xFF;
                }
            }
        }
    }
}
