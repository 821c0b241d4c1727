package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.settings.WorkbenchLayout;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import java.util.function.IntConsumer;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * Holds one panel in the dock, above a grip that changes its height. Extra height goes to the panel's charts and lists,
 * and a panel with too little scrolls.
 */
final class PanelFrame extends VBox {
    private static final int HEIGHT_STEP = 20;

    private final ToolPanel panel;
    private final ScrollPane scroller = new ScrollPane();
    private final IntConsumer onResized;
    private int height = WorkbenchLayout.NATURAL_HEIGHT;

    /** The panel's height less the pointer's y, when the drag began. */
    private double dragOffset;

    PanelFrame(String gripId, ToolPanel panel, IntConsumer onResized) {
        this.panel = panel;
        this.onResized = onResized;
        visibleProperty().bind(panel.visibleProperty());
        managedProperty().bind(panel.visibleProperty());
        panel.setMinHeight(USE_PREF_SIZE);
        scroller.setFitToWidth(true);
        scroller.setFitToHeight(true);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroller.setMinHeight(USE_PREF_SIZE);
        scroller.setFocusTraversable(true);
        scroller.setAccessibleText(panel.title());
        scroller.getStyleClass().add("panel-scroller");
        getChildren().addAll(panel, grip(gripId));
    }

    private Region grip(String id) {
        var grip = new StackPane(new Region());
        grip.setId(id);
        grip.getStyleClass().add("height-grip");
        grip.setAccessibleText(tr("The height of %s. Up and Down change it, and Home resets it.", panel.title()));
        Tooltip.install(grip, new Tooltip(tr("Drag to change the height. Double-click to reset it.")));
        grip.setFocusTraversable(true);
        grip.setOnMousePressed(press -> dragOffset = shownHeight() - press.getSceneY());
        grip.setOnMouseDragged(drag -> setPanelHeight(clamp(dragOffset + drag.getSceneY())));
        grip.setOnMouseReleased(release -> onResized.accept(
                release.getClickCount() == 2 && release.isStillSincePress() ? WorkbenchLayout.NATURAL_HEIGHT : height));
        grip.setOnKeyPressed(this::press);
        return grip;
    }

    private void press(KeyEvent key) {
        switch (key.getCode()) {
            case UP -> onResized.accept(clamp(shownHeight() - HEIGHT_STEP));
            case DOWN -> onResized.accept(clamp(shownHeight() + HEIGHT_STEP));
            case HOME -> onResized.accept(WorkbenchLayout.NATURAL_HEIGHT);
            default -> {
                return;
            }
        }
        key.consume();
    }

    private double shownHeight() {
        return height == WorkbenchLayout.NATURAL_HEIGHT ? panel.getHeight() : height;
    }

    private static int clamp(double height) {
        return WorkbenchLayout.clampHeight((int) height);
    }

    /** A panel of natural height is outside the scroll pane, whose preferred height would ignore wrapped text. */
    void setPanelHeight(int next) {
        boolean natural = next == WorkbenchLayout.NATURAL_HEIGHT;
        if (natural != (height == WorkbenchLayout.NATURAL_HEIGHT)) {
            scroller.setContent(null);
            getChildren().set(0, natural ? panel : scroller);
            if (!natural) {
                scroller.setContent(panel);
            }
        }
        height = next;
        scroller.setPrefHeight(next);
    }
}
