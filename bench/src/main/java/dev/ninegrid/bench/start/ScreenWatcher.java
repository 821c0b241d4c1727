package dev.ninegrid.bench.start;

import java.awt.AWTException;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.event.InputEvent;
import java.awt.image.BufferedImage;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Watches the screen and clicks, knowing the game only by its pixels. */
public final class ScreenWatcher {
    private static final int PLAY_RGB = 0xFF_FFD166;
    private static final int LEAST_PLAY_WIDTH = 150;
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final int PATCH = 240;
    private static final int FARTHEST_SHIFT = 48;
    private static final int SAMPLE_STEP = 7;

    private final Robot robot;
    private final Rectangle screen;

    ScreenWatcher() throws AWTException {
        // GTK's implementation copies the whole screen for each pixel that is read.
        System.setProperty("awt.robot.gtk", "false");
        robot = new Robot();
        screen = new Rectangle(Toolkit.getDefaultToolkit().getScreenSize());
    }

    /** Waits for the Play button, and prints where it is. */
    public static void main(String[] arguments) throws AWTException {
        Point play = new ScreenWatcher().findPlay();
        System.out.println(play.x + " " + play.y);
    }

    /** A point near the button's upper left corner, clear of its text. */
    Point findPlay() {
        return await("a Play button", 300, () -> {
            BufferedImage shot = robot.createScreenCapture(screen);
            for (int y = 0; y < screen.height; y++) {
                int run = 0;
                for (int x = 0; x < screen.width; x++) {
                    run = shot.getRGB(x, y) == PLAY_RGB ? run + 1 : 0;
                    if (run == LEAST_PLAY_WIDTH
                            && shot.getRGB(x - run / 2, Math.min(y + 8, screen.height - 1)) == PLAY_RGB) {
                        return Optional.of(new Point(x - run / 2, y + 8));
                    }
                }
            }
            return Optional.empty();
        });
    }

    void awaitPlayAt(Point play) {
        await(
                "a Play button",
                10,
                () -> Optional.of(play)
                        .filter(point -> robot.getPixelColor(point.x, point.y).getRGB() == PLAY_RGB));
    }

    void click(Point point) {
        robot.mouseMove(point.x, point.y);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
    }

    /** Keeps clicking beside the middle until the scenery slides, as it does once the camera follows a walk. */
    void walk() {
        var ground = new Point(screen.width / 2 + 300, screen.height / 2);
        var patch = new Rectangle(screen.width / 2 + 40, screen.height / 2 - 300, PATCH, PATCH);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        BufferedImage before = robot.createScreenCapture(patch);
        for (int look = 1; System.nanoTime() < deadline; look++) {
            pause(25);
            if (look % 3 == 0) {
                click(ground);
            }
            BufferedImage now = robot.createScreenCapture(patch);
            if (agreement(before, now, 0, 0) < 0.85) {
                if (isScenery(before) && isScenery(now) && hasSlid(before, now)) {
                    return;
                }
                before = now;
            }
        }
        throw new IllegalStateException("The player never walked.");
    }

    /** Whether the patch shows the map. A menu's plain colours would match themselves at any shift. */
    private static boolean isScenery(BufferedImage patch) {
        return agreement(patch, patch, 5, 3) < 0.85;
    }

    private static boolean hasSlid(BufferedImage before, BufferedImage now) {
        for (int dy = -FARTHEST_SHIFT; dy <= FARTHEST_SHIFT; dy++) {
            for (int dx = -FARTHEST_SHIFT; dx <= FARTHEST_SHIFT; dx++) {
                if (agreement(before, now, dx, dy) > 0.9) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The share of sampled pixels that are the same after a shift; 0 as soon as a fifth differ. */
    private static double agreement(BufferedImage before, BufferedImage now, int dx, int dy) {
        int side = (PATCH - 2 * FARTHEST_SHIFT) / SAMPLE_STEP;
        int differing = 0;
        for (int sample = 0; sample < side * side; sample++) {
            int x = FARTHEST_SHIFT + sample % side * SAMPLE_STEP;
            int y = FARTHEST_SHIFT + sample / side * SAMPLE_STEP;
            if (before.getRGB(x, y) != now.getRGB(x + dx, y + dy) && ++differing > side * side / 5) {
                return 0;
            }
        }
        return 1 - (double) differing / (side * side);
    }

    /** Moves the pointer aside, since hovering changes a button's colour. */
    void takePointerAway() {
        robot.mouseMove(0, 0);
    }

    void pause(int millis) {
        robot.delay(millis);
    }

    private <T> T await(String what, int everyMillis, Supplier<Optional<T>> look) {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); System.nanoTime() < deadline; pause(everyMillis)) {
            Optional<T> seen = look.get();
            if (seen.isPresent()) {
                return seen.get();
            }
        }
        throw new IllegalStateException("The screen never showed " + what + ".");
    }
}
