package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.dialog.DialogBox;
import dev.ninegrid.fx.settings.WorkbenchLayout;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The workbench's container: a toggle for each tool, the stacked panels, and a grip that changes its width. */
final class WorkbenchDock extends BorderPane {
    private static final int WIDTH_STEP = 20;

    private final Map<WorkbenchTool, ToggleButton> toggles = new EnumMap<>(WorkbenchTool.class);
    private final ScrollPane scroller = new ScrollPane();
    private final VBox stack = new VBox();
    private final Label hint = DialogBox.text("tool", tr("Choose a tool above. Several can be open at once."));

    /** What the dock's controls do. */
    interface DockActions {
        void toggle(WorkbenchTool tool);

        void close();

        void resize(int width);
    }

    WorkbenchDock(Map<WorkbenchTool, ToolPanel> panels, ObservableValue<String> outcome, DockActions actions) {
        setId("workbench");
        WorkbenchControls.style(this);
        var bar = new FlowPane();
        bar.getStyleClass().add("chips");
        panels.forEach((tool, panel) -> {
            ToggleButton toggleButton = WorkbenchControls.toggle(
                    "tool-" + tool.storedName(), panel.shortTitle(), () -> actions.toggle(tool));
            toggleButton.setTooltip(new Tooltip(panel.title()
                    + tool.key().map(key -> " (" + key.getName() + ")").orElse("")));
            toggles.put(tool, toggleButton);
        });
        bar.getChildren().addAll(toggles.values());
        Button close = WorkbenchControls.button("close-workbench", "×", actions::close);
        close.setTooltip(new Tooltip(tr("Close the workbench (F12)")));
        close.setAccessibleText(tr("Close the workbench"));
        stack.getChildren().addAll(panels.values());
        stack.getChildren().add(hint);
        scroller.setContent(stack);
        scroller.setId("panels");
        scroller.setAccessibleText(tr("The open tools"));
        // Some panels have no control that the keyboard could scroll to.
        scroller.setFocusTraversable(true);
        sceneProperty().flatMap(Scene::focusOwnerProperty).addListener((property, was, focused) -> {
            if (focused != null && !stack.isPressed() && UiControls.containsFocusOwner(stack)) {
                reveal(focused);
            }
        });
        scroller.setFitToWidth(true);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        Label outcomeLabel = WorkbenchControls.note("outcome", "");
        outcomeLabel.setId("outcome");
        outcomeLabel.setMaxWidth(Double.MAX_VALUE);
        outcomeLabel.textProperty().bind(outcome);
        outcomeLabel.visibleProperty().bind(outcomeLabel.managedProperty());
        var top = new BorderPane(bar, null, close, null, null);
        top.getStyleClass().add("top");
        VBox.setVgrow(scroller, Priority.ALWAYS);
        setCenter(new VBox(top, scroller, outcomeLabel));
        setLeft(grip(actions));
    }

    private Node grip(DockActions actions) {
        var grip = new Region();
        grip.setId("grip");
        grip.setAccessibleText(tr("The workbench's width. Left and Right change it."));
        grip.setFocusTraversable(true);
        grip.setOnMouseDragged(drag -> setPrefWidth(clampWidth(getScene().getWidth() - drag.getSceneX())));
        grip.setOnMouseReleased(release -> actions.resize((int) getPrefWidth()));
        grip.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT) {
                actions.resize(clampWidth(getPrefWidth() + (key.getCode() == KeyCode.LEFT ? WIDTH_STEP : -WIDTH_STEP)));
                key.consume();
            }
        });
        return grip;
    }

    private int clampWidth(double width) {
        double most = Math.min(WorkbenchLayout.MAX_WIDTH, getScene().getWidth() * 0.7);
        return (int) Math.max(WorkbenchLayout.MIN_WIDTH, Math.min(most, width));
    }

    void markEnabled(Predicate<WorkbenchTool> on) {
        toggles.forEach((tool, toggleButton) -> toggleButton.setSelected(on.test(tool)));
        WorkbenchControls.show(hint, toggles.keySet().stream().noneMatch(on));
    }

    /** Scrolls as little as possible to show a node, or its top if it does not fit. */
    void reveal(Node part) {
        applyCss();
        layout();
        double room = scroller.getViewportBounds().getHeight();
        double hidden = stack.getHeight() - room;
        if (hidden > 0) {
            Bounds place = stack.sceneToLocal(part.localToScene(part.getLayoutBounds()));
            double top = Math.min(place.getMinY(), Math.max(scroller.getVvalue() * hidden, place.getMaxY() - room));
            scroller.setVvalue(Math.min(1, top / hidden));
        }
    }
}
