package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.client.status.FrameQueueStatus.CATCH_UP_THRESHOLD;
import static dev.ninegrid.client.status.FrameQueueStatus.SKIP_THRESHOLD;
import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.client.status.FrameQueueStatus.Delivery;
import dev.ninegrid.client.status.FrameQueueStatus.QueuedFrame;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.TextAlignment;

/** Draws the frame queue as rows of slots, under the frames that were just played. */
final class FrameQueueChart extends StackPane {
    /** Underlines a frame that was recovered from a later datagram. */
    static final Color RECOVERED = Palette.VIOLET;

    private static final int MARK_HEIGHT = 3;
    private static final int COLUMNS = 13;
    private static final int SLOT_WIDTH = 26;
    private static final int SLOT_HEIGHT = 29;
    private static final int DIGIT_WIDTH = 7;
    private static final int CAPTION = 17;
    private static final int WIDTH = COLUMNS * SLOT_WIDTH - 2;
    private static final int QUEUE_TOP = 2 * CAPTION + SLOT_HEIGHT;
    private static final int HEIGHT = QUEUE_TOP + 2 * SLOT_HEIGHT;

    private final PixelCanvas canvas = new PixelCanvas();
    private final Font small = Font.font(10);
    private final Font bold = Font.font(null, FontWeight.BOLD, 11);

    FrameQueueChart() {
        setId("frame-slots");
        canvas.setPrefSize(WIDTH, HEIGHT);
        canvas.setMinSize(WIDTH, HEIGHT);
        getChildren().add(canvas);
    }

    void draw(FrameQueueStatus status) {
        GraphicsContext graphics = canvas.clear();
        graphics.scale(canvas.density(), canvas.density());
        graphics.setTextBaseline(VPos.CENTER);

        caption(graphics, tr("Just played"), tr("frame number, and its commands"), CAPTION);
        List<QueuedFrame> played = status.played();
        drawPlayed(graphics, played);

        caption(
                graphics,
                tr("Queued: %d", status.queued().size()),
                tr("speeds up past %d, skips past %d", CATCH_UP_THRESHOLD, SKIP_THRESHOLD),
                QUEUE_TOP);
        for (int i = 0; i < SKIP_THRESHOLD; i++) {
            int x = i % COLUMNS * SLOT_WIDTH;
            int y = QUEUE_TOP + i / COLUMNS * SLOT_HEIGHT;
            if (i < status.queued().size()) {
                // There is no room for 25 whole numbers, so these count on from the frame in the header.
                var slot = new Rectangle2D(x, y, SLOT_WIDTH - 2, SLOT_HEIGHT - 2);
                drawFrame(graphics, status.queued().get(i), "+" + (i + 1), slot, colorOf(i + 1), Palette.NIGHT);
            } else {
                graphics.setFill(Palette.faded(colorOf(i + 1), 0.14));
                graphics.fillRect(x, y, SLOT_WIDTH - 2, SLOT_HEIGHT - 2);
            }
        }
    }

    /** Shows as many frames as fit with their whole numbers. */
    private void drawPlayed(GraphicsContext graphics, List<QueuedFrame> played) {
        int digits = played.isEmpty()
                ? 1
                : Long.toString(played.get(played.size() - 1).number()).length();
        int columns = Math.min(COLUMNS, (WIDTH + 2) / (DIGIT_WIDTH * digits + 4));
        int first = Math.max(0, played.size() - columns);
        for (int i = 0; first + i < played.size(); i++) {
            int left = (WIDTH + 2) * i / columns;
            int right = (WIDTH + 2) * (i + 1) / columns - 2;
            QueuedFrame frame = played.get(first + i);
            var slot = new Rectangle2D(left, CAPTION, right - left, SLOT_HEIGHT - 2);
            drawFrame(graphics, frame, Long.toString(frame.number()), slot, Palette.SLATE, Palette.TEXT);
        }
    }

    private void drawFrame(
            GraphicsContext graphics, QueuedFrame frame, String number, Rectangle2D slot, Color fill, Color ink) {
        double x = slot.getMinX();
        double y = slot.getMinY();
        double middle = x + slot.getWidth() / 2;
        graphics.setFill(fill);
        graphics.fillRect(x, y, slot.getWidth(), slot.getHeight());
        if (frame.delivery() == Delivery.RECOVERED) {
            graphics.setFill(RECOVERED);
            graphics.fillRect(x, slot.getMaxY() - MARK_HEIGHT, slot.getWidth(), MARK_HEIGHT);
        }
        graphics.setTextAlign(TextAlignment.CENTER);
        graphics.setFill(Palette.faded(ink, 0.75));
        graphics.setFont(small);
        graphics.fillText(number, middle, y + 7);
        graphics.setFill(Palette.faded(ink, frame.commands() == 0 ? 0.4 : 1));
        graphics.setFont(bold);
        graphics.fillText(Integer.toString(frame.commands()), middle, y + 19, slot.getWidth() - 1);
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

    static Color colorOf(int depth) {
        if (depth > SKIP_THRESHOLD) {
            return Palette.RED;
        }
        return depth > CATCH_UP_THRESHOLD ? Palette.ORANGE : Palette.SKY;
    }
}
