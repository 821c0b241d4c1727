package dev.ninegrid.fx.workbench.replay;

import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.diagnostics.RecordingRange;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.journal.Recording;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The controls of a replay: buttons, keys and a track to seek on. */
public final class ReplayTimeline extends VBox {
    private static final List<Double> SPEEDS = List.of(0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0);
    private static final long SEEK_STEP_MICROS = 5_000_000;

    /** Limits one step, so that playback does not jump ahead after the window has stalled. */
    private static final Duration MAX_ADVANCE = Duration.ofMillis(250);

    private final ReplayClient replay;
    private final Recording recording;
    private final TimelineTrack track;
    private final Button play = WorkbenchControls.button("play-pause", tr("Pause"), this::togglePlaying);
    private final ComboBox<String> speed = new ComboBox<>();
    private final Label place = new Label();
    private final Label note = WorkbenchControls.note("problem", "");
    private RecordingRange range;
    private long advancedNanos = System.nanoTime();

    public ReplayTimeline(ReplayClient replay) {
        this.replay = replay;
        recording = replay.source();
        range = RecordingRange.allOf(recording);
        setId("timeline");
        WorkbenchControls.style(this);
        track = new TimelineTrack(recording);
        track.setOnKeyPressed(key -> {
            if (press(key)) {
                key.consume();
            }
        });
        speed.setId("speed");
        SPEEDS.forEach(times -> speed.getItems()
                .add(BigDecimal.valueOf(times).stripTrailingZeros().toPlainString() + "×"));
        speed.getSelectionModel().select(SPEEDS.indexOf(1.0));
        speed.getSelectionModel()
                .selectedIndexProperty()
                .addListener((property, was, now) -> replay.setSpeed(SPEEDS.get(now.intValue())));
        speed.setMinWidth(USE_PREF_SIZE);
        place.setId("place");
        play.setPrefWidth(58);
        relabel();
    }

    /** Builds the parts that have text, in the current language. */
    public void relabel() {
        track.setAccessibleText(tr("The timeline. Left and Right step, and Page Up and Page Down go to the marks."));
        speed.setAccessibleText(tr("Speed"));
        HBox buttons = WorkbenchControls.row(
                withTooltip(
                        tr("Previous mark (Page Up)"),
                        WorkbenchControls.button("mark-back", tr("« Mark"), () -> toMark(-1))),
                withTooltip(
                        tr("Previous frame (Left)"),
                        WorkbenchControls.button("step-back", tr("‹ Step"), () -> replay.step(-1))),
                play,
                withTooltip(
                        tr("Next frame (Right)"),
                        WorkbenchControls.button("step-on", tr("Step ›"), () -> replay.step(1))),
                withTooltip(
                        tr("Next mark (Page Down)"),
                        WorkbenchControls.button("mark-on", tr("Mark »"), () -> toMark(1))),
                speed);
        var controls = new FlowPane(buttons, place, track.legend());
        controls.getStyleClass().add("controls");
        recording.damage().or(recording::cut).ifPresent(trouble -> warn(tr(trouble)));
        getChildren().setAll(note, track, controls);
        if (replay.isOfZone()) {
            getChildren()
                    .add(
                            WorkbenchControls.note(
                                    "muted",
                                    tr(
                                            "A zone's recording has no player's private values, items or link. Those show their defaults.")));
        }
    }

    private static Button withTooltip(String tip, Button button) {
        button.setTooltip(new Tooltip(tip));
        return button;
    }

    public void warn(String text) {
        note.setText(text);
    }

    private void togglePlaying() {
        replay.setPlaying(!replay.isPlaying());
    }

    private void toMark(int direction) {
        recording.marks().stream()
                .mapToLong(mark -> direction * (mark.getAt() - replay.now()))
                .filter(distance -> distance > 0)
                .min()
                .ifPresent(distance -> {
                    replay.setPlaying(false);
                    replay.seek(replay.now() + direction * distance);
                });
    }

    /** Returns whether the key controls the replay. */
    public boolean press(KeyEvent key) {
        switch (key.getCode()) {
            case SPACE -> togglePlaying();
            case LEFT, RIGHT -> {
                int direction = key.getCode() == KeyCode.LEFT ? -1 : 1;
                if (key.isShiftDown()) {
                    replay.seek(replay.now() + direction * SEEK_STEP_MICROS);
                } else {
                    replay.step(direction);
                }
            }
            case UP -> speed.getSelectionModel().selectNext();
            case DOWN -> speed.getSelectionModel().selectPrevious();
            case PAGE_UP -> toMark(-1);
            case PAGE_DOWN -> toMark(1);
            case HOME -> replay.seek(recording.start());
            case END -> replay.seek(recording.end());
            default -> {
                return false;
            }
        }
        return true;
    }

    RecordingRange range() {
        return range;
    }

    void startRangeHere() {
        range = new RecordingRange(recording, replay.now(), range.to() > replay.now() ? range.to() : recording.end());
    }

    void endRangeHere() {
        range = new RecordingRange(
                recording, range.from() < replay.now() ? range.from() : recording.start(), replay.now());
    }

    void selectAll() {
        range = RecordingRange.allOf(recording);
    }

    String timeOf(long time) {
        return DebugText.clock(time - recording.start());
    }

    /** Call before each render pass. The replay does not advance until the map is on screen. */
    public void advance(boolean mapIsShown) {
        long now = System.nanoTime();
        // Seek once per render pass, however often the mouse has moved.
        track.takeDrag().ifPresent(replay::seek);
        if (mapIsShown && !track.isPressed()) {
            replay.advance(Duration.ofNanos(Math.min(now - advancedNanos, MAX_ADVANCE.toNanos())));
        }
        advancedNanos = now;
        play.setText(replay.isPlaying() ? tr("Pause") : trAs("replay", "Play"));
        place.setText(timeOf(replay.now()) + " / " + timeOf(recording.end())
                + replay.view()
                        .map(view -> " · " + tr("frame %d", view.frame()))
                        .orElse(""));
        track.paint(replay.now(), range);
    }
}
