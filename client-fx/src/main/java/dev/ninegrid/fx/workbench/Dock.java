package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.fx.cards.Card;
import dev.ninegrid.fx.draw.Panes;
import dev.ninegrid.fx.settings.Layout;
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

/** The workbench's frame: a chip for each tool, the panels under each other, and a grip for its width. */
final class Dock extends BorderPane {
    private static final int WIDTH_STEP = 20;

    private final Map<Tool, ToggleButton> chips = new EnumMap<>(Tool.class);
    private final ScrollPane scroller = new ScrollPane();
    private final VBox stack = new VBox();
    private final Label hint = Card.text("tool", tr("Choose a tool above. Several can be open at once."));

    /** What is done to it. */
    interface Owner {
        void toggle(Tool tool);

        void close();

        void resize(int width);
    }

    Dock(Map<Tool, Panel> panels, ObservableValue<String> outcome, Owner owner) {
        setId("workbench");
        Widgets.style(this);
        var bar = new FlowPane();
        bar.getStyleClass().add("chips");
        panels.forEach((tool, panel) -> {
            ToggleButton chip = Widgets.toggle("tool-" + tool.storedName(), panel.chip, () -> owner.toggle(tool));
            chip.setTooltip(new Tooltip(panel.title
                    + tool.key().map(key -> " (" + key.getName() + ")").orElse("")));
            chips.put(tool, chip);
        });
        bar.getChildren().addAll(chips.values());
        Button close = Widgets.button("close-workbench", "×", owner::close);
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
            if (focused != null && !stack.isPressed() && Panes.holdsKeyboard(stack)) {
                reveal(focused);
            }
        });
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
        grip.setAccessibleText(tr("The workbench's width. Left and Right change it."));
        grip.setFocusTraversable(true);
        grip.setOnMouseDragged(drag -> setPrefWidth(fitting(getScene().getWidth() - drag.getSceneX())));
        grip.setOnMouseReleased(release -> owner.resize((int) getPrefWidth()));
        grip.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT) {
                owner.resize(fitting(getPrefWidth() + (key.getCode() == KeyCode.LEFT ? WIDTH_STEP : -WIDTH_STEP)));
                key.consume();
            }
        });
        return grip;
    }

    private int fitting(double width) {
        double most = Math.min(Layout.GREATEST_WIDTH, getScene().getWidth() * 0.7);
        return (int) Math.max(Layout.LEAST_WIDTH, Math.min(most, width));
    }

    void light(Predicate<Tool> on) {
        chips.forEach((tool, chip) -> chip.setSelected(on.test(tool)));
        Widgets.show(hint, chips.keySet().stream().noneMatch(on));
    }

    /** Scrolls no further than it takes to show a panel or a part of one, or its top. */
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
