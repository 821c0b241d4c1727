package dev.ninegrid.fx.start;

import dev.ninegrid.fx.draw.CanvasSurface;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.fx.platform.RenderPipeline;
import dev.ninegrid.fx.sprite.CharacterSheet;
import dev.ninegrid.fx.sprite.CharacterSheet.ScreenDirection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.util.Duration;

/** The background of Ninegrid's start screen: characters walk over a grid, and one highlights the nine cells that it sees. */
final class AnimatedBackdrop extends StackPane {
    private static final int CELL = 96;
    private static final int WALKERS = 26;
    private static final int TICKS_PER_SECOND = 25;
    private static final double STRIDE = 2.4;

    /** A character that walks around a rectangle, whose corner is given as a fraction of the window's size. */
    private record BackdropWalker(int look, double left, double top, int width, int height, int startOffset) {
        WalkerPose after(long ticks, double windowWidth, double windowHeight) {
            double x = left * windowWidth;
            double y = top * windowHeight;
            double along = (startOffset + ticks * STRIDE) % (2 * (width + height));
            if (along < width) {
                return new WalkerPose(look, x + along, y, ScreenDirection.RIGHT);
            }
            if (along < width + height) {
                return new WalkerPose(look, x + width, y + along - width, ScreenDirection.DOWN);
            }
            if (along < 2 * width + height) {
                return new WalkerPose(look, x + 2 * width + height - along, y + height, ScreenDirection.LEFT);
            }
            return new WalkerPose(look, x, y + 2 * (width + height) - along, ScreenDirection.UP);
        }
    }

    private record WalkerPose(int look, double x, double y, ScreenDirection heading) {
        boolean sees(WalkerPose other) {
            return Math.abs(cell(x) - cell(other.x)) <= 1 && Math.abs(cell(y) - cell(other.y)) <= 1;
        }
    }

    private final CharacterSheet characters;
    private final PixelCanvas canvas = new PixelCanvas();
    private final BackdropWalker observer = new BackdropWalker(0, 0.1, 0.2, 130, 420, 200);
    private final List<BackdropWalker> others;
    private long ticks;

    AnimatedBackdrop(CharacterSheet characters) {
        this.characters = characters;
        var random = new Random(9);
        others = IntStream.range(1, WALKERS)
                .mapToObj(look -> new BackdropWalker(
                        look,
                        (double) look / WALKERS * 1.1 - 0.2,
                        random.nextDouble(-0.1, 0.8),
                        random.nextInt(120, 420),
                        random.nextInt(100, 320),
                        random.nextInt(1_000)))
                .toList();
        getChildren().add(canvas);
        // With software rendering, the animation would take a whole core from the server that is starting.
        if (!RenderPipeline.IN_SOFTWARE) {
            animate();
        }
    }

    private void animate() {
        var clock = new Timeline(new KeyFrame(Duration.seconds(1.0 / TICKS_PER_SECOND), tick -> {
            ticks++;
            draw();
        }));
        clock.setCycleCount(Animation.INDEFINITE);
        sceneProperty().addListener((property, before, scene) -> {
            if (scene == null) {
                clock.stop();
            } else {
                clock.play();
            }
        });
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        draw();
    }

    private void draw() {
        if (getScene() == null || (getScene().getWindow() instanceof Stage stage && stage.isIconified())) {
            return;
        }
        double density = canvas.density();
        GraphicsContext graphics = canvas.clear();
        WalkerPose centre = observer.after(ticks, getWidth(), getHeight());
        double side = Math.rint(CELL * density);
        for (int row = 0; row * CELL < getHeight(); row++) {
            for (int column = 0; column * CELL < getWidth(); column++) {
                int distance = Math.max(Math.abs(column - cell(centre.x())), Math.abs(row - cell(centre.y())));
                graphics.setFill(
                        switch (distance) {
                            case 0 -> Palette.NIGHT.interpolate(Palette.GOLD, 0.3);
                            case 1 -> Palette.NIGHT.interpolate(Palette.SKY, 0.24);
                            default -> Palette.NIGHT.interpolate(Palette.SLATE, 0.32);
                        });
                graphics.fillRect(column * side + 1, row * side + 1, side - 2, side - 2);
            }
        }
        var steps = new ArrayList<>(List.of(centre));
        others.forEach(walker -> steps.add(walker.after(ticks, getWidth(), getHeight())));
        steps.sort(Comparator.comparingDouble(WalkerPose::y));
        for (WalkerPose step : steps) {
            graphics.setGlobalAlpha(centre.sees(step) ? 1 : 0.3);
            characters.draw(
                    new CanvasSurface(graphics),
                    step.look(),
                    step.heading(),
                    (ticks + step.look()) / 5,
                    Math.rint(step.x() * density),
                    Math.rint(step.y() * density),
                    Math.rint(3 * density));
        }
        graphics.setGlobalAlpha(1);
    }

    private static int cell(double coordinate) {
        return (int) Math.floor(coordinate / CELL);
    }
}
