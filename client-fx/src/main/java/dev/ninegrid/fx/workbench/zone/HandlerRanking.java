package dev.ninegrid.fx.workbench.zone;

import static dev.ninegrid.fx.language.UiText.later;
import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.glossary.Term;
import dev.ninegrid.fx.workbench.glossary.TermTooltip;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.HandlerTime;
import dev.ninegrid.text.UntrustedText;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The Server tool's table of the game's handlers, ranked by the time that they have taken. */
final class HandlerRanking extends VBox {
    static final Term TIMES = new Term(
            later("Handler times"),
            later("Calls, their total time and the slowest call, since the zone started, the game was reloaded or"
                    + " Reset was pressed. First calls are slow, since Java loads their code."));

    private static final int VISIBLE_ROWS = 5;
    private static final double ROW_HEIGHT = 34;
    private static final double HEADER_HEIGHT = 28;

    private final TableView<HandlerTime> table = new TableView<>();

    HandlerRanking(ToolContext context) {
        super(4);
        Label caption =
                TermTooltip.install(WorkbenchControls.caption(tr("Handlers by time (ms)")), Glossary.HANDLER, TIMES);
        caption.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(caption, Priority.ALWAYS);
        Button reset = WorkbenchControls.button(
                "reset-handlers",
                tr("Reset"),
                () -> context.order(Wire.DebugOrder.newBuilder().setResetHandlerTimes(true)));
        HBox.setHgrow(reset, Priority.NEVER);
        column(
                tr("Handler"),
                150,
                Comparator.comparing(HandlerTime::getDescription),
                time -> UntrustedText.clean(time.getDescription()) + "\n" + UntrustedText.clean(time.getSite()));
        column(
                tr("Calls"),
                55,
                Comparator.comparingLong(HandlerTime::getCalls).reversed(),
                time -> String.format(Locale.ROOT, "%,d", time.getCalls()));
        column(
                tr("Total"),
                62,
                Comparator.comparingLong(HandlerTime::getTotalMicros).reversed(),
                time -> millis(time.getTotalMicros()));
        column(
                tr("Worst"),
                66,
                Comparator.comparingLong(HandlerTime::getWorstMicros).reversed(),
                time -> millis(time.getWorstMicros()));
        table.setId("handlers");
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setFixedCellSize(ROW_HEIGHT);
        table.setPlaceholder(WorkbenchControls.note("muted", tr("No handler has been called yet.")));
        getChildren().addAll(WorkbenchControls.row(caption, reset), table);
    }

    private static String millis(long micros) {
        return String.format(Locale.ROOT, micros < 1_000_000 ? "%.2f" : "%,.0f", micros / 1e3);
    }

    private void column(String title, double width, Comparator<HandlerTime> order, Function<HandlerTime, String> text) {
        var column = new TableColumn<HandlerTime, HandlerTime>(title);
        column.setCellValueFactory(row -> new SimpleObjectProperty<>(row.getValue()));
        column.setCellFactory(same -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable HandlerTime time, boolean empty) {
                super.updateItem(time, empty);
                setText(time == null ? "" : text.apply(time));
            }
        });
        column.setComparator(order);
        column.setPrefWidth(width);
        column.setReorderable(false);
        if (!table.getColumns().isEmpty()) {
            column.getStyleClass().add("number");
        }
        table.getColumns().add(column);
    }

    void show(List<HandlerTime> times) {
        table.getItems().setAll(times);
        table.sort();
        table.setPrefHeight(HEADER_HEIGHT + ROW_HEIGHT * Math.max(1, Math.min(VISIBLE_ROWS, times.size())));
    }
}
