package dev.ninegrid.fx.workbench.tour;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows one step of the tour. It lies under the map and not over it, so that it covers none of the cells. */
final class TourCard extends VBox {
    private static final PseudoClass SUGGESTED = PseudoClass.getPseudoClass("suggested");
    private static final int PARTS = 3;

    /** Below this width the text needs more lines. The height is fixed, so that a new step does not move the map. */
    private static final double NARROW_WIDTH = 640;

    private static final double HEIGHT = 112;
    private static final double NARROW_HEIGHT = 148;

    /**
     * The texts of one step.
     *
     * @param action the label of the main button
     * @param suggested whether the button is what the step asks for
     */
    record TourPage(int part, String title, String text, String action, boolean suggested) {}

    private final Label counter = new Label();
    private final Label title = new Label();
    private final Label text = new Label();
    private final Button action;
    private final Button end;

    TourCard(Runnable onAction, Runnable onEnd) {
        setId("tour");
        action = UiControls.button("tour-action", "", onAction);
        end = UiControls.button("tour-end", "", onEnd);
        counter.getStyleClass().add("muted");
        title.getStyleClass().add("heading");
        text.setId("tour-text");
        text.setWrapText(true);
        text.setMaxHeight(Double.MAX_VALUE);
        setVgrow(text, Priority.ALWAYS);
        var gap = new Region();
        HBox.setHgrow(gap, Priority.ALWAYS);
        getChildren().addAll(title, text, WorkbenchControls.row(counter, gap, end, action));
        prefHeightProperty()
                .bind(widthProperty().map(width -> width.doubleValue() < NARROW_WIDTH ? NARROW_HEIGHT : HEIGHT));
        setMinWidth(0);
        setPrefWidth(0);
    }

    void show(TourPage page, boolean last) {
        counter.setText(tr("Tour: %d of %d", page.part(), PARTS));
        title.setText(page.title());
        text.setText(page.text());
        action.setText(page.action());
        action.pseudoClassStateChanged(SUGGESTED, page.suggested());
        end.setText(tr("End the tour"));
        end.setVisible(!last);
    }
}
