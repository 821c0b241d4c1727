package dev.ninegrid.fx.sprite;

import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;

/**
 * The sprite sheet of the built-in characters. Each look is four columns (stand, step, stand, other step) by four rows,
 * and the looks are side by side.
 */
public final class CharacterSheet {
    /** The tile size that the characters were drawn for. */
    public static final int TILE = 16;

    /** From the feet to the top of a frame. */
    public static final int STANDING_HEIGHT = 22;

    private static final int WIDTH = 16;
    private static final int HEIGHT = 24;
    private static final int POSES = 4;
    private static final int SHADOW_WIDTH = 12;

    private static final int SHADOW_ARGB = 0x4D_0A0E1E;
    private static final Color SHADOW = Color.rgb(10, 14, 30, 0.3);

    /** A facing on the screen, in the order of the sheet's rows. */
    public enum ScreenDirection {
        DOWN(0),
        LEFT(1),
        RIGHT(2),
        UP(3);

        private final int row;

        ScreenDirection(int row) {
            this.row = row;
        }

        int row() {
            return row;
        }

        /** Diagonals count as sideways, so that a walk along one does not flicker between two rows. */
        public static ScreenDirection along(double dx, double dy) {
            if (Math.abs(dx) * 1.15 >= Math.abs(dy)) {
                return dx < 0 ? LEFT : RIGHT;
            }
            return dy < 0 ? UP : DOWN;
        }
    }

    /** A separate image for each column and row. Scaled directly from the sheet, a frame can bleed into the next. */
    private final Image[][] frames;

    private final int looks;

    /** A cache of the enlarged frames with their shadows, by scale. */
    private final Map<Integer, Map<Image, ScaledSprite>> scaledFrames = new HashMap<>();

    public CharacterSheet(URL source) {
        var sheet = new Image(source.toExternalForm());
        looks = (int) sheet.getWidth() / (WIDTH * POSES);
        if (looks == 0 || sheet.getHeight() < ScreenDirection.values().length * HEIGHT) {
            throw new IllegalArgumentException(
                    source + " is no character sheet. Give a PNG with 64x96 pixels for each look.",
                    sheet.getException());
        }
        frames = new Image[looks * POSES][ScreenDirection.values().length];
        for (int column = 0; column < frames.length; column++) {
            for (int row = 0; row < frames[column].length; row++) {
                frames[column][row] =
                        new WritableImage(sheet.getPixelReader(), column * WIDTH, row * HEIGHT, WIDTH, HEIGHT);
            }
        }
    }

    /**
     * Draws a character and its shadow, with the feet at a point.
     *
     * @param pose increases during a walk; 0 is standing
     * @param size device pixels per pixel of the sheet
     */
    public void draw(
            GraphicsContext graphics, int look, ScreenDirection heading, long pose, double x, double y, double size) {
        drawShadow(graphics, x, y, size, SHADOW_WIDTH);
        graphics.drawImage(
                frameOf(look, heading, pose),
                leftOf(x, size),
                topOf(y, size),
                Math.rint(WIDTH * size),
                Math.rint(HEIGHT * size));
    }

    /**
     * What {@link #draw} would draw, as a pre-scaled sprite. Empty if the scale is not an integer, or is so large that
     * few characters fit on the screen.
     */
    public Optional<ScaledSprite> scaledSprite(
            int look, ScreenDirection heading, long pose, double x, double y, double size) {
        return size == Math.rint(size) && WIDTH * size <= ScaledSprite.MAX_WIDTH
                ? Optional.of(
                        scale(frameOf(look, heading, pose), (int) size).at((int) leftOf(x, size), (int) topOf(y, size)))
                : Optional.empty();
    }

    private Image frameOf(int look, ScreenDirection heading, long pose) {
        return frames[Math.floorMod(look, looks) * POSES + Math.floorMod(pose, POSES)][heading.row];
    }

    private static double leftOf(double x, double size) {
        return x - Math.rint(WIDTH * size / 2);
    }

    private static double topOf(double y, double size) {
        return y - Math.rint(STANDING_HEIGHT * size);
    }

    private ScaledSprite scale(Image frame, int size) {
        return scaledFrames
                .computeIfAbsent(size, first -> new HashMap<>())
                .computeIfAbsent(frame, first -> ScaledSprite.of(withShadow(frame), WIDTH, size));
    }

    private static int[] withShadow(Image frame) {
        int[] argb = new int[WIDTH * HEIGHT];
        frame.getPixelReader().getPixels(0, 0, WIDTH, HEIGHT, PixelFormat.getIntArgbInstance(), argb, 0, WIDTH);
        for (int row = -2; row < 2; row++) {
            int half = SHADOW_WIDTH / (row == -1 || row == 0 ? 2 : 3);
            int middle = (STANDING_HEIGHT + row) * WIDTH + WIDTH / 2;
            for (int pixel = middle - half; pixel < middle + half; pixel++) {
                argb[pixel] = argb[pixel] >>> 24 == 0 ? SHADOW_ARGB : argb[pixel];
            }
        }
        return argb;
    }

    /** The width is in pixels of a sheet. */
    public static void drawShadow(GraphicsContext graphics, double x, double y, double size, int width) {
        int rim = Math.max(1, width / SHADOW_WIDTH);
        graphics.setFill(SHADOW);
        fillRow(graphics, x, y, size, -2 * rim, -rim, width / 3);
        fillRow(graphics, x, y, size, -rim, rim, width / 2);
        fillRow(graphics, x, y, size, rim, 2 * rim, width / 3);
    }

    private static void fillRow(GraphicsContext graphics, double x, double y, double size, int from, int to, int half) {
        double top = Math.rint(from * size);
        graphics.fillRect(x - Math.rint(half * size), y + top, 2 * Math.rint(half * size), Math.rint(to * size) - top);
    }
}
