package dev.ninegrid.fx.workbench.inspect;

import static dev.ninegrid.fx.language.UiText.later;
import static dev.ninegrid.fx.language.UiText.tr;
import static dev.ninegrid.fx.language.UiText.trAs;

import dev.ninegrid.client.View;
import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.diagnostics.FrameItemDescription;
import dev.ninegrid.fx.draw.Palette;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.draw.ShapeRenderer;
import dev.ninegrid.fx.workbench.glossary.Glossary;
import dev.ninegrid.fx.workbench.glossary.Term;
import dev.ninegrid.fx.workbench.tool.JournalQuery;
import dev.ninegrid.fx.workbench.tool.SelectedUnitRow;
import dev.ninegrid.fx.workbench.tool.ToolContext;
import dev.ninegrid.fx.workbench.tool.ToolPanel;
import dev.ninegrid.fx.workbench.tool.WorkbenchTool;
import dev.ninegrid.fx.workbench.widget.FrameLinkText;
import dev.ninegrid.fx.workbench.widget.WorkbenchControls;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.FrameRate;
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

/** Shows what is known about the selected unit: from the client's view and, with the debug role, from the server. */
public final class UnitInspectorPanel extends ToolPanel {
    private static final int COMMANDS_SHOWN = 6;
    private static final int WAYPOINTS_SHOWN = 6;
    private static final String NONE = "–";

    private enum InspectedField {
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

        InspectedField(String caption) {
            this.caption = caption;
        }
    }

    private final ToolContext context;
    private final SelectedUnitRow picked;
    private final JournalQuery query;
    private final GridPane facts = new GridPane();
    private final Map<InspectedField, Label> values = new EnumMap<>(InspectedField.class);
    private final FrameLinkText commands;
    private final Label note = WorkbenchControls.note("muted", "");

    public UnitInspectorPanel(ToolContext context, LongConsumer showFrame) {
        super("inspector", WorkbenchTool.INSPECTOR);
        this.context = context;
        query = new JournalQuery(context.debugger());
        commands = new FrameLinkText("commands", showFrame);
        picked = new SelectedUnitRow("inspected-unit", context);
        facts.getStyleClass().add("figures");
        for (InspectedField field : InspectedField.values()) {
            Label value = WorkbenchControls.note("value", "");
            Label caption = WorkbenchControls.caption(tr(field.caption));
            caption.managedProperty().bind(value.managedProperty());
            caption.visibleProperty().bind(value.managedProperty());
            Term[] terms = termsOf(field);
            if (terms.length > 0) {
                explain(caption, terms);
            }
            GridPane.setValignment(caption, VPos.TOP);
            facts.addRow(values.size(), caption, value);
            values.put(field, value);
        }
        getChildren()
                .addAll(
                        picked,
                        facts,
                        explain(WorkbenchControls.caption(tr("Recent commands")), Glossary.COMMAND),
                        commands,
                        note);
    }

    private static Term[] termsOf(InspectedField field) {
        return switch (field) {
            case CELL -> new Term[] {Glossary.CELL, Glossary.MARGIN};
            case PATH -> new Term[] {Glossary.WAYPOINT};
            case ATTRIBUTES -> new Term[] {Glossary.ATTRIBUTE};
            case DEFAULTS -> new Term[] {Glossary.DEFAULTS};
            case OWNER_ONLY -> new Term[] {Glossary.OWNER_ONLY};
            case SERVER_ONLY -> new Term[] {Glossary.SERVER_ONLY};
            case TIMERS -> new Term[] {Glossary.TIMER};
            case WATCHERS -> new Term[] {Glossary.WATCHER};
            case KIND, STATE, ITEMS -> new Term[0];
        };
    }

    @Override
    protected void refresh(RenderState state) {
        Optional<Wire.ZoneReport.Inspection> inspection = context.inspection();
        picked.refresh(state.view());
        values.values().forEach(value -> value.setText(""));
        context.unit()
                .ifPresentOrElse(
                        unit -> describe(unit, inspection, state.view()),
                        () -> put(InspectedField.STATE, tr("out of view, or gone")));
        note.setText(inspection.isPresent() ? "" : missingDetailsNote());
        int id = context.unitId();
        if (state.view().unit(id).isEmpty() && inspection.isPresent()) {
            var lines = new ArrayList<>(UserMessageCodec.decode(
                    inspection.get().getCommandsList(), inspection.get().getKeyedCommandsList()));
            Collections.reverse(lines);
            showCommands(lines.stream().limit(COMMANDS_SHOWN).toList());
        } else if (query.isIdle()) {
            query.run(entries -> FrameItemDescription.lastCommands(entries, id, COMMANDS_SHOWN), this::showCommands);
        }
    }

    private String missingDetailsNote() {
        if (context.replay().isPresent()) {
            return tr("A recording holds nothing that is private to others.");
        }
        String refusal = context.refusal();
        return refusal.isEmpty()
                ? ""
                : tr("This shows only what your client knows. The server refused to give more: %s", refusal);
    }

    private void showCommands(List<UserMessage> lines) {
        commands.show(lines.isEmpty() ? NONE : tr(UserMessage.join("\n", lines)));
    }

    private void describe(Unit unit, Optional<Wire.ZoneReport.Inspection> inspection, View view) {
        put(InspectedField.KIND, unit.kind() + " #" + unit.id());
        put(
                InspectedField.STATE,
                stateOf(
                        unit,
                        inspection.filter(Wire.ZoneReport.Inspection::getFrozen).isPresent()));
        Cell under = view.map().grid().cellAt(unit.position());
        put(
                InspectedField.CELL,
                under.equals(unit.cell()) ? under.toString() : tr("%s, in its margin over %s", unit.cell(), under));
        List<Position> path = pathOf(unit, inspection);
        put(
                InspectedField.PATH,
                path.isEmpty()
                        ? NONE
                        : DebugText.path(path.stream().limit(WAYPOINTS_SHOWN).toList())
                                + (path.size() > WAYPOINTS_SHOWN
                                        ? " " + trAs("waypoints", "and %d more", path.size() - WAYPOINTS_SHOWN)
                                        : ""));
        put(InspectedField.ATTRIBUTES, unit.attributes().isEmpty() ? NONE : listOf(unit.attributes()));
        var defaults = new HashMap<>(context.client().game().attributes(view, unit));
        defaults.keySet().removeAll(unit.attributes().keySet());
        defaults.keySet()
                .removeAll(
                        unit.id() == view.self().id()
                                ? view.ownAttributes().keySet()
                                : inspection
                                        .map(found -> found.getOwnerOnlyMap().keySet())
                                        .orElse(Set.of()));
        put(
                InspectedField.DEFAULTS,
                context.replay().filter(ReplayClient::isOfZone).isPresent() ? "" : listOf(defaults));
        if (inspection.isPresent()) {
            describe(inspection.get());
            return;
        }
        if (unit.id() == view.self().id()) {
            put(InspectedField.OWNER_ONLY, listOf(view.ownAttributes()));
            put(InspectedField.ITEMS, listOf(view.items()));
        }
        put(
                InspectedField.WATCHERS,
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
        put(InspectedField.OWNER_ONLY, listOf(AttributeCodec.decode(inspection.getOwnerOnlyMap())));
        put(InspectedField.SERVER_ONLY, listOf(AttributeCodec.decode(inspection.getServerOnlyMap())));
        put(InspectedField.ITEMS, listOf(inspection.getItems().getByNameMap()));
        var timers = new HashMap<String, String>();
        inspection
                .getTimers()
                .getByNameMap()
                .forEach((name, frames) ->
                        timers.put(name, String.format(Locale.ROOT, "%.1f s", (double) frames / FrameRate.PER_SECOND)));
        put(InspectedField.TIMERS, listOf(timers));
        put(
                InspectedField.WATCHERS,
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
            parts.add(tr(DebugText.speed(motion.speed())));
        }
        parts.add(tr("at %s, facing %d°", DebugText.place(unit.position()), unit.facing()));
        if (unit.away()) {
            parts.add(tr("away"));
        }
        if (unit.hidden()) {
            parts.add(tr("hidden"));
        }
        if (frozen) {
            parts.add(tr("frozen"));
        }
        return String.join(" · ", parts);
    }

    private void put(InspectedField field, String text) {
        Objects.requireNonNull(values.get(field)).setText(UntrustedText.clean(text));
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
    public void draw(ShapeRenderer shapes, RenderState state) {
        state.view()
                .unit(context.unitId())
                .filter(Unit::isMoving)
                .ifPresent(unit -> shapes.path(
                        Stream.concat(Stream.of(state.positionOf(unit)), pathOf(unit, context.inspection()).stream())
                                .toList(),
                        Palette.TEXT,
                        2));
        picked.draw(shapes, state);
    }
}
