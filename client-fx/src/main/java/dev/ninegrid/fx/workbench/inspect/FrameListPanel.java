package dev.ninegrid.fx.workbench.inspect;

import static dev.ninegrid.fx.language.UiText.tr;

import com.google.protobuf.ByteString;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.diagnostics.FrameItemDescription;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.language.UiText;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.tool.JournalQuery;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.PluralText;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Unit;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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

/** Lists the journal's frames in which something happened, newest first, and decodes the one that is picked. */
public final class FrameListPanel extends ToolPanel {
    private static final String ANY_KIND = "";

    /** What a frame carries even if nothing happened in it. Such frames are listed only when a filter asks for them. */
    private static final Set<String> ROUTINE_KINDS = Set.of("checksum", "header");

    private static final long NO_FRAME = -1;
    private static final int MAX_LINES = 200;
    private static final int MAX_BYTES_SHOWN = 1_024;
    private static final double ROW_HEIGHT = 20;
    private static final int ROWS = 8;

    private final ToolContext context;
    private final JournalQuery listing;
    private final JournalQuery reading;
    private final TextField unit = new TextField();
    private final ComboBox<String> kind = new ComboBox<>();
    private final ToggleButton live = WorkbenchControls.toggle("live", tr("Live"), this::list);
    private final ListView<Played> frames = new ListView<>();
    private final Label frameHeading = WorkbenchControls.note("heading", "");
    private final Label lines = WorkbenchControls.note("value", "");
    private final Label bytes = WorkbenchControls.note("bytes", "");
    private final Label placeholder = WorkbenchControls.caption("");
    private List<Entry> listed = List.of();

    private record FrameListing(List<Entry> entries, List<Played> frames, int total) {}

    public FrameListPanel(ToolContext context) {
        super("frames", WorkbenchTool.FRAMES);
        this.context = context;
        listing = new JournalQuery(context.debugger());
        reading = new JournalQuery(context.debugger());
        unit.setId("filter-unit");
        unit.setPromptText(tr("any unit: name or #id"));
        unit.textProperty().addListener((property, was, now) -> list());
        HBox.setHgrow(unit, Priority.ALWAYS);
        kind.setId("filter-kind");
        kind.getItems().add(ANY_KIND);
        kind.getItems().addAll(UserMessage.englishOf(FrameItemDescription.KINDS));
        kind.setCellFactory(list -> cellOf(FrameListPanel::nameOf));
        kind.setButtonCell(cellOf(FrameListPanel::nameOf));
        kind.setValue(ANY_KIND);
        kind.setMinWidth(USE_PREF_SIZE);
        kind.valueProperty().addListener((property, was, now) -> list());
        live.setSelected(true);
        frames.setId("frame-list");
        frames.setFixedCellSize(ROW_HEIGHT);
        frames.setPrefHeight(ROWS * ROW_HEIGHT + 2);
        setVgrow(frames, Priority.ALWAYS);
        frames.setPlaceholder(placeholder);
        frames.setCellFactory(list -> cellOf(FrameListPanel::summaryOf));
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
        explain(frameHeading, Glossary.FRAME);
        explain(lines, Glossary.COMMAND, Glossary.CHECKSUM, Glossary.SNAPSHOT);
        getChildren().addAll(WorkbenchControls.row(unit, kind, live), frames, frameHeading, lines, bytes);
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
        return FrameItemDescription.KINDS.stream()
                .filter(known -> known.english().equals(kind))
                .findFirst()
                .map(UiText::tr)
                .orElse(tr("any type"));
    }

    private static String summaryOf(Played played) {
        List<FrameItemDescription> all = FrameItemDescription.allOf(played);
        return "%d  ·  %d B  ·  %s"
                .formatted(
                        played.getNumber(),
                        FrameItemDescription.bytesOf(played).size(),
                        all.isEmpty()
                                ? tr("nothing")
                                : all.stream()
                                        .map(FrameItemDescription::kind)
                                        .distinct()
                                        .limit(4)
                                        .map(FrameListPanel::nameOf)
                                        .collect(Collectors.joining(", ")));
    }

    private void hold() {
        live.setSelected(false);
        listing.cancel();
    }

    @Override
    protected void refresh(RenderState state) {
        if (live.isSelected() && listing.isIdle()) {
            list();
        }
    }

    /** The current filter, or null if it would match everything. */
    private @Nullable Predicate<FrameItemDescription> filter() {
        String typed = UntrustedText.clean(unit.getText());
        String wanted = kind.getValue();
        if (typed.isEmpty() && wanted.equals(ANY_KIND)) {
            return null;
        }
        int id = context.client()
                .view()
                .flatMap(view -> DebugText.find(view.units(), typed))
                .map(Unit::id)
                .orElseGet(() -> idIn(typed));
        return line -> (typed.isEmpty() || line.unit() == id)
                && (wanted.equals(ANY_KIND) || line.kind().equals(wanted));
    }

    /** Parses "#id", which also finds a unit that has gone out of view. */
    private static int idIn(String typed) {
        String digits = typed.substring(typed.lastIndexOf('#') + 1);
        return digits.matches("[0-9]{1,9}") ? Integer.parseInt(digits) : -1;
    }

    private void list() {
        Predicate<FrameItemDescription> filter = filter();
        placeholder.setText(filter == null ? tr("Nothing has happened in view lately") : tr("No frames match"));
        listing.run(entries -> listingOf(entries, filter, NO_FRAME), this::show);
    }

    /** @param included the number of a frame to list even if nothing in it matches */
    private static FrameListing listingOf(
            List<Entry> journal, @Nullable Predicate<FrameItemDescription> filter, long included) {
        Predicate<FrameItemDescription> wanted = filter != null ? filter : line -> !ROUTINE_KINDS.contains(line.kind());
        List<Entry> entries = Journal.inLastZone(journal);
        List<Played> all = Journal.backward(entries)
                .filter(Entry::hasPlayed)
                .map(Entry::getPlayed)
                .toList();
        return new FrameListing(
                entries,
                all.stream()
                        .filter(played -> played.getNumber() == included
                                || FrameItemDescription.allOf(played).stream().anyMatch(wanted))
                        .toList(),
                all.size());
    }

    private void show(FrameListing found) {
        listed = found.entries();
        frames.getSelectionModel().clearSelection();
        frames.getItems().setAll(found.frames());
        frames.scrollTo(0);
        headerNote().setText(tr("%,d of %s", found.frames().size(), PluralText.frames(found.total())));
        if (live.isSelected()) {
            frameHeading.setText("");
            lines.setText(tr("Pick a frame to decode it."));
            bytes.setText("");
        }
    }

    /** Selects a frame by number. Clears the filter, which might hide it. */
    public void pick(long number) {
        unit.clear();
        kind.setValue(ANY_KIND);
        hold();
        listing.run(entries -> listingOf(entries, null, number), found -> {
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
        Predicate<FrameItemDescription> filter = Objects.requireNonNullElse(filter(), line -> true);
        context.replay().ifPresent(replay -> replay.seekFrame(played.getIndex()));
        reading.run(newer -> describe(played, entries, filter), text -> {
            ByteString frame = FrameItemDescription.bytesOf(played);
            frameHeading.setText(
                    played.getState()
                            ? tr(
                                    "Frame %d: %s, as state sync showed it",
                                    played.getNumber(), PluralText.bytes(frame.size()))
                            : tr("Frame %d: %s", played.getNumber(), PluralText.bytes(frame.size())));
            lines.setText(text.isEmpty() ? tr("This frame has no commands. Units only keep moving.") : text);
            bytes.setText(HexFormat.ofDelimiter(" ")
                            .formatHex(frame.substring(0, Math.min(frame.size(), MAX_BYTES_SHOWN))
                                    .toByteArray())
                    + (frame.size() > MAX_BYTES_SHOWN ? " …" : ""));
        });
    }

    /** A frame contains only unit ids, so the journal is replayed up to it to find the names. */
    private static String describe(Played played, List<Entry> entries, Predicate<FrameItemDescription> filter) {
        ReplayedWorld replayed = ReplayedWorld.upTo(entries, played.getIndex());
        List<FrameItemDescription> all =
                FrameItemDescription.allOf(played).stream().filter(filter).toList();
        return all.stream()
                .limit(MAX_LINES)
                .map(line -> describe(line, replayed))
                .collect(Collectors.joining(
                        "\n",
                        "",
                        all.size() > MAX_LINES
                                ? "\n" + tr("and %d more; a filter narrows them", all.size() - MAX_LINES)
                                : ""));
    }

    private static String describe(FrameItemDescription line, ReplayedWorld replayed) {
        String text = tr(line.text()) + " (" + line.bytes() + "\u00a0B)";
        if (line.unit() == 0) {
            return text;
        }
        Unit about =
                replayed.units().getOrDefault(line.unit(), replayed.before().get(line.unit()));
        return (about == null ? "#" + line.unit() : DebugText.name(about)) + ": " + text;
    }
}
