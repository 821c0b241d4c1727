package dev.ninegrid.fx.sprite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.fx.draw.Bitmap;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.Test;

class LayerCompositorTest {
    private static final int SKIN = 0xFFE0B090;
    private static final int STEP = 0xFFE0B091;
    private static final int STEEL = 0xFF8090A0;
    private static final Point2D RIGHT = new Point2D(1, 0);
    private static final List<String> ARMED = List.of("body", "sword");

    /** The sword's frame is wider than the body's, is mirrored for left, and has no walk. */
    private static final Map<String, List<Bitmap>> FRAMES = Map.of(
            "body stand", List.of(row(SKIN, SKIN)),
            "body walk", List.of(row(SKIN, SKIN), row(STEP, STEP)),
            "sword stand", List.of(row(0, 0, STEEL, STEEL)));

    private final LayerCompositor compositor = new LayerCompositor(
            (sprite, animation, facing) -> Optional.ofNullable(FRAMES.get(sprite + " " + animation))
                    .map(frames -> new AnimationClip(frames, 8, sprite.equals("sword") && facing.getX() < 0)),
            1_000);

    @Test
    void layersAreCentredAndDrawnInOrder() {
        assertEquals(List.of(0, SKIN, STEEL, STEEL), pixels(ARMED, "stand", RIGHT, 0));
        assertEquals(List.of(0, SKIN, SKIN, STEEL), pixels(List.of("sword", "body"), "stand", RIGHT, 0));
        assertEquals(List.of(STEEL, STEEL, SKIN, 0), pixels(ARMED, "stand", new Point2D(-1, 0), 0));
    }

    @Test
    void layerWithoutAnAnimationStaysOn() {
        assertEquals(List.of(0, STEP, STEEL, STEEL), pixels(ARMED, "walk", RIGHT, 1));
        assertTrue(compositor.clip(ARMED, "attack", RIGHT).isEmpty());
    }

    @Test
    void cacheKeepsWhatIsUsedAndDropsTheRest() {
        AnimationClip used = compositor.clip(ARMED, "stand", RIGHT).orElseThrow();
        AnimationClip unused = compositor.clip(ARMED, "walk", RIGHT).orElseThrow();

        for (int other = 0; other < 20; other++) {
            compositor.clip(List.of("body", "hat" + other), "stand", RIGHT);
            assertSame(used, compositor.clip(ARMED, "stand", RIGHT).orElseThrow());
        }

        assertNotSame(unused, compositor.clip(ARMED, "walk", RIGHT).orElseThrow());
    }

    private List<Integer> pixels(List<String> sprites, String animation, Point2D facing, int index) {
        Bitmap frame = compositor
                .clip(sprites, animation, facing)
                .orElseThrow()
                .frames()
                .get(index);
        return List.of(frame.pixelAt(0, 0), frame.pixelAt(1, 0), frame.pixelAt(2, 0), frame.pixelAt(3, 0));
    }

    private static Bitmap row(int... pixels) {
        var image = new BufferedImage(pixels.length, 1, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, pixels.length, 1, pixels, 0, pixels.length);
        return Bitmap.of(image);
    }
}
