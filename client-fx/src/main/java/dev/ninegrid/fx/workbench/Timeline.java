package dev.ninegrid.fx.workbench;

import dev.ninegrid.client.Replay;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.PixelCanvas;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.protocol.wire.Tape.Head;
import dev.ninegrid.why.Stretch;
import dev.ninegrid.why.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** Plays a replay, and shows where in it one is, with a mark for each correction, stall and desync. */
public final class Timeline extends VBox {
    private static final List<Double> SPEEDS = List.of(0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0);
    private static final long LEAP_MICROS = 5_000_000;
    private static final double TRACK_HEIGHT = 24;

    /** After a hitch of the window's, play goes on from where it was. */
    private static final Duration LONGEST_ADVANCE = Duration.ofMillis(250);

    private static final Map<Head.Mark.Kind, Color> COLORS = Map.of(
            Head.Mark.Kind.CORRECTION,
            Palette.PINK,
            Head.Mark.Kind.STALL,
            Palette.ORANGE,
            Head.Mark.Kind.DESYNC,
            Palette.RED);

    private final Replay replay;
    private final Recording recording;
    private final PixelCanvas track = new PixelCanvas();
    private final Button play = Widgets.button("play-pause", "Pause", this::togglePlaying);
    private final ComboBox<String> speed = new ComboBox<>();
    private final Label place = new Label();
    private final Label note = Widgets.note("problem", "");
    private Stretch stretch;
    private long advancedNanos = System.nanoTime();
    private OptionalLong dragged = OptionalLong.empty();

    Timeline(Replay replay) {
        this.replay = replay;
        recording = replay.source();
        stretch = Stretch.allOf(recording);
        setId("timeline");
        track.setId("track");
        track.setMinHeight(TRACK_HEIGHT);
        track.setOnMousePressed(this::drag);
        track.setOnMouseDragged(this::drag);
        speed.setId("speed");
        SPEEDS.forEach(times -> speed.getItems()
                .add(BigDecimal.valueOf(times).stripTrailingZeros().toPlainString() + "\u00d7"));
        speed.getSelectionModel().select(SPEEDS.indexOf(1.0));
        speed.getSelectionModel()
                .selectedIndexProperty()
                .addListener((property, was, now) -> replay.setSpeed(SPEEDS.get(now.intValue())));
        speed.setMinWidth(USE_PREF_SIZE);
        place.setId("place");
        place.setMaxWidth(Double.MAX_VALUE);
        HBox buttons = Widgets.row(
                Widgets.button("mark-back", "\u00ab Mark", () -> toMark(-1)),
                Widgets.button("step-back", "\u2039 Step", () -> replay.step(-1)),
                play,
                Widgets.button("step-on", "Step \u203a", () -> replay.step(1)),
                Widgets.button("mark-on", "Mark \u00bb", () -> toMark(1)),
                speed,
                place);
        buttons.getChildren()
                .forEach(part -> HBox.setHgrow(part, part.equals(place) ? Priority.ALWAYS : Priority.NEVER));
        play.setPrefWidth(58);
        for (Head.Mark.Kind kind : List.of(Head.Mark.Kind.CORRECTION, Head.Mark.Kind.STALL, Head.Mark.Kind.DESYNC)) {
            buttons.getChildren()
                    .add(Widgets.swatch(
                            Words.count(
                                            recording.marks().stream()
                                                    .filter(mark -> mark.getKind() == kind)
                                                    .count(),
                                            kind.name().toLowerCase(Locale.ROOT))
                                    + " ",
                            COLORS.getOrDefault(kind, Palette.TEXT)));
        }
        recording.damage().or(recording::cut).ifPresent(this::warn);
        getChildren().addAll(note, track, buttons);
        if (replay.isOfZone()) {
            getChildren()
                    .add(
                            Widgets.note(
                                    "muted",
                                    "A zone's recording has no player's private values, items or link. Those show their defaults."));
        }
    }

    public void warn(String text) {
        note.setText(text);
    }

    private void drag(MouseEvent mouse) {
        dragged = OptionalLong.of(recording.start()
                + Math.round(Math.max(0, Math.min(1, mouse.getX() / track.getWidth())) * length()));
    }

    private long length() {
        return Math.max(1, recording.end() - recording.start());
    }

    private void togglePlaying() {
        replay.setPlaying(!replay.isPlaying());
    }

    private void toMark(int way) {
        recording.marks().stream()
                .mapToLong(mark -> way * (mark.getAt() - replay.now()))
                .filter(distance -> distance > 0)
                .min()
                .ifPresent(distance -> {
                    replay.setPlaying(false);
                    replay.seek(replay.now() + way * distance);
                });
    }

    /** Tells whether the key was one of the replay's. */
    public boolean press(KeyEvent key) {
        switch (key.getCode()) {
            case SPACE -> togglePlaying();
            case LEFT, RIGHT -> {
                int way = key.getCode() == KeyCode.LEFT ? -1 : 1;
                if (key.isShiftDown()) {
                    replay.seek(replay.now() + way * LEAP_MICROS);
                } else {
                    replay.step(way);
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

    Stretch stretch() {
        return stretch;
    }

    void startStretchHere() {
        stretch = new Stretch(recording, replay.now(), stretch.to() > replay.now() ? stretch.to() : recording.end());
    }

    void endStretchHere() {
        stretch = new Stretch(
                recording, stretch.from() < replay.now() ? stretch.from() : recording.start(), replay.now());
    }

    void stretchOverAll() {
        stretch = Stretch.allOf(recording);
    }

    String timeOf(long time) {
        return Words.clock(time - recording.start());
    }

    /** Call before each drawing. Time stands still until the map is on screen. */
    public void advance(boolean mapIsShown) {
        long now = System.nanoTime();
        // Once for each drawing, however often the mouse has moved.
        dragged.ifPresent(replay::seek);
        dragged = OptionalLong.empty();
        if (mapIsShown && !track.isPressed()) {
            replay.advance(Duration.ofNanos(Math.min(now - advancedNanos, LONGEST_ADVANCE.toNanos())));
        }
        advancedNanos = now;
        play.setText(replay.isPlaying() ? "Pause" : "Play");
        place.setText("  " + timeOf(replay.now()) + " / " + timeOf(recording.end())
                + replay.view().map(view -> " \u00b7 frame " + view.frame()).orElse(""));
        paint();
    }

    private void paint() {
        GraphicsContext graphics = track.clear();
        double dot = track.density();
        double height = track.dotsHigh();
        graphics.setFill(Palette.SLATE);
        graphics.fillRect(0, height / 4, track.dotsWide(), height / 2);
        graphics.setFill(Palette.faded(Palette.SKY, 0.35));
        graphics.fillRect(0, height / 4, xOf(replay.now()), height / 2);
        if (!stretch.equals(Stretch.allOf(recording))) {
            graphics.setFill(Palette.faded(Palette.GREEN, 0.3));
            graphics.fillRect(xOf(stretch.from()), 0, xOf(stretch.to()) - xOf(stretch.from()), height);
        }
        // An hour on a bad link has more marks than the track has dots, and the gravest must show.
        var gravest = new HashMap<Double, Head.Mark.Kind>();
        recording
                .marks()
                .forEach(mark -> gravest.merge(
                        xOf(mark.getAt()), mark.getKind(), BinaryOperator.maxBy(Comparator.naturalOrder())));
        gravest.forEach((x, kind) -> {
            graphics.setFill(COLORS.getOrDefault(kind, Palette.TEXT));
            graphics.fillRect(x, height / 6, 3 * dot, height * 2 / 3);
        });
        graphics.setFill(Palette.GOLD);
        graphics.fillRect(xOf(replay.now()), 0, 2 * dot, height);
    }

    private double xOf(long time) {
        return Math.rint((track.dotsWide() - 3 * track.density()) * (time - recording.start()) / length());
    }
}
