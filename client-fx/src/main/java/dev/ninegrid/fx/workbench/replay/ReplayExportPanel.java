package dev.ninegrid.fx.workbench.replay;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.diagnostics.RecordingRange;
import dev.ninegrid.fx.async.BackgroundExecutors;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.platform.FilePicker;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import javafx.scene.control.Label;

/** Exports a range of a replay as a JUnit test, a Chrome trace or a copy without private state. */
public final class ReplayExportPanel extends ToolPanel {
    private final ToolContext context;
    private final ReplayClient replay;
    private final ReplayTimeline timeline;
    private final Label range = WorkbenchControls.note("value", "");
    private final Executor worker = BackgroundExecutors.serial("ninegrid-export");

    private interface Exporter {
        UserMessage write(RecordingRange range, Path file) throws IOException;
    }

    public ReplayExportPanel(ToolContext context, ReplayClient replay, ReplayTimeline timeline) {
        super(
                "export",
                tr("Export"),
                tr("Export a range"),
                tr("Turns a part of this recording into a JUnit test, or into a trace for a profiler."));
        this.context = context;
        this.replay = replay;
        this.timeline = timeline;
        getChildren()
                .addAll(
                        WorkbenchControls.note(
                                "muted", String.valueOf(replay.source().file())),
                        range,
                        WorkbenchControls.row(
                                WorkbenchControls.button("stretch-from", tr("Start here"), timeline::startRangeHere),
                                WorkbenchControls.button("stretch-to", tr("End here"), timeline::endRangeHere),
                                WorkbenchControls.button("stretch-all", tr("Whole recording"), timeline::selectAll)),
                        WorkbenchControls.row(
                                WorkbenchControls.button(
                                        "export-test",
                                        tr("Export a JUnit test…"),
                                        () -> export(
                                                tr("JUnit test"), "RecordedTest.java", RecordingRange::exportTest)),
                                explain(
                                        WorkbenchControls.button(
                                                "export-trace",
                                                tr("Export a Chrome trace…"),
                                                () -> export(
                                                        tr("Chrome trace"), "trace.json", RecordingRange::exportTrace)),
                                        Glossary.CHROME_TRACE)));
        if (!replay.source().checkpointFrames().isEmpty()) {
            getChildren()
                    .add(WorkbenchControls.row(WorkbenchControls.button(
                            "export-public",
                            tr("Export a copy without private state…"),
                            () -> export(tr("Recording"), "shared.ngrec", RecordingRange::exportPublicCopy))));
        }
    }

    private void export(String kind, String name, Exporter exporter) {
        RecordingRange wanted = timeline.range();
        List<String> patterns = List.of("*" + name.substring(name.lastIndexOf('.')));
        new FilePicker(
                        title(),
                        kind,
                        patterns,
                        replay.source().file().toAbsolutePath().getParent())
                .askToSave(getScene().getWindow(), name)
                .ifPresent(file -> context.showOutcome(
                        CompletableFuture.supplyAsync(() -> write(exporter, wanted, file), worker)));
    }

    private static UserMessage write(Exporter exporter, RecordingRange range, Path file) {
        try {
            return exporter.write(range, file);
        } catch (IOException failure) {
            throw new CompletionException(failure);
        }
    }

    @Override
    protected void refresh(RenderState state) {
        RecordingRange chosen = timeline.range();
        range.setText(tr("The range is from %s to %s.", timeline.timeOf(chosen.from()), timeline.timeOf(chosen.to())));
    }
}
