package dev.ninegrid.fx.interaction;

import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One column of an {@link ExchangePanel}: a heading over a list of items. It never takes the focus. */
final class ItemList extends VBox {
    private static final int ROW_HEIGHT = 32;
    private static final int ICON_SIDE = 24;
    private static final int MIN_ROWS = 2;
    private static final int BORDER = 4;

    private final Label heading = new Label();
    private final Label placeholder = new Label();
    private final ListView<Row> list = new ListView<>();
    private final ObjIntConsumer<String> onClick;
    private ItemLabels labels = ItemLabels.NONE;
    private final StringProperty selected = new SimpleStringProperty("");

    /** How a row is set off. Each is a pseudo-class in the style sheet. */
    enum Emphasis {
        PLAIN,
        UNAVAILABLE,
        OFFERED,
        CHANGED;

        PseudoClass pseudoClass() {
            return PseudoClass.getPseudoClass(name().toLowerCase(Locale.ROOT));
        }
    }

    /**
     * @param note small text beside the figure
     * @param figure a count or a price
     */
    record Row(String item, String note, String figure, Emphasis emphasis) {}

    /** @param onClick is given the item and the number of clicks */
    ItemList(String id, ObjIntConsumer<String> onClick) {
        this.onClick = onClick;
        setId(id);
        getStyleClass().add("item-list");
        heading.getStyleClass().add("column-heading");
        placeholder.getStyleClass().addAll("muted", "small-print");
        placeholder.setWrapText(true);
        list.setPlaceholder(placeholder);
        list.setFocusTraversable(false);
        list.setFixedCellSize(ROW_HEIGHT);
        list.setMinHeight(MIN_ROWS * ROW_HEIGHT + BORDER);
        list.setCellFactory(view -> new RowCell());
        setVgrow(list, Priority.ALWAYS);
        // Both columns are equally wide, whatever is in them.
        setMinWidth(0);
        setPrefWidth(0);
        HBox.setHgrow(this, Priority.ALWAYS);
        managedProperty().bind(visibleProperty());
        getChildren().addAll(heading, list);
    }

    void show(ItemLabels current, String title, String whenEmpty, List<Row> rows) {
        heading.setText(title);
        placeholder.setText(whenEmpty);
        if (!rows.equals(list.getItems()) || !current.equals(labels)) {
            labels = current;
            list.getItems().setAll(rows);
        }
    }

    void setVisibleRows(int rows) {
        list.setPrefHeight(rows * ROW_HEIGHT + BORDER);
    }

    List<String> items() {
        return list.getItems().stream().map(Row::item).toList();
    }

    /** Empty for none. */
    void select(String item) {
        selected.set(item);
    }

    /** Scrolls so that the row and its neighbours are in view. */
    void reveal(int index) {
        int visibleRows = (int) (list.getHeight() / ROW_HEIGHT);
        list.scrollTo(Math.max(0, index - visibleRows / 2));
    }

    private final class RowCell extends ListCell<Row> {
        // The labels are kept, since one that is made during a layout pass can stay blank until it is styled.
        private final Label name = new Label();
        private final Label figure = new Label();
        private final Label note = new Label();
        private final HBox content;

        RowCell() {
            note.getStyleClass().add("note");
            HBox.setHgrow(note, Priority.ALWAYS);
            figure.getStyleClass().add("figure");
            figure.setMinWidth(USE_PREF_SIZE);
            var figures = new HBox(figure, note);
            figures.getStyleClass().add("figures");
            // The name has a line of its own, since similar names that are cut short could not be told apart.
            var texts = new VBox(name, figures);
            texts.getStyleClass().add("texts");
            texts.setMinWidth(0);
            HBox.setHgrow(texts, Priority.ALWAYS);
            content = new HBox(new Region(), texts);
            content.getStyleClass().add("content");
            content.setMouseTransparent(true);
            selected.addListener((property, before, now) -> showSelection());
            // A list would otherwise scroll sideways to fit a long name.
            setPrefWidth(0);
            setOnMouseClicked(click -> {
                if (!isEmpty() && click.getButton() == MouseButton.PRIMARY) {
                    onClick.accept(getItem().item(), click.getClickCount());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Row row, boolean empty) {
            super.updateItem(row, empty);
            setId(row == null ? null : ItemList.this.getId() + "-" + row.item());
            showSelection();
            for (Emphasis emphasis : Emphasis.values()) {
                pseudoClassStateChanged(emphasis.pseudoClass(), row != null && row.emphasis() == emphasis);
            }
            setGraphic(row == null ? null : contentOf(row));
        }

        private void showSelection() {
            Row row = getItem();
            pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("chosen"),
                    row != null && row.item().equals(selected.get()));
        }

        private Node contentOf(Row row) {
            content.getChildren().set(0, labels.iconOf(row.item(), ICON_SIDE));
            name.setText(labels.nameOf(row.item()));
            figure.setText(row.figure());
            note.setText(row.note());
            note.setMaxWidth(row.figure().isEmpty() ? USE_PREF_SIZE : Double.MAX_VALUE);
            return content;
        }
    }
}
