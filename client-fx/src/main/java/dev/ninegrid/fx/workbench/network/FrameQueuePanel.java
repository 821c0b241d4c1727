package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.workbench.chart.ColumnChart;
import dev.ninegrid.fx.workbench.chart.TimeAxis;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.LegendEntries;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.world.FrameRate;
import java.time.Duration;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;

/** Shows how frames are queued and played, and lets the player stall the link to watch the client catch up. */
public final class FrameQueuePanel extends ToolPanel {
    private static final Duration SKIP_SHOWN_FOR = Duration.ofSeconds(5);
    private static final TimeAxis AXIS =
            TimeAxis.ofSeconds(Duration.ofSeconds(10), FrameRate.PERIOD, Duration.ofSeconds(2));

    private final GameClient client;
    private final StallTrigger stalls;
    private final FrameQueueChart chart = new FrameQueueChart();
    private final ColumnChart depth = new ColumnChart("chart-depth", tr("Depth"), tr("frames"), 8, Palette.SKY);
    private final Label pace = new Label();
    private final Label transport = new Label();
    private final Label targetDepth = new Label();
    private final Label jitter = new Label();
    private final Label roundTrip = new Label();
    private final Label checksums = new Label();

    private long skipShownUntilNanos;
    private long skippedTotal;
    private long skippedRecently;

    public FrameQueuePanel(GameClient client, StallTrigger stalls, boolean live) {
        super("frame-queue", WorkbenchTool.FRAME_QUEUE);
        this.client = client;
        this.stalls = stalls;
        skipShownUntilNanos = client.clockNanos();

        transport.setId("transport");
        pace.setId("pace");
        checksums.setId("checksums");
        depth.setColorByValue(frames -> FrameQueueChart.colorOf((int) frames));
        depth.setThreshold(FrameQueueStatus.CATCH_UP_THRESHOLD, Palette.ORANGE);
        explain(depth.titleLabel(), Glossary.DEPTH);
        explain(headerNote(), Glossary.FRAME);
        HBox buttons = WorkbenchControls.row(
                stallButton("stall-short", tr("Stall the link 0.8 s"), StallTrigger.SHORT),
                stallButton("stall-long", tr("Stall the link 2 s"), StallTrigger.LONG));
        WorkbenchControls.show(buttons, live);
        getChildren()
                .addAll(
                        buttons,
                        explain(pace, Glossary.PLAYBACK_SPEED),
                        explain(chart, Glossary.FRAME, Glossary.COMMAND),
                        slotLegend(),
                        depth,
                        wrappingRow(
                                explain(targetDepth, Glossary.TARGET_DEPTH),
                                explain(jitter, Glossary.JITTER),
                                explain(roundTrip, Glossary.ROUND_TRIP)),
                        explain(checksums, Glossary.CHECKSUM, Glossary.DESYNC),
                        explain(transport, Glossary.TRANSPORT));
        for (Label line : new Label[] {pace, transport, checksums}) {
            line.setPrefWidth(0);
            line.setMaxWidth(Double.MAX_VALUE);
        }
    }

    private Node slotLegend() {
        return wrappingRow(
                explain(LegendEntries.square(tr("played"), Palette.SLATE), Glossary.SLOT_COLOURS),
                explain(LegendEntries.square(tr("queued"), Palette.SKY), Glossary.SLOT_COLOURS),
                explain(LegendEntries.square(tr("catching up"), Palette.ORANGE), Glossary.SLOT_COLOURS),
                explain(LegendEntries.line(tr("recovered"), FrameQueueChart.RECOVERED, 3), Glossary.RECOVERED));
    }

    private static Node wrappingRow(Node... parts) {
        var row = new FlowPane(parts);
        row.getStyleClass().add("swatches");
        row.setPrefWrapLength(0);
        return row;
    }

    /** Ignores the frames that were skipped before the panel was opened. */
    @Override
    public void onToggled(boolean on) {
        skippedTotal = client.frameQueue().skipped();
    }

    @Override
    public void update(RenderState state) {
        FrameQueueStatus status = client.frameQueue();
        ClientStats stats = client.stats();
        chart.draw(status);
        depth.show(
                tr("peak %d", status.depthHistory().stream().reduce(0, Math::max)),
                AXIS,
                status.depthHistory().stream()
                        .map(frames -> new double[] {frames})
                        .toList());
        // The view can be a frame older than the status, and the header must agree with the last box.
        List<FrameQueueStatus.QueuedFrame> played = status.played();
        headerNote()
                .setText(tr(
                        "frame %d",
                        played.isEmpty()
                                ? state.view().frame()
                                : played.get(played.size() - 1).number()));
        showPace(status, state.nanos());
        showTransport(status);
        targetDepth.setText(tr("Target depth %d", status.targetDepth()));
        jitter.setText(tr("Jitter %d ms", status.jitter().toMillis()));
        roundTrip.setText(tr("Round trip %d ms", stats.roundTrip().toMillis()));
        if (state.view().sync() == SyncMode.STATE && !client.options().comparing()) {
            show(pace, tr("State sync has no frame queue"), Palette.MUTED);
            show(checksums, tr("It has no checksums either"), Palette.MUTED);
        } else if (stats.repairing()) {
            show(checksums, tr("A checksum failed: asking for a snapshot"), Palette.RED);
        } else if (stats.desyncs() > 0) {
            show(
                    checksums,
                    tr("Checksums: %,d match, %,d failed", stats.checksumsVerified(), stats.desyncs()),
                    Palette.ORANGE);
        } else {
            show(checksums, tr("Checksums: all %,d match", stats.checksumsVerified()), Palette.GREEN);
        }
    }

    @Override
    public void reset() {
        skipShownUntilNanos = client.clockNanos();
    }

    private void showTransport(FrameQueueStatus status) {
        WorkbenchControls.show(transport, !status.played().isEmpty());
        transport.setText(
                status.isByUdp()
                        ? tr("By UDP · a later datagram repeats a lost frame")
                        : tr("By TCP · a lost packet holds up later frames"));
    }

    private void showPace(FrameQueueStatus status, long nanos) {
        if (status.skipped() > skippedTotal) {
            skippedRecently = (nanos - skipShownUntilNanos < 0 ? skippedRecently : 0) + status.skipped() - skippedTotal;
            skippedTotal = status.skipped();
            skipShownUntilNanos = nanos + SKIP_SHOWN_FOR.toNanos();
        }
        String speed = tr("Speed %.2f×", status.speed());
        if (!stalls.remaining().isZero()) {
            skipShownUntilNanos = nanos;
            show(
                    pace,
                    tr("%s: stalled for %.1f s more", speed, stalls.remaining().toMillis() / 1e3),
                    Palette.RED);
        } else if (nanos - skipShownUntilNanos < 0) {
            show(pace, tr("Over 1 s behind: skipped %d frames", skippedRecently), Palette.RED);
        } else if (status.queued().size() > FrameQueueStatus.CATCH_UP_THRESHOLD) {
            show(pace, tr("%s: catching up", speed), Palette.ORANGE);
        } else {
            show(pace, status.speed() == 0 ? tr("%s: waiting for a frame", speed) : speed, Palette.TEXT);
        }
    }

    private Button stallButton(String id, String text, Duration duration) {
        return explain(WorkbenchControls.button(id, text, () -> stalls.stall(duration)), Glossary.STALL);
    }

    private static void show(Label label, String text, Color color) {
        label.setText(text);
        label.setTextFill(color);
    }
}
