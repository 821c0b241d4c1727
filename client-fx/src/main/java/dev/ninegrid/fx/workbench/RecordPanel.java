package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.tr;

import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.protocol.wire.Wire;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import org.jspecify.annotations.Nullable;

/** Records this player's view or the whole zone, and saves the last two minutes. */
final class RecordPanel extends Panel {
    private final Subject subject;
    private final Workbench.Host host;
    private final ToggleButton record = Widgets.toggle("record", tr("Record"), this::toggle);
    private final ToggleButton zone;
    private final Button replay;
    private final Label file = Widgets.note("muted", "");
    private @Nullable Path last;

    RecordPanel(Subject subject, Workbench.Host host) {
        super("recording", Tool.RECORD);
        this.subject = subject;
        this.host = host;
        zone = Widgets.toggle(
                "record-zone",
                tr("Record the whole zone, on the server"),
                () -> subject.order(Wire.DebugOrder.newBuilder().setRecord(!isZoneRecorded())));
        replay = Widgets.button("replay", tr("Replay it"), () -> host.openReplay(Objects.requireNonNull(last)));
        getChildren()
                .addAll(
                        Widgets.row(
                                record,
                                Widgets.button(
                                        "save-journal",
                                        tr("Save the last 2 minutes (F9)"),
                                        () -> subject.tell(saveJournal()))),
                        zone,
                        file,
                        replay);
    }

    private boolean isZoneRecorded() {
        return subject.report().filter(Wire.ZoneReport::getRecording).isPresent();
    }

    private Path newFile() {
        return host.recordings()
                .resolve(RecordingWriter.nameFor(
                        subject.client.view().map(view -> view.map().name()).orElse("game"),
                        LocalDateTime.now(ZoneId.systemDefault())));
    }

    private void toggle() {
        Optional<Path> open = subject.debugger.recording();
        subject.tell(
                open.isPresent()
                        ? whenSaved(
                                subject.debugger.stopRecording(),
                                open.get(),
                                tr("Saved the recording as %s", open.get()))
                        : subject.debugger.record(newFile()).thenApply(opened -> ""));
    }

    CompletableFuture<String> saveJournal() {
        Path path = newFile();
        return whenSaved(subject.debugger.saveJournal(path), path, tr("Saved the last two minutes as %s", path));
    }

    private CompletableFuture<String> whenSaved(CompletableFuture<Void> saving, Path path, String news) {
        return saving.thenApplyAsync(
                done -> {
                    last = path;
                    return news;
                },
                Platform::runLater);
    }

    @Override
    void refresh(Moment moment) {
        Optional<Path> open = subject.debugger.recording();
        record.setSelected(open.isPresent());
        record.setText(open.isPresent() ? tr("Stop recording") : tr("Record"));
        zone.setSelected(isZoneRecorded());
        zone.setDisable(!subject.refusal.get().isEmpty());
        file.setText(open.map(path -> tr("Recording to %s", path))
                .orElse(
                        last == null
                                ? tr("Recordings go to %s", host.recordings())
                                : tr("The last one is %s", last.getFileName())));
        Widgets.show(replay, last != null && open.isEmpty());
    }
}
