package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.status.ClientStats;
import dev.ninegrid.client.status.FrameQueueStatus;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import java.time.Duration;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;

/** Shows how frames are queued and played, and lets the player stall the link to watch the client catch up. */
public final class FrameQueuePanel extends ToolPanel {
    private static final Duration LONG_STALL = Duration.ofSeconds(2);
    private static final Duration SHORT_STALL = Duration.ofMillis(800);
    private static final Duration SKIP_SHOWN_FOR = Duration.ofSeconds(5);

    private final GameClient client;
    private final FrameQueueChart chart = new FrameQueueChart();

    private final Label pace = new Label();
    private final Label transport = new Label();
    private final Label link = new Label();
    private final Label checksums = new Label();

    private long stalledUntilNanos;
    private long skipShownUntilNanos;
    private long skippedTotal;
    private long skippedRecently;

    public FrameQueuePanel(GameClient client, boolean live) {
        super("frame-queue", WorkbenchTool.FRAME_QUEUE);
        this.client = client;
        stalledUntilNanos = client.clockNanos();
        skipShownUntilNanos = stalledUntilNanos;

        link.getStyleClass().add("muted");
        transport.setId("transport");
        pace.setId("pace");
        checksums.setId("checksums");
        HBox buttons = WorkbenchControls.row(
                stallButton("stall-long", tr("Stall the link 2 s"), LONG_STALL),
                stallButton("stall-short", tr("Stall 0.8 s"), SHORT_STALL));
        WorkbenchControls.show(buttons, live);
        getChildren().addAll(pace, chart, transport, checksums, link, buttons);
        for (Label line : new Label[] {pace, transport, checksums, link}) {
            line.setPrefWidth(0);
            line.setMaxWidth(Double.MAX_VALUE);
        }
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
        headerNote().setText(tr("frame %d", state.view().frame()));
        showPace(status, state.nanos());
        showTransport(status);
        link.setText(tr(
                "Round trip %d ms · jitter %d ms · target depth %d",
                stats.roundTrip().toMillis(), status.jitter().toMillis(), status.targetDepth()));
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
        stalledUntilNanos = client.clockNanos();
        skipShownUntilNanos = stalledUntilNanos;
    }

    private void showTransport(FrameQueueStatus status) {
        WorkbenchControls.show(transport, !status.played().isEmpty());
        transport.setText(
                status.isByUdp()
                        ? tr("By UDP · underlined: recovered from a later datagram")
                        : tr("By TCP · a lost packet holds up later frames"));
    }

    private void showPace(FrameQueueStatus status, long nanos) {
        if (status.skipped() > skippedTotal) {
            skippedRecently = (nanos - skipShownUntilNanos < 0 ? skippedRecently : 0) + status.skipped() - skippedTotal;
            skippedTotal = status.skipped();
            skipShownUntilNanos = nanos + SKIP_SHOWN_FOR.toNanos();
        }
        String speed = tr("Speed %.2f×", status.speed());
        if (nanos - stalledUntilNanos < 0) {
            show(pace, tr("%s: stalled for %.1f s more", speed, (stalledUntilNanos - nanos) / 1e9), Palette.RED);
        } else if (nanos - skipShownUntilNanos < 0) {
            show(pace, tr("Over 1 s behind: skipped %d frames", skippedRecently), Palette.RED);
        } else if (status.queued().size() > FrameQueueStatus.CATCH_UP_THRESHOLD) {
            show(pace, tr("%s: catching up", speed), Palette.ORANGE);
        } else {
            show(pace, status.speed() == 0 ? tr("%s: waiting for a frame", speed) : speed, Palette.TEXT);
        }
    }

    private Button stallButton(String id, String text, Duration duration) {
        return WorkbenchControls.button(id, text, () -> {
            long now = client.clockNanos();
            // One stall at a time: several in a row would add up to a silence that ends the connection.
            if (now - stalledUntilNanos >= 0) {
                stalledUntilNanos = now + duration.toNanos();
                skipShownUntilNanos = now;
                client.stall(duration);
            }
        });
    }

    private static void show(Label label, String text, Color color) {
        label.setText(text);
        label.setTextFill(color);
    }
}
