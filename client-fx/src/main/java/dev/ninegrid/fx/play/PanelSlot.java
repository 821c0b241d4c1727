package dev.ninegrid.fx.play;

import dev.ninegrid.fx.widget.UiControls;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a panel inside the space that the layout gives it, and scrolls the panel if it cannot shrink that far. A
 * ScrollPane would take the focus when clicked, and swallow the arrow keys.
 */
final class PanelSlot extends Region {
    private final Region panel;
    private final ScrollBar scrollBar = new ScrollBar();
    private final Rectangle clip = new Rectangle();
    private boolean hidden;

    PanelSlot(Region panel) {
        this.panel = panel;
        getStyleClass().add("panel-slot");
        setPickOnBounds(false);
        setClip(clip);
        visibleProperty().bind(panel.visibleProperty());
        visibleProperty().addListener((property, was, shown) -> requestLayout());
        scrollBar.setOrientation(Orientation.VERTICAL);
        scrollBar.setManaged(false);
        scrollBar.setVisible(false);
        scrollBar
                .valueProperty()
                .addListener((property, was, offset) -> panel.setLayoutY(-Math.rint(offset.doubleValue())));
        getChildren().addAll(panel, scrollBar);
        setOnScroll(wheel -> scrollBy(-wheel.getDeltaY()));
        sceneProperty().flatMap(Scene::focusOwnerProperty).addListener((property, was, owner) -> {
            reveal(owner);
            setHidden(hidden);
        });
    }

    /** A hidden panel stays in the Tab order, and shows while it has the focus, as the chat does when Enter is pressed. */
    void setHidden(boolean wanted) {
        hidden = wanted;
        boolean away = hidden && !UiControls.containsFocusOwner(panel);
        setOpacity(away ? 0 : 1);
        if (away != isAway()) {
            setMouseTransparent(away);
            requestLayout();
        }
    }

    boolean isAway() {
        return isMouseTransparent();
    }

    double naturalWidth() {
        return Math.ceil(panel.prefWidth(-1));
    }

    double heightAt(double width) {
        return Math.ceil(Math.max(panel.prefHeight(width), panel.minHeight(width)));
    }

    private void reveal(@Nullable Node focused) {
        if (focused != null && scrollBar.isVisible() && UiControls.containsFocusOwner(panel)) {
            Bounds bounds = sceneToLocal(focused.localToScene(focused.getLayoutBounds()));
            scrollBy(Math.min(bounds.getMinY(), Math.max(0, bounds.getMaxY() - getHeight())));
        }
    }

    private void scrollBy(double distance) {
        scrollBar.setValue(Math.max(0, Math.min(scrollBar.getMax(), scrollBar.getValue() + distance)));
    }

    /** A squeezed box would cut wrapped text down to one line. A style sheet cannot set this minimum. */
    private void keepWrappedLines() {
        for (Node node : panel.lookupAll("*")) {
            if (node instanceof Labeled text && text.isWrapText() && text.getMinHeight() == USE_COMPUTED_SIZE) {
                text.setMinHeight(USE_PREF_SIZE);
            }
        }
    }

    @Override
    protected void layoutChildren() {
        double width = getWidth();
        double height = getHeight();
        if (height < heightAt(width)) {
            keepWrappedLines();
        }
        double overflow = Math.max(0, Math.ceil(panel.minHeight(width)) - height);
        clip.setWidth(width);
        clip.setHeight(height);
        scrollBar.setVisible(overflow > 1);
        scrollBar.setMax(overflow);
        scrollBar.setVisibleAmount(overflow * height / Math.max(1, height + overflow));
        scrollBy(0);
        double barWidth = scrollBar.prefWidth(height);
        scrollBar.resizeRelocate(width - barWidth, 0, barWidth, height);
        panel.resizeRelocate(0, -Math.rint(scrollBar.getValue()), width, height + overflow);
    }
}
