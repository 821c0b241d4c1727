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
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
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
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The workbench's container: a toggle for each tool, the stacked panels, and grips that resize them. */
final class WorkbenchDock extends BorderPane {
    private static final int WIDTH_STEP = 20;

    private final DockActions actions;
    private final Map<WorkbenchTool, PanelFrame> frames = new EnumMap<>(WorkbenchTool.class);
    private final ToolChooser chooser;
    private final VBox headerButtons = new VBox();
    private final Region grip = new Region();
    private final ScrollPane scroller = new ScrollPane();
    private final VBox stack = new VBox();
    private final Label hint = DialogBox.text("tool", "");

    /** What the dock's controls do. */
    interface DockActions {
        void toggle(WorkbenchTool tool);

        void close();

        void resize(int width);

        void resize(WorkbenchTool tool, int height);
    }

    WorkbenchDock(ObservableValue<String> outcome, DockActions actions) {
        setId("workbench");
        WorkbenchControls.style(this);
        this.actions = actions;
        chooser = new ToolChooser(actions::toggle);
        scroller.setContent(stack);
        scroller.setId("panels");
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
        headerButtons.setMinWidth(USE_PREF_SIZE);
        HBox.setHgrow(chooser, Priority.ALWAYS);
        var top = new HBox(chooser, headerButtons);
        top.setMinHeight(USE_PREF_SIZE);
        top.getStyleClass().add("top");
        VBox.setVgrow(scroller, Priority.ALWAYS);
        setCenter(new VBox(top, scroller, outcomeLabel));
        setUpGrip();
        setLeft(grip);
    }

    /** Replaces the panels and the header's buttons, and puts the dock's own text in the current language. */
    void setPanels(Map<WorkbenchTool, ToolPanel> panels) {
        chooser.offer(panels);
        frames.clear();
        panels.forEach((tool, panel) -> frames.put(
                tool, new PanelFrame("grip-" + tool.storedName(), panel, height -> actions.resize(tool, height))));
        stack.getChildren().setAll(frames.values());
        stack.getChildren().add(hint);
        Button close = WorkbenchControls.button("close-workbench", "×", actions::close);
        close.setTooltip(new Tooltip(tr("Close the workbench (F12)")));
        close.setAccessibleText(tr("Close the workbench"));
        headerButtons.getChildren().setAll(close);
        hint.setText(tr("Choose a tool above. Several can be open at once."));
        scroller.setAccessibleText(tr("The open tools"));
        grip.setAccessibleText(tr("The workbench's width. Left and Right change it."));
    }

    private void setUpGrip() {
        grip.setId("grip");
        grip.setFocusTraversable(true);
        grip.setOnMouseDragged(drag -> setPrefWidth(clampWidth(getScene().getWidth() - drag.getSceneX())));
        grip.setOnMouseReleased(release -> actions.resize((int) getPrefWidth()));
        grip.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT) {
                actions.resize(clampWidth(getPrefWidth() + (key.getCode() == KeyCode.LEFT ? WIDTH_STEP : -WIDTH_STEP)));
                key.consume();
            }
        });
    }

    private int clampWidth(double width) {
        double most = Math.min(WorkbenchLayout.MAX_WIDTH, getScene().getWidth() * 0.7);
        return (int) Math.max(WorkbenchLayout.MIN_WIDTH, Math.min(most, width));
    }

    /** Adds a button beside the tools' toggles, under the one that closes the dock. */
    void addHeaderButton(Node button) {
        headerButtons.getChildren().add(button);
    }

    void arrange(WorkbenchLayout layout, Set<WorkbenchTool> enabled) {
        setPrefWidth(layout.width());
        frames.forEach((tool, frame) -> frame.setPanelHeight(layout.heightOf(tool.storedName())));
        chooser.markEnabled(enabled::contains);
        WorkbenchControls.show(hint, enabled.isEmpty());
    }

    void reveal(WorkbenchTool tool) {
        reveal(Objects.requireNonNull(frames.get(tool)));
    }

    /** Scrolls as little as possible to show a node, or its top if it does not fit. */
    void reveal(Node part) {
        applyCss();
        layout();
        Stream.iterate(part.getParent(), Objects::nonNull, Node::getParent)
                .filter(ScrollPane.class::isInstance)
                .forEach(pane -> scrollTo((ScrollPane) pane, part));
    }

    private static void scrollTo(ScrollPane pane, Node part) {
        Node content = pane.getContent();
        double room = pane.getViewportBounds().getHeight();
        double hidden = content.getLayoutBounds().getHeight() - room;
        if (hidden > 0) {
            Bounds place = content.sceneToLocal(part.localToScene(part.getLayoutBounds()));
            double top = Math.min(place.getMinY(), Math.max(pane.getVvalue() * hidden, place.getMaxY() - room));
            pane.setVvalue(Math.max(0, Math.min(1, top / hidden)));
            pane.layout();
        }
    }
}
