package dev.ninegrid.fx.draw;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.awt.image.BufferedImage;
import java.util.Random;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

class RasterSurfaceTest {
    private static final int SIDE = 24;

    @Test
    void anyPartAtAnyScaleAndPlaceMatchesAPixelByPixelCopy() {
        var random = new Random(1);
        for (int round = 0; round < 2_000; round++) {
            var source = new Bitmap(9, 9);
            for (int i = 0; i < source.pixels.length; i++) {
                source.pixels[i] = random.nextInt(3) == 0 ? 0 : random.nextInt() | 0xFF000000;
            }
            var part =
                    new PixelRect(random.nextInt(2), random.nextInt(2), 1 << random.nextInt(4), 1 << random.nextInt(4));
            var target = new PixelRect(
                    random.nextInt(-30, 30), random.nextInt(-30, 30), random.nextInt(50), random.nextInt(50));
            boolean mirrored = random.nextBoolean();
            var output = new Bitmap(SIDE, SIDE);

            new RasterSurface(output).draw(source, part, target, mirrored);

            assertArrayEquals(reference(source, part, target, mirrored), output.pixels, part + " to " + target);
        }
    }

    /** Each output pixel takes the source pixel under its centre. */
    private static int[] reference(Bitmap source, PixelRect part, PixelRect target, boolean mirrored) {
        int[] expected = new int[SIDE * SIDE];
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                if (target.contains(x, y)) {
                    int column = (int) Math.ceil((x - target.x() + 0.5) * part.width() / target.width()) - 1;
                    int row = (int) Math.ceil((y - target.y() + 0.5) * part.height() / target.height()) - 1;
                    expected[y * SIDE + x] =
                            source.pixelAt(mirrored ? part.right() - 1 - column : part.x() + column, part.y() + row);
                }
            }
        }
        return expected;
    }

    @Test
    void translucentPixelsAndOpacityBlend() {
        var picture = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
        picture.setRGB(0, 0, 0x80FF0000);
        var output = new Bitmap(2, 1);
        var surface = new RasterSurface(output);
        surface.fill(output.bounds(), Color.BLUE);

        surface.draw(Bitmap.of(picture), new PixelRect(0, 0, 1, 1));
        surface.setOpacity(0.5);
        surface.draw(Bitmap.of(picture), new PixelRect(1, 0, 1, 1));

        assertArrayEquals(new int[] {0xFF80007F, 0xFF4000BF}, output.pixels);
    }

    @Test
    void lightsLiftTheTintAndNeverDarkenIt() {
        var output = new Bitmap(301, 203);
        var surface = new RasterSurface(output);
        surface.fill(output.bounds(), Color.WHITE);
        var light = new LightMap();
        light.reset(301, 203, 1, 0x2020FF);
        for (int i = 0; i < 1_000; i++) {
            light.add(0, 0, 100, 100);
        }
        light.add(-5_000, 9_000, 10, 10);

        surface.multiply(light);

        assertEquals(0xFFFFF2FF, output.pixelAt(20, 20));
        assertEquals(0xFF2020FF, output.pixelAt(300, 202));
    }
}
