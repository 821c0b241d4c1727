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
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.ColumnChart;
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
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;

/**
 * Charts the connection, lists the latest corrections, and marks the player's server, predicted and drawn positions.
 */
public final class NetworkPanel extends ToolPanel {
    private static final long COLUMN_NANOS = Duration.ofMillis(200).toNanos();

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

    private final ColumnChart roundTrip = new ColumnChart(tr("Round trip"), "ms", 50, List.of(Palette.SKY));
    private final ColumnChart loss = new ColumnChart(tr("Loss each way"), "%", 5, List.of(Palette.RED));
    private final ColumnChart in = new ColumnChart(tr("In"), "B/s", 500, KIND_COLORS);
    private final ColumnChart out = new ColumnChart(tr("Out"), "B/s", 250, KIND_COLORS);
    private final Label corrections = new Label();
    private final Deque<NetworkSample> readings = new ArrayDeque<>();

    private record NetworkSample(long atNanos, NetworkStatus status) {}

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
        List.of(roundTrip, loss, in, out).forEach(ColumnChart::clear);
        List<Tape.Entry> samples =
                client.debugger().journal().stream().filter(Tape.Entry::hasLink).toList();
        samples.stream()
                .skip(Math.max(0, samples.size() - ColumnChart.COLUMNS - COLUMNS_IN_RATE))
                .forEach(sample -> plot(new NetworkSample(
                        TimeUnit.MICROSECONDS.toNanos(sample.getAt()), JournalCodec.network(sample.getLink()))));
        List.of(roundTrip, loss, in, out).forEach(ColumnChart::draw);
    }

    @Override
    public void update(RenderState state) {
        if (readings.isEmpty() || state.nanos() - readings.getLast().atNanos() >= COLUMN_NANOS) {
            plot(new NetworkSample(state.nanos(), client.network()));
            List.of(roundTrip, loss, in, out).forEach(ColumnChart::draw);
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
        roundTrip.add(status.roundTrip().toMillis() + " ms", (double)
                status.roundTrip().toMillis());
        double percent = 100 * status.loss().orElse(0);
        loss.add(status.loss().isPresent() ? String.format(Locale.ROOT, "%.1f%%", percent) : tr("needs UDP"), percent);
        addRates(in, NetworkStatus::bytesIn);
        addRates(out, NetworkStatus::bytesOut);
    }

    private void addRates(ColumnChart chart, Function<NetworkStatus, Map<MessageKind, Long>> direction) {
        NetworkSample first = readings.getFirst();
        NetworkSample last = readings.getLast();
        double seconds = Math.max(1, last.atNanos() - first.atNanos()) / 1e9;
        double[] rates = KINDS.stream()
                .mapToDouble(kind -> (direction.apply(last.status()).getOrDefault(kind, 0L)
                                - direction.apply(first.status()).getOrDefault(kind, 0L))
                        / seconds)
                .toArray();
        chart.add(tr("%,.0f bytes/s", Arrays.stream(rates).sum()), rates);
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
