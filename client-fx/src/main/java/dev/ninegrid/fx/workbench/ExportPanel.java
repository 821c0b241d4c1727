package dev.ninegrid.fx.workbench;

import dev.ninegrid.client.Replay;
import dev.ninegrid.fx.draw.Workers;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.why.Stretch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import javafx.scene.control.Label;
import javafx.stage.FileChooser;

/** Exports a stretch of a replay. */
final class ExportPanel extends Panel {
    private final Subject subject;
    private final Replay replay;
    private final Timeline timeline;
    private final Label stretch = Widgets.note("value", "");
    private final Executor worker = Workers.serial("ninegrid-export");

    private interface Exporter {
        void write(Stretch stretch, Path file) throws IOException;
    }

    ExportPanel(Subject subject, Replay replay, Timeline timeline) {
        super("recording", Tool.RECORD);
        this.subject = subject;
        this.replay = replay;
        this.timeline = timeline;
        getChildren()
                .addAll(
                        Widgets.note("muted", String.valueOf(replay.source().file())),
                        stretch,
                        Widgets.row(
                                Widgets.button("stretch-from", "Start here", timeline::startStretchHere),
                                Widgets.button("stretch-to", "End here", timeline::endStretchHere),
                                Widgets.button("stretch-all", "All of it", timeline::stretchOverAll)),
                        Widgets.row(
                                Widgets.button(
                                        "export-test",
                                        "Export a JUnit test\u2026",
                                        () -> export("RecordedTest.java", Stretch::exportTest)),
                                Widgets.button(
                                        "export-trace",
                                        "Export a Chrome trace\u2026",
                                        () -> export("trace.json", Stretch::exportTrace))));
    }

    private void export(String name, Exporter exporter) {
        var chooser = new FileChooser();
        chooser.setInitialFileName(name);
        chooser.setInitialDirectory(
                replay.source().file().toAbsolutePath().toFile().getParentFile());
        File chosen = chooser.showSaveDialog(getScene().getWindow());
        Stretch wanted = timeline.stretch();
        if (chosen != null) {
            subject.tell(CompletableFuture.supplyAsync(
                    () -> {
                        try {
                            exporter.write(wanted, chosen.toPath());
                        } catch (IOException failure) {
                            throw new CompletionException(failure);
                        }
                        return "Wrote " + chosen;
                    },
                    worker));
        }
    }

    @Override
    void refresh(Moment moment) {
        Stretch chosen = timeline.stretch();
        stretch.setText(
                "The stretch is from " + timeline.timeOf(chosen.from()) + " to " + timeline.timeOf(chosen.to()) + ".");
    }
}
