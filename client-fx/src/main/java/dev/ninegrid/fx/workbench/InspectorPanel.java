package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.language.Phrases.later;
import static dev.ninegrid.fx.language.Phrases.relayed;
import static dev.ninegrid.fx.language.Phrases.tr;
import static dev.ninegrid.fx.language.Phrases.trAs;

import dev.ninegrid.client.Replay;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.Pen;
import dev.ninegrid.fx.view.Moment;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.why.FrameLine;
import dev.ninegrid.why.Words;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;

/** All that is known of the unit in hand: from the view, and with the debug role from the server. */
final class InspectorPanel extends Panel {
    private static final int COMMANDS_SHOWN = 6;
    private static final int WAYPOINTS_SHOWN = 6;
    private static final String NONE = "–";

    private enum Fact {
        KIND(later("Kind")),
        STATE(later("State")),
        CELL(later("Cell")),
        PATH(later("Path")),
        ATTRIBUTES(later("Attributes")),
        DEFAULTS(later("Defaults")),
        OWNER_ONLY(later("Owner only")),
        SERVER_ONLY(later("Server only")),
        ITEMS(later("Items")),
        TIMERS(later("Timers")),
        WATCHERS(later("Watchers"));

        final String caption;

        Fact(String caption) {
            this.caption = caption;
        }
    }

    private final Subject subject;
    private final PickedUnit picked;
    private final Study study;
    private final GridPane facts = new GridPane();
    private final Map<Fact, Label> values = new EnumMap<>(Fact.class);
    private final Sentence commands;
    private final Label note = Widgets.note("muted", "");

    InspectorPanel(Subject subject, LongConsumer showFrame) {
        super("inspector", Tool.INSPECTOR);
        this.subject = subject;
        study = new Study(subject.debugger);
        commands = new Sentence("commands", showFrame);
        picked = new PickedUnit("inspected-unit", subject);
        facts.getStyleClass().add("figures");
        for (Fact fact : Fact.values()) {
            Label value = Widgets.note("value", "");
            Label caption = Widgets.caption(tr(fact.caption));
            caption.managedProperty().bind(value.managedProperty());
            caption.visibleProperty().bind(value.managedProperty());
            GridPane.setValignment(caption, VPos.TOP);
            facts.addRow(values.size(), caption, value);
            values.put(fact, value);
        }
        getChildren().addAll(picked, facts, Widgets.caption(tr("Recent commands")), commands, note);
    }

    @Override
    void refresh(Moment moment) {
        Optional<Wire.ZoneReport.Inspection> inspection = subject.inspection();
        picked.refresh(moment.view());
        values.values().forEach(value -> value.setText(""));
        subject.unit()
                .ifPresentOrElse(
                        unit -> describe(unit, inspection, moment.view()),
                        () -> put(Fact.STATE, tr("out of view, or gone")));
        note.setText(inspection.isPresent() ? "" : whyNotMore());
        int id = subject.unitId();
        if (moment.view().unit(id).isEmpty() && inspection.isPresent()) {
            var lines = new ArrayList<>(inspection.get().getCommandsList());
            Collections.reverse(lines);
            showCommands(
                    lines.stream().limit(COMMANDS_SHOWN).map(PlayerText::clean).toList());
        } else if (study.isIdle()) {
            study.of(entries -> FrameLine.lastCommands(entries, id, COMMANDS_SHOWN), this::showCommands);
        }
    }

    private String whyNotMore() {
        if (subject.replay().isPresent()) {
            return tr("A recording holds nothing that is private to others.");
        }
        String refusal = subject.refusal.get();
        return refusal.isEmpty()
                ? ""
                : tr("This is what your own view tells. The server would tell more, but answers: %s", refusal);
    }

    private void showCommands(List<String> lines) {
        commands.show(lines.isEmpty() ? NONE : relayed(String.join("\n", lines)));
    }

    private void describe(Unit unit, Optional<Wire.ZoneReport.Inspection> inspection, View view) {
        put(Fact.KIND, unit.kind() + " #" + unit.id());
        put(
                Fact.STATE,
                stateOf(
                        unit,
                        inspection.filter(Wire.ZoneReport.Inspection::getFrozen).isPresent()));
        Cell under = view.map().grid().cellAt(unit.position());
        put(
                Fact.CELL,
                under.equals(unit.cell()) ? under.toString() : tr("%s, in its margin over %s", unit.cell(), under));
        List<Position> path = pathOf(unit, inspection);
        put(
                Fact.PATH,
                path.isEmpty()
                        ? NONE
                        : Words.path(path.stream().limit(WAYPOINTS_SHOWN).toList())
                                + (path.size() > WAYPOINTS_SHOWN
                                        ? " " + trAs("waypoints", "and %d more", path.size() - WAYPOINTS_SHOWN)
                                        : ""));
        put(Fact.ATTRIBUTES, unit.attributes().isEmpty() ? NONE : listOf(unit.attributes()));
        var defaults = new HashMap<>(subject.client.game().attributes(view, unit));
        defaults.keySet().removeAll(unit.attributes().keySet());
        defaults.keySet()
                .removeAll(
                        unit.id() == view.self().id()
                                ? view.ownAttributes().keySet()
                                : inspection
                                        .map(found -> found.getOwnerOnlyMap().keySet())
                                        .orElse(Set.of()));
        put(Fact.DEFAULTS, subject.replay().filter(Replay::isOfZone).isPresent() ? "" : listOf(defaults));
        if (inspection.isPresent()) {
            describe(inspection.get());
            return;
        }
        if (unit.id() == view.self().id()) {
            put(Fact.OWNER_ONLY, listOf(view.ownAttributes()));
            put(Fact.ITEMS, listOf(view.items()));
        }
        put(
                Fact.WATCHERS,
                tr(
                        "of those in view: %s",
                        view.units().stream()
                                .filter(other -> other.isPlayer()
                                        && !other.away()
                                        && other.cell().sees(unit.cell()))
                                .map(Unit::name)
                                .sorted()
                                .collect(Collectors.joining(", "))));
    }

    private void describe(Wire.ZoneReport.Inspection inspection) {
        put(Fact.OWNER_ONLY, listOf(AttributeCodec.decode(inspection.getOwnerOnlyMap())));
        put(Fact.SERVER_ONLY, listOf(AttributeCodec.decode(inspection.getServerOnlyMap())));
        put(Fact.ITEMS, listOf(inspection.getItems().getByNameMap()));
        var timers = new HashMap<String, String>();
        inspection
                .getTimers()
                .getByNameMap()
                .forEach((name, frames) ->
                        timers.put(name, String.format(Locale.ROOT, "%.1f s", (double) frames / Frames.PER_SECOND)));
        put(Fact.TIMERS, listOf(timers));
        put(
                Fact.WATCHERS,
                inspection.getWatchersCount() == 0
                        ? tr("nobody")
                        : inspection.getWatchersList().stream().sorted().collect(Collectors.joining(", ")));
    }

    private static String stateOf(Unit unit, boolean frozen) {
        Motion motion = unit.motion();
        var parts = new ArrayList<String>();
        if (motion == null) {
            parts.add(tr("standing"));
        } else {
            parts.add(motion.pushed() ? tr("knocked back") : tr("walking"));
            parts.add(relayed(Words.speed(motion.speed())));
        }
        parts.add(tr("at %s, facing %d°", Words.place(unit.position()), unit.facing()));
        if (unit.away()) {
            parts.add(tr("away"));
        }
        if (frozen) {
            parts.add(tr("frozen"));
        }
        return String.join(" · ", parts);
    }

    private void put(Fact fact, String text) {
        Objects.requireNonNull(values.get(fact)).setText(PlayerText.clean(text));
    }

    private static String listOf(Map<String, ?> entries) {
        return new TreeMap<>(entries)
                .entrySet().stream()
                        .map(entry -> entry.getKey() + "\u00a0=\u00a0" + entry.getValue())
                        .collect(Collectors.joining(", "));
    }

    /** The view lags the report, so a waypoint may be in both. */
    private static List<Position> pathOf(Unit unit, Optional<Wire.ZoneReport.Inspection> inspection) {
        Motion motion = unit.motion();
        return motion == null
                ? List.of()
                : Stream.concat(
                                motion.waypoints().stream(),
                                inspection.stream()
                                        .flatMap(found -> found.getRouteList().stream())
                                        .map(WorldCodec::decodePosition))
                        .distinct()
                        .toList();
    }

    @Override
    public void draw(Pen pen, Moment moment) {
        moment.view()
                .unit(subject.unitId())
                .filter(Unit::isMoving)
                .ifPresent(unit -> pen.path(
                        Stream.concat(Stream.of(moment.placeOf(unit)), pathOf(unit, subject.inspection()).stream())
                                .toList(),
                        Palette.TEXT,
                        2));
        picked.draw(pen, moment);
    }
}
