package dev.ninegrid.fx.workbench.zone;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.diagnostics.FramePhase;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.workbench.chart.ColumnChart;
import dev.ninegrid.fx.workbench.chart.TimeAxis;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.LegendEntries;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.FrameRate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** Where the server's time goes in each frame, and how each client keeps up. */
public final class ServerTimingPanel extends ToolPanel {
    private static final List<FramePhase> PHASES = List.of(FramePhase.values());
    private static final List<Color> COLORS = List.of(
            Palette.GOLD, Palette.VIOLET, Palette.GREEN, Palette.SKY, Palette.ORANGE, Palette.TEXT, Palette.MUTED);
    private static final long BUDGET_MICROS = Journal.micros(FrameRate.PERIOD.toNanos());
    private static final int FRAMES_SHOWN = 100;
    private static final int VISIBLE_CLIENTS = 6;
    private static final double ROW_HEIGHT = 20;

    private final ToolContext context;
    private final ColumnChart frames = new ColumnChart(
            "chart-frame-time",
            tr("Frame time"),
            "ms",
            1,
            IntStream.range(0, PHASES.size())
                    .mapToObj(
                            index -> new ColumnChart.Series(tr(PHASES.get(index).title()), COLORS.get(index)))
                    .toList());
    private final ColumnChart inbox = new ColumnChart("chart-inbox", tr("Inbox depth"), tr("messages"), 4, Palette.SKY);
    private final ProgressBar budget = new ProgressBar(0);
    private final Label budgetSummary = new Label();
    private final List<Label> phaseTimes = new ArrayList<>();
    private final TableView<Wire.ZoneReport.Client> clients = new TableView<>();
    private final Label note = WorkbenchControls.note("problem", "");
    private final VBox body = new VBox(6);
    private final HandlerRanking handlers;
    private boolean filling;

    public ServerTimingPanel(ToolContext context) {
        super("server", WorkbenchTool.SERVER);
        this.context = context;
        var phases = new GridPane();
        phases.getStyleClass().add("figures");
        for (int index = 0; index < PHASES.size(); index++) {
            var figure = new Label();
            figure.getStyleClass().add("phase");
            phaseTimes.add(figure);
            phases.addRow(index % 4, LegendEntries.square(tr(PHASES.get(index).title()), COLORS.get(index)), figure);
        }
        phases.add(WorkbenchControls.caption(tr("mean · worst, in ms")), 2, 3, 2, 1);
        frames.setThreshold(BUDGET_MICROS / 1e3, Palette.RED);
        setVgrow(body, Priority.ALWAYS);
        setVgrow(clients, Priority.ALWAYS);
        budget.setMaxWidth(Double.MAX_VALUE);
        budgetSummary.setId("budget");
        explain(budgetSummary, Glossary.BUDGET);
        explain(frames.titleLabel(), Glossary.FRAME);
        explain(phases, Glossary.PHASE);
        explain(inbox.titleLabel(), Glossary.INBOX);
        explain(clients, Glossary.DEPTH, Glossary.ROUND_TRIP, Glossary.BACKLOG);
        column(tr("Client"), 120, client -> UntrustedText.clean(client.getName()));
        column(tr("Queue"), 50, ifConnected(client -> Integer.toString(client.getQueued())));
        column(tr("Round trip"), 75, ifConnected(client -> client.getRoundTripMs() + " ms"));
        column(tr("Backlog"), 70, ifConnected(client -> String.format(Locale.ROOT, "%,d B", client.getBacklog())));
        clients.setId("clients");
        clients.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        clients.setFixedCellSize(ROW_HEIGHT);
        clients.getSelectionModel().selectedItemProperty().addListener((property, was, now) -> {
            if (!filling && now != null) {
                context.pick(now.getUnit());
            }
        });
        WorkbenchControls.show(clients, context.replay().isEmpty());
        handlers = new HandlerRanking(context);
        listTerms(Glossary.HANDLER, HandlerRanking.TIMES);
        WorkbenchControls.show(handlers, context.replay().isEmpty());
        body.getChildren().addAll(budgetSummary, budget, frames, phases, handlers, inbox, clients);
        getChildren().addAll(note, body);
    }

    private static Function<Wire.ZoneReport.Client, String> ifConnected(Function<Wire.ZoneReport.Client, String> text) {
        return client -> client.getConnected() ? text.apply(client) : "–";
    }

    private void column(String title, double width, Function<Wire.ZoneReport.Client, String> text) {
        var column = new TableColumn<Wire.ZoneReport.Client, String>(title);
        column.setCellValueFactory(row -> new SimpleStringProperty(text.apply(row.getValue())));
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setReorderable(false);
        clients.getColumns().add(column);
    }

    @Override
    protected void refresh(RenderState state) {
        var timings = new ArrayList<>(
                Journal.backward(Journal.inLastZone(context.debugger().journal()))
                        .filter(Entry::hasTiming)
                        .limit(FRAMES_SHOWN)
                        .map(Entry::getTiming)
                        .toList());
        Collections.reverse(timings);
        note.setText(
                context.replay().isPresent() && timings.isEmpty()
                        ? tr(
                                "No timings were recorded before this place. A recording has them if its maker had the debug role.")
                        : context.refusal());
        WorkbenchControls.show(body, !timings.isEmpty() && note.getText().isEmpty());
        if (body.isVisible()) {
            show(timings);
            context.report().ifPresent(report -> {
                showClients(report);
                handlers.show(report.getHandlersList());
            });
        }
    }

    private void show(List<Timing> timings) {
        headerNote().setText(tr("frame %d", timings.get(timings.size() - 1).getFrame()));
        LongSummaryStatistics whole = timings.stream()
                .mapToLong(timing ->
                        PHASES.stream().mapToLong(phase -> phase.micros(timing)).sum())
                .summaryStatistics();
        budgetSummary.setText(tr(
                "%.2f ms of the %s budget; the worst took %s",
                whole.getAverage() / 1e3, DebugText.millis(BUDGET_MICROS), DebugText.millis(whole.getMax())));
        budgetSummary.setTextFill(whole.getMax() > BUDGET_MICROS ? Palette.RED : Palette.TEXT);
        budget.setProgress(whole.getAverage() / BUDGET_MICROS);
        var axis = new TimeAxis(FRAMES_SHOWN, FRAMES_SHOWN / 2, age -> frameLabel(timings, age));
        frames.show(
                "",
                axis,
                timings.stream()
                        .map(timing -> PHASES.stream()
                                .mapToDouble(phase -> phase.micros(timing) / 1e3)
                                .toArray())
                        .toList());
        for (int index = 0; index < PHASES.size(); index++) {
            LongSummaryStatistics part =
                    timings.stream().mapToLong(PHASES.get(index)::micros).summaryStatistics();
            phaseTimes
                    .get(index)
                    .setText(String.format(Locale.ROOT, "%.2f · %.1f", part.getAverage() / 1e3, part.getMax() / 1e3));
        }
        inbox.show(
                tr(
                        "%.1f messages a frame",
                        timings.stream().mapToInt(Timing::getMessages).average().orElse(0)),
                axis,
                timings.stream().map(timing -> new double[] {timing.getInbox()}).toList());
    }

    /** Timings have gaps where no tool asked for them, so only columns without one are counted back. */
    private static String frameLabel(List<Timing> timings, int age) {
        int index = timings.size() - 1 - age;
        long frame = index >= 0 ? timings.get(index).getFrame() : timings.get(0).getFrame() + index;
        return frame < 0 ? "" : tr("frame %d", frame);
    }

    /** Lists lagging clients first. Short queues count as equal, because they would only shuffle the rows. */
    private void showClients(Wire.ZoneReport report) {
        filling = true;
        clients.getItems()
                .setAll(report.getClientsList().stream()
                        .sorted(Comparator.comparingInt((Wire.ZoneReport.Client client) -> -client.getBacklog())
                                .thenComparingInt(
                                        client -> -Math.max(FrameQueueStatus.CATCH_UP_THRESHOLD, client.getQueued()))
                                .thenComparing(client -> !client.getConnected())
                                .thenComparing(Wire.ZoneReport.Client::getName))
                        .toList());
        clients.getSelectionModel().clearSelection();
        clients.getItems().stream()
                .filter(client -> client.getUnit() == context.unitId())
                .findFirst()
                .ifPresent(clients.getSelectionModel()::select);
        filling = false;
        clients.setPrefHeight(ROW_HEIGHT * (1.4 + Math.min(VISIBLE_CLIENTS, report.getClientsCount())));
    }
}
