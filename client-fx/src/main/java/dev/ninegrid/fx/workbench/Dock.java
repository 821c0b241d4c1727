package dev.ninegrid.fx.workbench;

import dev.ninegrid.fx.settings.Layout;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The workbench's frame: a chip for each tool, the panels under each other, and a grip for its width. */
final class Dock extends BorderPane {
    private final Map<Tool, ToggleButton> chips = new EnumMap<>(Tool.class);
    private final ScrollPane scroller = new ScrollPane();
    private final VBox stack = new VBox();

    /** What is done to it. */
    interface Owner {
        void toggle(Tool tool);

        void close();

        void resize(int width);
    }

    Dock(Map<Tool, Panel> panels, ObservableValue<String> outcome, Owner owner) {
        setId("workbench");
        var bar = new FlowPane();
        bar.getStyleClass().add("chips");
        panels.keySet().forEach(tool -> {
            ToggleButton chip = Widgets.toggle("tool-" + tool.storedName(), tool.chip(), () -> owner.toggle(tool));
            chip.setTooltip(new Tooltip(tool.title()
                    + tool.key().map(key -> " (" + key.getName() + ")").orElse("")));
            chips.put(tool, chip);
        });
        bar.getChildren().addAll(chips.values());
        Button close = Widgets.button("close-workbench", "\u00d7", owner::close);
        close.setTooltip(new Tooltip("Close the workbench (F12)"));
        close.setAccessibleText("Close the workbench");
        stack.getChildren().addAll(panels.values());
        scroller.setContent(stack);
        scroller.setFitToWidth(true);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        Label news = Widgets.note("outcome", "");
        news.setId("outcome");
        news.setMaxWidth(Double.MAX_VALUE);
        news.textProperty().bind(outcome);
        news.visibleProperty().bind(news.managedProperty());
        var top = new BorderPane(bar, null, close, null, null);
        top.getStyleClass().add("top");
        VBox.setVgrow(scroller, Priority.ALWAYS);
        setCenter(new VBox(top, scroller, news));
        setLeft(grip(owner));
    }

    private Node grip(Owner owner) {
        var grip = new Region();
        grip.setId("grip");
        grip.setOnMouseDragged(drag -> setPrefWidth(Math.max(
                Layout.LEAST_WIDTH,
                Math.min(
                        Math.min(Layout.GREATEST_WIDTH, getScene().getWidth() * 0.7),
                        getScene().getWidth() - drag.getSceneX()))));
        grip.setOnMouseReleased(release -> owner.resize((int) getPrefWidth()));
        return grip;
    }

    void light(Predicate<Tool> on) {
        chips.forEach((tool, chip) -> chip.setSelected(on.test(tool)));
    }

    /** Scrolls no further than it takes to show the panel, or its top. */
    void reveal(Panel panel) {
        applyCss();
        layout();
        double room = scroller.getViewportBounds().getHeight();
        double hidden = stack.getHeight() - room;
        if (hidden > 0) {
            double top = Math.min(
                    panel.getLayoutY(),
                    Math.max(scroller.getVvalue() * hidden, panel.getLayoutY() + panel.getHeight() - room));
            scroller.setVvalue(Math.min(1, top / hidden));
        }
    }
}
