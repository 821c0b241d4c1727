package dev.ninegrid.fx.sprite;

import dev.ninegrid.fx.draw.Bitmap;
import dev.ninegrid.fx.draw.PixelRect;
import dev.ninegrid.fx.draw.Surface;
import java.net.URL;
import java.util.Objects;
import javafx.scene.image.Image;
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

    public static final int SHADOW_WIDTH = 12;

    private static final int WIDTH = 16;
    private static final int HEIGHT = 24;
    private static final int POSES = 4;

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
    private final Bitmap[][] frames;

    private final int looks;

    public CharacterSheet() {
        URL source = Objects.requireNonNull(CharacterSheet.class.getResource("characters.png"));
        var sheet = new Image(source.toExternalForm());
        looks = (int) sheet.getWidth() / (WIDTH * POSES);
        if (looks == 0 || sheet.getHeight() < ScreenDirection.values().length * HEIGHT) {
            throw new IllegalArgumentException(
                    source + " is no character sheet. Give a PNG with 64x96 pixels for each look.",
                    sheet.getException());
        }
        frames = new Bitmap[looks * POSES][ScreenDirection.values().length];
        for (int column = 0; column < frames.length; column++) {
            for (int row = 0; row < frames[column].length; row++) {
                frames[column][row] = Bitmap.of(sheet, new PixelRect(column * WIDTH, row * HEIGHT, WIDTH, HEIGHT));
            }
        }
    }

    /** Draws a character and its shadow. The arguments are those of {@link #place}. */
    public void draw(Surface surface, int look, ScreenDirection heading, long pose, double x, double y, double size) {
        drawShadow(surface, x, y, size, SHADOW_WIDTH);
        place(look, heading, pose, x, y, size).draw(surface);
    }

    /**
     * Places a character with the feet at a point.
     *
     * @param pose increases during a walk; 0 is standing
     * @param size device pixels per pixel of the sheet
     */
    public PlacedFrame place(int look, ScreenDirection heading, long pose, double x, double y, double size) {
        return PlacedFrame.standingAt(
                frameOf(look, heading, pose), false, x, y + (HEIGHT - STANDING_HEIGHT) * size, size);
    }

    Bitmap frameOf(int look, ScreenDirection heading, long pose) {
        return frames[Math.floorMod(look, looks) * POSES + Math.floorMod(pose, POSES)][heading.row];
    }

    /** The width is in pixels of a sheet. */
    public static void drawShadow(Surface surface, double x, double y, double size, int width) {
        int rim = Math.max(1, width / SHADOW_WIDTH);
        fillRow(surface, x, y, size, -2 * rim, -rim, width / 3);
        fillRow(surface, x, y, size, -rim, rim, width / 2);
        fillRow(surface, x, y, size, rim, 2 * rim, width / 3);
    }

    /** The device pixels within which {@link #drawShadow} draws. */
    public static PixelRect shadowArea(double x, double y, double size, int width) {
        double down = Math.rint(2 * Math.max(1, width / SHADOW_WIDTH) * size);
        double across = Math.rint(width / 2.0 * size);
        return PixelRect.enclosing(x - across, y - down, x + across, y + down);
    }

    private static void fillRow(Surface surface, double x, double y, double size, int from, int to, int half) {
        int top = (int) Math.rint(from * size);
        int reach = (int) Math.rint(half * size);
        surface.fill(
                new PixelRect((int) x - reach, (int) y + top, 2 * reach, (int) Math.rint(to * size) - top), SHADOW);
    }
}
