package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.relayed;
import static dev.ninegrid.fx.language.Phrases.tr;

import com.google.protobuf.ByteString;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.Reel;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.why.FrameLine;
import dev.ninegrid.why.Words;
import dev.ninegrid.world.Unit;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** Lists the journal's frames, newest first, and decodes the one that is picked. */
final class FramesPanel extends Panel {
    private static final String ANY_KIND = "";
    private static final int MAX_LINES = 200;
    private static final int MAX_BYTES_SHOWN = 1_024;
    private static final double ROW_HEIGHT = 20;
    private static final int ROWS = 6;

    private final Subject subject;
    private final Study listing;
    private final Study reading;
    private final TextField unit = new TextField();
    private final ComboBox<String> kind = new ComboBox<>();
    private final ToggleButton live = Widgets.toggle("live", tr("Live"), this::list);
    private final ListView<Played> frames = new ListView<>();
    private final Label frameHeading = Widgets.note("heading", "");
    private final Label lines = Widgets.note("value", "");
    private final Label bytes = Widgets.note("bytes", "");
    private List<Entry> listed = List.of();

    private record Listing(List<Entry> entries, List<Played> frames) {}

    FramesPanel(Subject subject) {
        super("frames", Tool.FRAMES);
        this.subject = subject;
        listing = new Study(subject.debugger);
        reading = new Study(subject.debugger);
        unit.setId("filter-unit");
        unit.setPromptText(tr("any unit: name or #id"));
        unit.textProperty().addListener((property, was, now) -> list());
        HBox.setHgrow(unit, Priority.ALWAYS);
        kind.setId("filter-kind");
        kind.getItems().add(ANY_KIND);
        kind.getItems().addAll(FrameLine.KINDS);
        kind.setCellFactory(list -> cellOf(FramesPanel::nameOf));
        kind.setButtonCell(cellOf(FramesPanel::nameOf));
        kind.setValue(ANY_KIND);
        kind.setMinWidth(USE_PREF_SIZE);
        kind.valueProperty().addListener((property, was, now) -> list());
        live.setSelected(true);
        frames.setId("frame-list");
        frames.setFixedCellSize(ROW_HEIGHT);
        frames.setPrefHeight(ROWS * ROW_HEIGHT + 2);
        frames.setPlaceholder(Widgets.caption(tr("No frame has any of that")));
        frames.setCellFactory(list -> cellOf(FramesPanel::summaryOf));
        frames.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode().isNavigationKey()) {
                hold();
            }
        });
        frames.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> hold());
        frames.addEventFilter(ScrollEvent.SCROLL, scroll -> hold());
        frames.getSelectionModel().selectedItemProperty().addListener((property, was, now) -> {
            if (now != null) {
                read(now);
            }
        });
        lines.setId("frame-lines");
        getChildren().addAll(Widgets.row(unit, kind, live), frames, frameHeading, lines, bytes);
    }

    private static <T> ListCell<T> cellOf(Function<T, String> text) {
        return new ListCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                setText(item == null || empty ? "" : text.apply(item));
            }
        };
    }

    private static String nameOf(String kind) {
        return kind.equals(ANY_KIND) ? tr("any type") : relayed(kind);
    }

    private static String summaryOf(Played played) {
        List<FrameLine> all = FrameLine.allOf(played);
        return "%d  ·  %d B  ·  %s"
                .formatted(
                        played.getNumber(),
                        FrameLine.bytesOf(played).size(),
                        all.isEmpty()
                                ? tr("nothing")
                                : all.stream()
                                        .map(FrameLine::kind)
                                        .distinct()
                                        .limit(4)
                                        .map(FramesPanel::nameOf)
                                        .collect(Collectors.joining(", ")));
    }

    private void hold() {
        live.setSelected(false);
        listing.drop();
    }

    @Override
    void refresh(Moment moment) {
        if (live.isSelected() && listing.isIdle()) {
            list();
        }
    }

    /** Null if it would pass everything. */
    private @Nullable Predicate<FrameLine> filter() {
        String typed = PlayerText.clean(unit.getText());
        String wanted = kind.getValue();
        if (typed.isEmpty() && wanted.equals(ANY_KIND)) {
            return null;
        }
        int id = subject.client
                .view()
                .flatMap(view -> Words.find(view.units(), typed))
                .map(Unit::id)
                .orElseGet(() -> idIn(typed));
        return line -> (typed.isEmpty() || line.unit() == id)
                && (wanted.equals(ANY_KIND) || line.kind().equals(wanted));
    }

    /** For a unit that has gone out of view. */
    private static int idIn(String typed) {
        String digits = typed.substring(typed.lastIndexOf('#') + 1);
        return digits.matches("[0-9]{1,9}") ? Integer.parseInt(digits) : -1;
    }

    private void list() {
        Predicate<FrameLine> filter = filter();
        listing.of(entries -> listingOf(entries, filter), this::show);
    }

    private static Listing listingOf(List<Entry> journal, @Nullable Predicate<FrameLine> filter) {
        List<Entry> entries = Journal.inLastZone(journal);
        return new Listing(
                entries,
                Journal.backward(entries)
                        .filter(Entry::hasPlayed)
                        .map(Entry::getPlayed)
                        .filter(played -> filter == null
                                || FrameLine.allOf(played).stream().anyMatch(filter))
                        .toList());
    }

    private void show(Listing found) {
        listed = found.entries();
        frames.getSelectionModel().clearSelection();
        frames.getItems().setAll(found.frames());
        frames.scrollTo(0);
        aside.setText(Amounts.frames(found.frames().size()));
        if (live.isSelected()) {
            frameHeading.setText("");
            lines.setText(tr("Pick a frame to decode it."));
            bytes.setText("");
        }
    }

    /** Drops the filter, which might hide it. */
    void pick(long number) {
        unit.clear();
        kind.setValue(ANY_KIND);
        hold();
        listing.of(entries -> listingOf(entries, null), found -> {
            show(found);
            found.frames().stream()
                    .filter(played -> played.getNumber() == number)
                    .findFirst()
                    .ifPresentOrElse(
                            played -> {
                                frames.getSelectionModel().select(played);
                                frames.scrollTo(
                                        Math.max(0, frames.getSelectionModel().getSelectedIndex() - ROWS / 2));
                            },
                            () -> {
                                frameHeading.setText(tr("Frame %d", number));
                                lines.setText(
                                        tr("It is not among the frames that were played in the last two minutes."));
                                bytes.setText("");
                            });
        });
    }

    private void read(Played played) {
        List<Entry> entries = listed;
        Predicate<FrameLine> filter = Objects.requireNonNullElse(filter(), line -> true);
        subject.replay().ifPresent(replay -> replay.seekFrame(played.getIndex()));
        reading.of(newer -> describe(played, entries, filter), text -> {
            ByteString frame = FrameLine.bytesOf(played);
            frameHeading.setText(
                    played.getState()
                            ? tr(
                                    "Frame %d: %s, as state sync showed it",
                                    played.getNumber(), Amounts.bytes(frame.size()))
                            : tr("Frame %d: %s", played.getNumber(), Amounts.bytes(frame.size())));
            lines.setText(text.isEmpty() ? tr("Nothing happens in it: each unit only takes its step.") : text);
            bytes.setText(HexFormat.ofDelimiter(" ")
                            .formatHex(frame.substring(0, Math.min(frame.size(), MAX_BYTES_SHOWN))
                                    .toByteArray())
                    + (frame.size() > MAX_BYTES_SHOWN ? " …" : ""));
        });
    }

    /** The frame knows only ids, so the world is played up to it for the names. */
    private static String describe(Played played, List<Entry> entries, Predicate<FrameLine> filter) {
        Reel reel = Reel.upTo(entries, played.getIndex());
        List<FrameLine> all = FrameLine.allOf(played).stream().filter(filter).toList();
        return all.stream()
                .limit(MAX_LINES)
                .map(line -> describe(line, reel))
                .collect(Collectors.joining(
                        "\n",
                        "",
                        all.size() > MAX_LINES
                                ? "\n" + tr("and %d more; a filter narrows them", all.size() - MAX_LINES)
                                : ""));
    }

    private static String describe(FrameLine line, Reel reel) {
        String text = relayed(line.text()) + " (" + line.bytes() + "\u00a0B)";
        if (line.unit() == 0) {
            return text;
        }
        Unit about = reel.units().getOrDefault(line.unit(), reel.before().get(line.unit()));
        return (about == null ? "#" + line.unit() : Words.name(about)) + ": " + text;
    }
}
