package dev.ninegrid.fx.draw;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.fx.sprite.PlacedFrame;
import java.util.ArrayList;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OcclusionMaskTest {
    private static final int WIDTH = 300;
    private static final int HEIGHT = 120;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void drawingOnlyTheVisiblePartsGivesTheSamePicture(int scale) {
        var random = new Random(scale);
        var frames = new ArrayList<PlacedFrame>();
        for (int i = 0; i < 3_000 / (scale * scale); i++) {
            var bitmap = new Bitmap(12, 14);
            for (int at = 0; at < bitmap.pixels.length; at++) {
                bitmap.pixels[at] =
                        at % 12 < 2 ? 0 : random.nextInt(60) == 0 ? 0x80402010 : random.nextInt() | 0xFF000000;
            }
            var area = new PixelRect(random.nextInt(-20, WIDTH), random.nextInt(-20, HEIGHT), 12 * scale, 14 * scale);
            frames.add(new PlacedFrame(bitmap, area, random.nextBoolean()));
        }
        var mask = new OcclusionMask(WIDTH, HEIGHT, scale);
        var visible = new PixelRect[frames.size()];
        for (int i = frames.size() - 1; i >= 0; i--) {
            visible[i] = mask.addBehind(
                    frames.get(i).bitmap(), frames.get(i).area(), frames.get(i).mirrored());
        }

        var whole = new Bitmap(WIDTH, HEIGHT);
        var culled = new Bitmap(WIDTH, HEIGHT);
        int skipped = 0;
        for (int i = 0; i < frames.size(); i++) {
            frames.get(i).draw(new RasterSurface(whole));
            frames.get(i).draw(new RasterSurface(culled), visible[i]);
            skipped += visible[i].isEmpty() ? 1 : 0;
        }

        assertArrayEquals(whole.pixels, culled.pixels);
        assertTrue(skipped > 0);
    }
}
