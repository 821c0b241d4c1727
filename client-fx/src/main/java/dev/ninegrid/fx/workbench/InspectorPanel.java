package dev.ninegrid.fx.workbench;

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
    private static final String NONE = "\u2013";

    private final Subject subject;
    private final Study study;
    private final GridPane facts = new GridPane();
    private final Map<String, Label> values = new HashMap<>();
    private final Sentence commands;
    private final Label note = Widgets.note("muted", "");

    InspectorPanel(Subject subject, LongConsumer showFrame) {
        super("inspector", Tool.INSPECTOR);
        this.subject = subject;
        study = new Study(subject.debugger);
        commands = new Sentence("commands", showFrame);
        aside.setText("click a unit");
        facts.getStyleClass().add("figures");
        for (String name : List.of(
                "Unit",
                "State",
                "Cell",
                "Path",
                "Attributes",
                "Defaults",
                "Owner only",
                "Server only",
                "Items",
                "Timers",
                "Watchers")) {
            Label value = Widgets.note("value", "");
            Label caption = Widgets.caption(name);
            caption.managedProperty().bind(value.managedProperty());
            caption.visibleProperty().bind(value.managedProperty());
            GridPane.setValignment(caption, VPos.TOP);
            facts.addRow(values.size(), caption, value);
            values.put(name, value);
        }
        getChildren().addAll(facts, Widgets.caption("Recent commands"), commands, note);
    }

    @Override
    void refresh(Moment moment) {
        Optional<Wire.ZoneReport.Inspection> inspection = subject.inspection();
        values.values().forEach(value -> value.setText(""));
        subject.unit()
                .ifPresentOrElse(
                        unit -> describe(unit, inspection, moment.view()),
                        () -> put("Unit", "#" + subject.unitId() + " is out of view, or gone"));
        note.setText(
                inspection.isPresent()
                        ? ""
                        : subject.replay().isPresent()
                                ? "A recording holds nothing that is private to others."
                                : subject.refusal.get().isEmpty()
                                        ? ""
                                        : "This is what your own view tells. The server would tell more, but answers: "
                                                + subject.refusal.get());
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

    private void showCommands(List<String> lines) {
        commands.show(lines.isEmpty() ? NONE : String.join("\n", lines));
    }

    private void describe(Unit unit, Optional<Wire.ZoneReport.Inspection> inspection, View view) {
        Motion motion = unit.motion();
        put("Unit", (unit.name().isEmpty() ? "" : unit.name() + " \u00b7 ") + unit.kind() + " #" + unit.id());
        put(
                "State",
                (motion == null
                                ? "standing"
                                : (motion.pushed() ? "knocked back, " : "walking, ") + Words.speed(motion.speed())
                                        + ",")
                        + " at " + Words.place(unit.position()) + ", facing " + unit.facing() + "\u00b0"
                        + (unit.away() ? ", away" : "")
                        + (inspection
                                        .filter(Wire.ZoneReport.Inspection::getFrozen)
                                        .isPresent()
                                ? ", frozen"
                                : ""));
        Cell under = view.map().grid().cellAt(unit.position());
        put("Cell", unit.cell() + (under.equals(unit.cell()) ? "" : ", in its margin over " + under));
        List<Position> path = pathOf(unit, inspection);
        put(
                "Path",
                path.isEmpty()
                        ? NONE
                        : Words.path(path.stream().limit(WAYPOINTS_SHOWN).toList())
                                + (path.size() > WAYPOINTS_SHOWN
                                        ? " and " + (path.size() - WAYPOINTS_SHOWN) + " more"
                                        : ""));
        put("Attributes", unit.attributes().isEmpty() ? NONE : listOf(unit.attributes()));
        var defaults = new HashMap<>(subject.client.game().attributes(view, unit));
        defaults.keySet().removeAll(unit.attributes().keySet());
        defaults.keySet()
                .removeAll(
                        unit.id() == view.self().id()
                                ? view.ownAttributes().keySet()
                                : inspection
                                        .map(found -> found.getOwnerOnlyMap().keySet())
                                        .orElse(Set.of()));
        put("Defaults", subject.replay().filter(Replay::isOfZone).isPresent() ? "" : listOf(defaults));
        if (inspection.isPresent()) {
            describe(inspection.get());
            return;
        }
        if (unit.id() == view.self().id()) {
            put("Owner only", listOf(view.ownAttributes()));
            put("Items", listOf(view.items()));
        }
        put(
                "Watchers",
                view.units().stream()
                        .filter(other -> other.isPlayer()
                                && !other.away()
                                && other.cell().sees(unit.cell()))
                        .map(Unit::name)
                        .sorted()
                        .collect(Collectors.joining(", ", "of those in view: ", "")));
    }

    private void describe(Wire.ZoneReport.Inspection inspection) {
        put("Owner only", listOf(AttributeCodec.decode(inspection.getOwnerOnlyMap())));
        put("Server only", listOf(AttributeCodec.decode(inspection.getServerOnlyMap())));
        put("Items", listOf(inspection.getItems().getByNameMap()));
        var timers = new HashMap<String, String>();
        inspection
                .getTimers()
                .getByNameMap()
                .forEach((name, frames) ->
                        timers.put(name, String.format(Locale.ROOT, "%.1f s", (double) frames / Frames.PER_SECOND)));
        put("Timers", listOf(timers));
        put(
                "Watchers",
                inspection.getWatchersCount() == 0 ? "nobody" : String.join(", ", inspection.getWatchersList()));
    }

    private void put(String name, String text) {
        Objects.requireNonNull(values.get(name)).setText(PlayerText.clean(text));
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
                        Palette.GREEN,
                        2));
        mark(pen, moment, subject);
    }

    static void mark(Pen pen, Moment moment, Subject subject) {
        moment.view().unit(subject.unitId()).map(moment::placeOf).ifPresent(place -> {
            pen.ring(place, 22, Palette.faded(Palette.NIGHT, 0.6), 5);
            pen.ring(place, 22, Palette.GREEN, 3);
        });
    }
}
