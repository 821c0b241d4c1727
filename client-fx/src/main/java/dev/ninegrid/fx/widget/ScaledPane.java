package dev.ninegrid.fx.widget;

import java.util.function.DoubleSupplier;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.transform.Scale;

/** Centres its content at the interface size, but enlarges it no further than fits. Clicks beside it pass through. */
public class ScaledPane extends Region {
    private final StackPane frame = new StackPane();
    private final Scale scale = new Scale();
    private final DoubleSupplier wanted;

    /** @param wanted the factor that the player has chosen, which is read at each layout */
    public ScaledPane(DoubleSupplier wanted, Node... content) {
        this.wanted = wanted;
        setPickOnBounds(false);
        setMinSize(0, 0);
        frame.setPickOnBounds(false);
        frame.getTransforms().add(scale);
        getChildren().add(frame);
        setContent(content);
        pressedProperty().addListener((property, was, pressed) -> requestLayout());
    }

    protected final void setContent(Node... content) {
        frame.getChildren().setAll(content);
    }

    @Override
    protected void layoutChildren() {
        // The slider for the interface size must not move away from under the pointer while it is dragged.
        double chosen = isPressed() ? scale.getX() : wanted.getAsDouble();
        double width = Math.max(1, frame.prefWidth(-1));
        double room = Math.min(getWidth() / width, getHeight() / Math.max(1, frame.prefHeight(width)));
        double factor = UiScale.limit(UiScale.fit(chosen, getWidth(), getHeight()), room);
        scale.setX(factor);
        scale.setY(factor);
        frame.resize(getWidth() / factor, getHeight() / factor);
    }
}
