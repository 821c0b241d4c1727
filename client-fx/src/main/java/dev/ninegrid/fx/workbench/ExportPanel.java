package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.client.Replay;
import dev.ninegrid.fx.desk.FileQuestion;
import dev.ninegrid.fx.draw.Workers;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.why.Stretch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import javafx.scene.control.Label;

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
        super("export", tr("Export"), tr("Export a stretch"));
        this.subject = subject;
        this.replay = replay;
        this.timeline = timeline;
        getChildren()
                .addAll(
                        Widgets.note("muted", String.valueOf(replay.source().file())),
                        stretch,
                        Widgets.row(
                                Widgets.button("stretch-from", tr("Start here"), timeline::startStretchHere),
                                Widgets.button("stretch-to", tr("End here"), timeline::endStretchHere),
                                Widgets.button("stretch-all", tr("All of it"), timeline::stretchOverAll)),
                        Widgets.row(
                                Widgets.button(
                                        "export-test",
                                        tr("Export a JUnit test…"),
                                        () -> export(tr("JUnit test"), "RecordedTest.java", Stretch::exportTest)),
                                Widgets.button(
                                        "export-trace",
                                        tr("Export a Chrome trace…"),
                                        () -> export(tr("Chrome trace"), "trace.json", Stretch::exportTrace))));
    }

    private void export(String kind, String name, Exporter exporter) {
        Stretch wanted = timeline.stretch();
        List<String> patterns = List.of("*" + name.substring(name.lastIndexOf('.')));
        new FileQuestion(
                        title,
                        kind,
                        patterns,
                        replay.source().file().toAbsolutePath().getParent())
                .askToSave(getScene().getWindow(), name)
                .ifPresent(file ->
                        subject.tell(CompletableFuture.supplyAsync(() -> write(exporter, wanted, file), worker)));
    }

    private static String write(Exporter exporter, Stretch stretch, Path file) {
        try {
            exporter.write(stretch, file);
        } catch (IOException failure) {
            throw new CompletionException(failure);
        }
        return tr("Wrote %s", file);
    }

    @Override
    void refresh(Moment moment) {
        Stretch chosen = timeline.stretch();
        stretch.setText(
                tr("The stretch is from %s to %s.", timeline.timeOf(chosen.from()), timeline.timeOf(chosen.to())));
    }
}
