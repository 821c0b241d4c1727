package dev.ninegrid.fx.workbench.replay;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.journal.RecordingWriter;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;

/** Records this player's view or the whole zone, and saves the last two minutes. */
public final class RecordingPanel extends ToolPanel {
    private final ToolContext context;
    private final Path folder;
    private final BiConsumer<String, Path> onSaved;
    private final ToggleButton record = WorkbenchControls.toggle("record", tr("Record"), this::toggle);
    private final ToggleButton zone;
    private final Button replay;
    private final Label file = WorkbenchControls.note("muted", "");

    /** @param onSaved gets a sentence for the player and the file, once a recording is complete */
    public RecordingPanel(
            ToolContext context, Path folder, Consumer<Path> openReplay, BiConsumer<String, Path> onSaved) {
        super("recording", WorkbenchTool.RECORD);
        this.context = context;
        this.folder = folder;
        this.onSaved = onSaved;
        zone = WorkbenchControls.toggle(
                "record-zone",
                tr("Record the whole zone, on the server"),
                () -> context.order(Wire.DebugOrder.newBuilder().setRecord(!isZoneRecorded())));
        replay = WorkbenchControls.button(
                "replay", tr("Replay it"), () -> context.lastRecording().ifPresent(openReplay));
        getChildren()
                .addAll(
                        WorkbenchControls.row(
                                record,
                                explain(
                                        WorkbenchControls.button(
                                                "save-journal",
                                                tr("Save the last 2 minutes (F9)"),
                                                () -> context.showOutcome(saveJournal())),
                                        Glossary.JOURNAL)),
                        explain(zone, Glossary.ZONE_RECORDING),
                        file,
                        replay);
    }

    private boolean isZoneRecorded() {
        return context.report().filter(Wire.ZoneReport::getRecording).isPresent();
    }

    private Path newFile() {
        return folder.resolve(RecordingWriter.nameFor(
                context.client().view().map(view -> view.map().name()).orElse("game"),
                LocalDateTime.now(ZoneId.systemDefault())));
    }

    private void toggle() {
        Optional<Path> open = context.debugger().recording();
        context.showOutcome(
                open.isPresent()
                        ? whenSaved(
                                context.debugger().stopRecording(),
                                open.get(),
                                UserMessage.of("Saved the recording as %s", open.get()))
                        : context.debugger().record(newFile()).thenApply(opened -> UserMessage.EMPTY));
    }

    public CompletableFuture<UserMessage> saveJournal() {
        Path path = newFile();
        return whenSaved(
                context.debugger().saveJournal(path), path, UserMessage.of("Saved the last two minutes as %s", path));
    }

    private CompletableFuture<UserMessage> whenSaved(CompletableFuture<Void> saving, Path path, UserMessage message) {
        return saving.thenApplyAsync(
                done -> {
                    context.setLastRecording(path);
                    onSaved.accept(tr(message), path);
                    return message;
                },
                Platform::runLater);
    }

    @Override
    protected void refresh(RenderState state) {
        Optional<Path> open = context.debugger().recording();
        record.setSelected(open.isPresent());
        record.setText(open.isPresent() ? tr("Stop recording") : tr("Record"));
        zone.setSelected(isZoneRecorded());
        zone.setDisable(!context.refusal().isEmpty());
        file.setText(open.map(path -> tr("Recording to %s", path))
                .or(() -> context.lastRecording().map(last -> tr("The last one is %s", last.getFileName())))
                .orElse(tr("Recordings go to %s", folder)));
        WorkbenchControls.show(replay, context.lastRecording().isPresent() && open.isEmpty());
    }
}
