package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.dialog.DialogBox;
import dev.ninegrid.fx.settings.WorkbenchLayout;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.util.Map;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The workbench's container: a toggle for each tool, the stacked panels, and a grip that changes its width. */
final class WorkbenchDock extends BorderPane {
    private static final int WIDTH_STEP = 20;

    private final ToolChooser chooser;
    private final VBox headerButtons = new VBox();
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
        chooser = new ToolChooser(panels, actions::toggle);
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
        headerButtons.getStyleClass().add("header-buttons");
        headerButtons.getChildren().add(close);
        var top = new BorderPane(chooser, null, headerButtons, null, null);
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

    /** Adds a button beside the tools' toggles, under the one that closes the dock. */
    void addHeaderButton(Node button) {
        headerButtons.getChildren().add(button);
    }

    void markEnabled(Set<WorkbenchTool> enabled) {
        chooser.markEnabled(enabled::contains);
        WorkbenchControls.show(hint, enabled.isEmpty());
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
