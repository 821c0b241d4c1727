package dev.ninegrid.fx.view;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Distinguishes clicks, drags and holds, and turns the wheel and pinch gestures into zoom steps. */
final class PointerGestures {
    /** A pointer that moves less than this, in layout units, between press and release has clicked. */
    private static final double CLICK_SLOP = 7;

    /** A wheel's notch scrolls 40 units; a touchpad sends many small amounts. */
    private static final double SCROLL_PER_STEP = 32;

    private static final double PINCH_PER_STEP = 1.25;

    /** The primary button starts steering once it has been down this long without a drag. */
    private static final long HOLD_NANOS = Duration.ofMillis(200).toNanos();

    /** A press that ends within this time, and where it began, was only a slow click. */
    private static final long SLOW_CLICK_NANOS = Duration.ofMillis(450).toNanos();

    private final Camera camera;
    private final LongSupplier clock;
    private @Nullable Long pressedAtNanos;
    private Point2D pressedAt = Point2D.ZERO;
    private boolean holding;
    private boolean dropped;
    private Point2D previous = Point2D.ZERO;
    private boolean dragging;
    private Optional<Point2D> hovering = Optional.empty();
    private double scrolled;
    private double pinched = 1;

    PointerGestures(Camera camera, LongSupplier clock) {
        this.clock = clock;
        this.camera = camera;
    }

    /** The pointer's position while a held button steers. */
    Optional<Point2D> held() {
        holding = pressedAtNanos != null && !dragging && clock.getAsLong() - pressedAtNanos >= HOLD_NANOS;
        return holding ? Optional.of(previous) : Optional.empty();
    }

    /** Where the pointer is, while it is over the surface. */
    Optional<Point2D> hovering() {
        return hovering;
    }

    boolean isBusy() {
        return holding || dragging;
    }

    /** Ends a hold whose release may never be delivered. If it is delivered, it does not count as a click. */
    void cancel() {
        dropped = true;
        pressedAtNanos = null;
    }

    void install(Region surface, Consumer<MouseEvent> onClick, Runnable onHoldEnded) {
        surface.setOnMouseMoved(move -> hovering = Optional.of(pointOf(move)));
        surface.setOnMouseExited(exit -> hovering = Optional.empty());
        surface.setOnMousePressed(press -> {
            surface.requestFocus();
            if (!holding) {
                pressedAt = pointOf(press);
                previous = pressedAt;
                dragging = false;
                dropped = false;
                pressedAtNanos = press.getButton() == MouseButton.PRIMARY ? clock.getAsLong() : null;
            }
        });
        surface.setOnMouseDragged(drag -> {
            Point2D moved = pointOf(drag).subtract(previous);
            dragging |= !holding && !dropped && moved.magnitude() > CLICK_SLOP;
            if (dragging) {
                double density = surface.getScene().getWindow().getRenderScaleX();
                camera.drag(moved.getX() * density, moved.getY() * density);
                surface.setCursor(Cursor.CLOSED_HAND);
            }
            if (dragging || holding) {
                previous = pointOf(drag);
            }
        });
        surface.setOnMouseReleased(release -> {
            if (holding && release.isPrimaryButtonDown()) {
                return;
            }
            surface.setCursor(null);
            hovering = Optional.of(pointOf(release));
            boolean slowClick = pressedAtNanos != null
                    && clock.getAsLong() - pressedAtNanos < SLOW_CLICK_NANOS
                    && pointOf(release).distance(pressedAt) <= CLICK_SLOP;
            if (holding && !slowClick) {
                onHoldEnded.run();
            } else if (!dragging && !dropped && release.getButton() != MouseButton.MIDDLE) {
                onClick.accept(release);
            }
            holding = false;
            dragging = false;
            pressedAtNanos = null;
        });
        surface.setOnScroll(scroll -> {
            scrolled += scroll.isInertia() ? 0 : scroll.getDeltaY();
            if (Math.abs(scrolled) >= SCROLL_PER_STEP) {
                step(scrolled > 0);
            }
        });
        surface.setOnZoom(pinch -> {
            pinched *= pinch.getZoomFactor();
            if (pinched >= PINCH_PER_STEP || pinched <= 1 / PINCH_PER_STEP) {
                step(pinched > 1);
            }
        });
    }

    private void step(boolean closer) {
        scrolled = 0;
        pinched = 1;
        if (closer) {
            camera.zoomIn();
        } else {
            camera.zoomOut();
        }
    }

    private static Point2D pointOf(MouseEvent event) {
        return new Point2D(event.getX(), event.getY());
    }
}
