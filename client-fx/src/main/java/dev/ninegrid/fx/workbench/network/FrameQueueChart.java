package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.client.status.FrameQueueStatus.CATCH_UP_THRESHOLD;
import static dev.ninegrid.client.status.FrameQueueStatus.SKIP_THRESHOLD;
import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.FrameQueueStatus.Delivery;
import dev.ninegrid.client.status.FrameQueueStatus.QueuedFrame;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.world.FrameRate;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.TextAlignment;

/** Draws the frame queue as a row of slots, and its depth over the last ten seconds. */
final class FrameQueueChart extends StackPane {
    /** Underlines a frame that was recovered from a later datagram. */
    private static final Color RECOVERED = Palette.VIOLET;

    private static final int MARK_HEIGHT = 3;
    private static final int COLUMNS = 13;
    private static final int SLOT_WIDTH = 26;
    private static final int SLOT_HEIGHT = 29;
    private static final int CAPTION = 17;
    private static final int WIDTH = COLUMNS * SLOT_WIDTH - 2;
    private static final int QUEUE_TOP = 2 * CAPTION + SLOT_HEIGHT;
    private static final int GRAPH_TOP = QUEUE_TOP + 2 * SLOT_HEIGHT + CAPTION;
    private static final int GRAPH_HEIGHT = 58;
    private static final int GRAPH_SAMPLES = 10 * FrameRate.PER_SECOND;
    private static final int MIN_GRAPH_DEPTH = 8;

    private final PixelCanvas canvas = new PixelCanvas();
    private final Font small = Font.font(10);
    private final Font bold = Font.font(null, FontWeight.BOLD, 11);

    FrameQueueChart() {
        canvas.setPrefSize(WIDTH, GRAPH_TOP + GRAPH_HEIGHT);
        canvas.setMinSize(WIDTH, GRAPH_TOP + GRAPH_HEIGHT);
        getChildren().add(canvas);
    }

    void draw(FrameQueueStatus status) {
        GraphicsContext graphics = canvas.clear();
        graphics.scale(canvas.density(), canvas.density());
        graphics.setTextBaseline(VPos.CENTER);

        caption(graphics, tr("Just played"), tr("frame number, and its commands"), CAPTION);
        List<QueuedFrame> played = status.played();
        played = played.subList(Math.max(0, played.size() - COLUMNS), played.size());
        for (int i = 0; i < played.size(); i++) {
            drawFrame(graphics, played.get(i), i * SLOT_WIDTH, CAPTION, Palette.SLATE, Palette.TEXT);
        }

        caption(
                graphics,
                tr("Queued: %d", status.queued().size()),
                tr("speeds up past %d, skips past %d", CATCH_UP_THRESHOLD, SKIP_THRESHOLD),
                QUEUE_TOP);
        for (int i = 0; i < SKIP_THRESHOLD; i++) {
            int x = i % COLUMNS * SLOT_WIDTH;
            int y = QUEUE_TOP + i / COLUMNS * SLOT_HEIGHT;
            if (i < status.queued().size()) {
                drawFrame(graphics, status.queued().get(i), x, y, colorOf(i + 1), Palette.NIGHT);
            } else {
                graphics.setFill(Palette.faded(colorOf(i + 1), 0.14));
                graphics.fillRect(x, y, SLOT_WIDTH - 2, SLOT_HEIGHT - 2);
            }
        }
        drawGraph(graphics, status.depthHistory());
    }

    private void drawFrame(GraphicsContext graphics, QueuedFrame frame, int x, int y, Color fill, Color ink) {
        double middle = x + (SLOT_WIDTH - 2) / 2.0;
        graphics.setFill(fill);
        graphics.fillRect(x, y, SLOT_WIDTH - 2, SLOT_HEIGHT - 2);
        if (frame.delivery() == Delivery.RECOVERED) {
            graphics.setFill(RECOVERED);
            graphics.fillRect(x, y + SLOT_HEIGHT - 2 - MARK_HEIGHT, SLOT_WIDTH - 2, MARK_HEIGHT);
        }
        graphics.setTextAlign(TextAlignment.CENTER);
        graphics.setFill(Palette.faded(ink, 0.75));
        graphics.setFont(small);
        graphics.fillText(Long.toString(1000 + frame.number() % 1000).substring(1), middle, y + 7);
        graphics.setFill(Palette.faded(ink, frame.commands() == 0 ? 0.4 : 1));
        graphics.setFont(bold);
        graphics.fillText(Integer.toString(frame.commands()), middle, y + 19, SLOT_WIDTH - 3);
    }

    private void drawGraph(GraphicsContext graphics, List<Integer> depths) {
        int peak = depths.stream().reduce(0, Math::max);
        caption(graphics, tr("Depth, last 10 s"), tr("peak %d", peak), GRAPH_TOP);
        graphics.setFill(Palette.faded(Palette.SLATE, 0.45));
        graphics.fillRect(0, GRAPH_TOP, WIDTH, GRAPH_HEIGHT);
        double perFrame = (GRAPH_HEIGHT - 2.0) / Math.max(MIN_GRAPH_DEPTH, peak);
        double bottom = GRAPH_TOP + GRAPH_HEIGHT;
        double density = canvas.density();
        for (int age = 0; age < Math.min(GRAPH_SAMPLES, depths.size()); age++) {
            int depth = depths.get(depths.size() - 1 - age);
            // Bars meet on whole device pixels, or a fractional screen scale would show gaps between them.
            double right = Math.rint(WIDTH * density * (GRAPH_SAMPLES - age) / GRAPH_SAMPLES) / density;
            double left = Math.rint(WIDTH * density * (GRAPH_SAMPLES - age - 1) / GRAPH_SAMPLES) / density;
            double height = Math.ceil(depth * perFrame);
            graphics.setFill(colorOf(depth));
            graphics.fillRect(left, bottom - height, right - left, height);
        }
        graphics.setFill(Palette.faded(Palette.ORANGE, 0.8));
        for (int x = 0; x < WIDTH; x += 8) {
            graphics.fillRect(x, bottom - Math.ceil(CATCH_UP_THRESHOLD * perFrame), 4, 1);
        }
    }

    private void caption(GraphicsContext graphics, String left, String right, int above) {
        graphics.setFont(bold);
        graphics.setFill(Palette.TEXT);
        graphics.setTextAlign(TextAlignment.LEFT);
        graphics.fillText(left, 0, above - 8);
        graphics.setFont(small);
        graphics.setFill(Palette.MUTED);
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.fillText(right, WIDTH, above - 8);
    }

    private static Color colorOf(int depth) {
        if (depth > SKIP_THRESHOLD) {
            return Palette.RED;
        }
        return depth > CATCH_UP_THRESHOLD ? Palette.ORANGE : Palette.SKY;
    }
}
