package dev.ninegrid.fx.interaction;

import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.fx.sprite.GameAssets;
import dev.ninegrid.fx.widget.UiControls;
import dev.ninegrid.text.UntrustedText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/**
 * A dialog's options, one of which the arrow keys can highlight. An option is a row, or a tile if all that have a
 * picture also have a short text.
 */
final class DialogOptionList extends GridPane {
    private static final int NUMBERED_OPTIONS = 9;
    private static final PseudoClass HIGHLIGHTED = PseudoClass.getPseudoClass("highlighted");
    private static final int MAX_COLUMNS = 4;
    private static final int MAX_TILE_TEXT = 20;
    private static final int TILE_PICTURE_SIDE = 72;
    private static final int ROW_PICTURE_SIDE = 44;

    private final List<Button> buttons = new ArrayList<>();
    private final IntConsumer onChosen;
    private int highlighted = -1;
    private int numbered;

    /** @param onChosen is given the option's index */
    DialogOptionList(IntConsumer onChosen) {
        this.onChosen = onChosen;
        getStyleClass().add("options");
    }

    /** The highlight stays where it is. Beside a text field the options have no numbers, since digits are text. */
    void show(List<DialogPrompt.Answer> options, boolean withNumbers, GameAssets assets) {
        numbered = withNumbers ? NUMBERED_OPTIONS : 0;
        List<DialogPrompt.Answer> pictured =
                options.stream().filter(option -> !option.sprites().isEmpty()).toList();
        boolean usesTiles = pictured.size() > 1
                && pictured.stream().allMatch(option -> option.text().length() <= MAX_TILE_TEXT);
        int columns = usesTiles ? columnsFor(pictured.size()) : 1;
        var share = new ColumnConstraints();
        share.setPercentWidth(100.0 / columns);
        getColumnConstraints().setAll(Collections.nCopies(columns, share));
        getChildren().clear();
        buttons.clear();
        int cell = 0;
        for (DialogPrompt.Answer option : options) {
            boolean isTile = usesTiles && !option.sprites().isEmpty();
            int span = isTile ? 1 : columns;
            cell += isTile ? 0 : Math.floorMod(-cell, columns);
            Button button = button(buttons.size(), option, isTile, assets);
            buttons.add(button);
            add(button, cell % columns, cell / columns, span, 1);
            cell += span;
        }
        highlight(highlighted);
    }

    /** The fewest columns that need no further row, so that the last row is as full as can be. */
    private static int columnsFor(int tiles) {
        int rows = (tiles + MAX_COLUMNS - 1) / MAX_COLUMNS;
        return (tiles + rows - 1) / rows;
    }

    private Button button(int index, DialogPrompt.Answer option, boolean isTile, GameAssets assets) {
        Button button = UiControls.button(
                "option-" + (index + 1),
                UntrustedText.isolated(assets.translator().line(option.text())),
                () -> onChosen.accept(index));
        button.getStyleClass().add("option");
        var number = new Label(index < numbered ? String.valueOf(index + 1) : "");
        number.getStyleClass().add("number");
        number.setManaged(numbered > 0);
        if (isTile) {
            button.getStyleClass().add("tile");
            var graphic = new StackPane(picture(option, TILE_PICTURE_SIDE, assets), number);
            graphic.getStyleClass().add("tile-graphic");
            button.setGraphic(graphic);
        } else {
            var graphic = new HBox(number);
            graphic.getStyleClass().add("row-graphic");
            if (!option.sprites().isEmpty()) {
                graphic.getChildren().add(picture(option, ROW_PICTURE_SIDE, assets));
            }
            button.setGraphic(graphic);
        }
        // Tab and the arrows move the same highlight, so Enter never has two candidates.
        button.focusedProperty().addListener((property, was, focused) -> {
            if (focused) {
                highlight(index);
            }
        });
        return button;
    }

    private static Node picture(DialogPrompt.Answer option, int side, GameAssets assets) {
        var frame = new StackPane(
                new ImageView(assets.portrait(option.sprites(), side).orElse(null)));
        frame.setMinSize(side, side);
        return frame;
    }

    /** Negative if none is highlighted. */
    int highlighted() {
        return highlighted;
    }

    Optional<Button> highlightedButton() {
        return highlighted < 0 || highlighted >= buttons.size()
                ? Optional.empty()
                : Optional.of(buttons.get(highlighted));
    }

    void highlight(int index) {
        highlighted = index;
        for (int each = 0; each < buttons.size(); each++) {
            buttons.get(each).pseudoClassStateChanged(HIGHLIGHTED, each == index);
        }
    }

    /** Moves the highlight as an arrow key does. The first press highlights the first option. */
    void moveHighlight(KeyCode arrow) {
        int step = arrow == KeyCode.UP || arrow == KeyCode.LEFT ? -1 : 1;
        if (highlighted < 0) {
            highlight(0);
        } else if (arrow == KeyCode.LEFT || arrow == KeyCode.RIGHT) {
            highlight(Math.floorMod(highlighted + step, buttons.size()));
        } else {
            Button from = buttons.get(highlighted);
            int row = Math.floorMod(getRowIndex(from) + step, getRowCount());
            IntStream.range(0, buttons.size())
                    .boxed()
                    .filter(index -> getRowIndex(buttons.get(index)) == row)
                    .min(Comparator.comparingInt(
                            index -> Math.abs(getColumnIndex(buttons.get(index)) - getColumnIndex(from))))
                    .ifPresent(this::highlight);
        }
        if (UiControls.containsFocusOwner(this)) {
            highlightedButton().ifPresent(Node::requestFocus);
        }
    }
}
