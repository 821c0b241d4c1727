package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.Correction;
import dev.ninegrid.client.Corrections;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.replay.JournalCodec;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.fx.draw.MarkerShapes;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.workbench.chart.ColumnChart;
import dev.ninegrid.fx.workbench.chart.TimeAxis;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.LegendEntries;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.protocol.wire.Tape;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;

/**
 * Charts the connection, lists the latest corrections, and marks the player's server, predicted and drawn positions.
 */
public final class NetworkPanel extends ToolPanel {
    private static final Duration COLUMN = Duration.ofMillis(200);
    private static final long COLUMN_NANOS = COLUMN.toNanos();
    private static final TimeAxis AXIS = TimeAxis.ofSeconds(Duration.ofSeconds(20), COLUMN, Duration.ofSeconds(5));

    /** Rates are taken over a second, since pings and snapshots do not fall evenly into columns. */
    private static final int COLUMNS_IN_RATE = 5;

    private static final int CORRECTIONS_SHOWN = 2;
    private static final List<MessageKind> KINDS = List.of(MessageKind.values());
    private static final List<Color> KIND_COLORS = List.of(
            Palette.SKY,
            Palette.ORANGE,
            Palette.VIOLET,
            Palette.GOLD,
            Palette.GREEN,
            Palette.TEXT,
            Palette.RED,
            Palette.MUTED);

    private final GameClient client;

    private final ColumnChart roundTrip = new ColumnChart("chart-round-trip", tr("Round trip"), "ms", 40, Palette.SKY);
    private final ColumnChart loss = new ColumnChart("chart-loss", tr("Loss each way"), "%", 4, Palette.RED);
    private final ColumnChart in = new ColumnChart("chart-in", tr("In"), "B/s", 400, kindSeries());
    private final ColumnChart out = new ColumnChart("chart-out", tr("Out"), "B/s", 200, kindSeries());
    private final Label corrections = new Label();
    private final Deque<NetworkSample> readings = new ArrayDeque<>();
    private final Deque<Column> columns = new ArrayDeque<>();

    /** The time of the newest column. Columns are evenly spaced, however unevenly they are sampled. */
    private long columnNanos;

    private record NetworkSample(long atNanos, NetworkStatus status) {}

    /** One column of each chart. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Column(double[] roundTrip, double[] loss, double[] in, double[] out) {}

    public NetworkPanel(GameClient client) {
        super("network", WorkbenchTool.NETWORK);
        this.client = client;
        var kinds = new GridPane();
        kinds.getStyleClass().add("swatches");
        for (int index = 0; index < KINDS.size(); index++) {
            kinds.add(LegendEntries.square(nameOf(KINDS.get(index)), KIND_COLORS.get(index)), index % 4, index / 4);
        }
        var marks = new HBox(
                LegendEntries.ring(tr("on the server"), Palette.SKY, 10),
                LegendEntries.dashedRing(tr("predicted"), Palette.TEXT, 8),
                LegendEntries.ring(tr("drawn"), Palette.GOLD, 5));
        marks.getStyleClass().add("swatches");
        corrections.setId("corrections");
        explain(roundTrip.titleLabel(), Glossary.ROUND_TRIP);
        explain(loss.titleLabel(), Glossary.LOSS);
        explain(in.titleLabel(), Glossary.TRAFFIC);
        explain(out.titleLabel(), Glossary.TRAFFIC);
        explain(kinds, Glossary.FRAME, Glossary.SNAPSHOT, Glossary.INPUT);
        explain(marks, Glossary.POSITION_RINGS, Glossary.PREDICTION);
        explain(corrections, Glossary.CORRECTION);
        explain(headerNote(), Glossary.TRANSPORT);

        getChildren()
                .addAll(
                        roundTrip,
                        loss,
                        in,
                        out,
                        kinds,
                        WorkbenchControls.caption(tr("Rings on the map: where your unit is")),
                        marks,
                        corrections);
    }

    private static List<ColumnChart.Series> kindSeries() {
        return IntStream.range(0, KINDS.size())
                .mapToObj(index -> new ColumnChart.Series(nameOf(KINDS.get(index)), KIND_COLORS.get(index)))
                .toList();
    }

    @Override
    public void onToggled(boolean on) {
        if (on) {
            reset();
        }
    }

    /** Fills the charts from the journal, because the event of interest has usually just happened. */
    @Override
    public void reset() {
        readings.clear();
        columns.clear();
        List<Tape.Entry> samples =
                client.debugger().journal().stream().filter(Tape.Entry::hasLink).toList();
        samples.stream()
                .skip(Math.max(0, samples.size() - AXIS.columns() - COLUMNS_IN_RATE))
                .forEach(sample -> plot(new NetworkSample(
                        TimeUnit.MICROSECONDS.toNanos(sample.getAt()), JournalCodec.network(sample.getLink()))));
        showColumns();
    }

    @Override
    public void update(RenderState state) {
        if (readings.isEmpty() || state.nanos() - columnNanos >= COLUMN_NANOS) {
            if (!readings.isEmpty() && state.nanos() - columnNanos >= COLUMNS_IN_RATE * COLUMN_NANOS) {
                // The window was minimized or stalled, but the journal has kept sampling.
                reset();
            }
            plot(new NetworkSample(state.nanos(), client.network()));
            showColumns();
        }
        super.update(state);
    }

    @Override
    protected void refresh(RenderState state) {
        NetworkStatus status = readings.getLast().status();
        headerNote()
                .setText((state.view().sync() == SyncMode.STATE ? tr("State sync") : tr("Frame sync")) + " · "
                        + switch (status.udp()) {
                            case WORKING -> tr("UDP works");
                            case BLOCKED -> tr("UDP blocked: on TCP");
                            case UNUSED, TRYING -> tr("trying UDP");
                        });
        headerNote().setTextFill(status.udp() == NetworkStatus.Udp.BLOCKED ? Palette.ORANGE : Palette.MUTED);
        corrections.setText(describe(client.corrections(), state));
    }

    private void plot(NetworkSample reading) {
        // Until its first sample a replay has no totals, and a rate from there would count all that came before it.
        readings.removeIf(
                earlier -> earlier.status().bytesIn().values().stream().allMatch(bytes -> bytes == 0));
        readings.add(reading);
        if (readings.size() > COLUMNS_IN_RATE + 1) {
            readings.remove();
        }
        NetworkStatus status = reading.status();
        var column = new Column(
                new double[] {status.roundTrip().toNanos() / 1e6},
                status.loss().stream().map(share -> 100 * share).toArray(),
                rates(NetworkStatus::bytesIn),
                rates(NetworkStatus::bytesOut));
        if (columns.isEmpty()) {
            columnNanos = reading.atNanos() - COLUMN_NANOS;
        }
        long due = Math.max(0, (reading.atNanos() - columnNanos) / COLUMN_NANOS);
        columnNanos += due * COLUMN_NANOS;
        for (long added = 0; added < Math.min(due, AXIS.columns()); added++) {
            columns.add(column);
        }
        while (columns.size() > AXIS.columns()) {
            columns.remove();
        }
    }

    private void showColumns() {
        Column last = columns.peekLast();
        if (last != null) {
            show(roundTrip, Column::roundTrip, String.format(Locale.ROOT, "%.0f ms", last.roundTrip()[0]));
            show(
                    loss,
                    Column::loss,
                    last.loss().length == 0 ? tr("needs UDP") : String.format(Locale.ROOT, "%.1f%%", last.loss()[0]));
            show(in, Column::in, tr("%,.0f bytes/s", Arrays.stream(last.in()).sum()));
            show(out, Column::out, tr("%,.0f bytes/s", Arrays.stream(last.out()).sum()));
        }
    }

    private void show(ColumnChart chart, Function<Column, double[]> part, String caption) {
        chart.show(caption, AXIS, columns.stream().map(part).toList());
    }

    private double[] rates(Function<NetworkStatus, Map<MessageKind, Long>> direction) {
        NetworkSample first = readings.getFirst();
        NetworkSample last = readings.getLast();
        double seconds = Math.max(1, last.atNanos() - first.atNanos()) / 1e9;
        return KINDS.stream()
                .mapToDouble(kind -> (direction.apply(last.status()).getOrDefault(kind, 0L)
                                - direction.apply(first.status()).getOrDefault(kind, 0L))
                        / seconds)
                .toArray();
    }

    private static String describe(Corrections record, RenderState state) {
        var lines = new ArrayList<String>();
        lines.add(
                state.own().isPredicted()
                        ? tr("Corrections: %,d · checks: %,d", record.count(), record.checks())
                        : tr("Not predicting"));
        List<Correction> latest = record.latest();
        for (int back = 1; back <= CORRECTIONS_SHOWN; back++) {
            lines.add(back > latest.size() ? " " : describe(latest.get(latest.size() - back)));
        }
        return String.join("\n", lines);
    }

    private static String describe(Correction made) {
        return tr(
                "%.2f tiles in frame %d: %s",
                (double) made.size() / Position.PER_TILE, made.frame(), nameOf(made.cause()));
    }

    private static String nameOf(Correction.Cause cause) {
        return switch (cause) {
            case LATE_INPUT -> tr("late input");
            case REFUSED_INPUT -> tr("refused input");
            case KNOCKBACK -> tr("knockback");
            case RULES -> tr("rules");
            case RESYNC -> tr("resync");
        };
    }

    private static String nameOf(MessageKind kind) {
        return switch (kind) {
            case FRAMES -> tr("frames");
            case SNAPSHOTS -> tr("snapshots");
            case EVENTS -> tr("events");
            case INPUTS -> tr("inputs");
            case PINGS -> tr("pings");
            case CHAT -> tr("chat");
            case MAP -> tr("map");
            case OTHER -> tr("other");
        };
    }

    /** The rings differ in size, so that all three show when they agree. */
    @Override
    public void draw(ShapeRenderer shapes, RenderState state) {
        Position server = state.view().drawnAt(state.view().self(), state.nanos());
        shapes.line(server, state.ownPosition(), Palette.faded(Palette.TEXT, 0.7), 1);
        MarkerShapes.ring(shapes, server, 25, Palette.SKY, 2);
        if (state.own().isPredicted()) {
            MarkerShapes.dashedRing(shapes, state.own().unit().position(), 18, Palette.TEXT, 2);
        }
        MarkerShapes.ring(shapes, state.ownPosition(), 11, Palette.GOLD, 2);
    }
}
