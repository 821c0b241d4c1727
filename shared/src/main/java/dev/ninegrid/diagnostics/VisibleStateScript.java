package dev.ninegrid.diagnostics;

import static dev.ninegrid.diagnostics.JavaSource.literal;
import static dev.ninegrid.diagnostics.JavaSource.point;
import static dev.ninegrid.diagnostics.JavaSource.quoted;

import dev.ninegrid.journal.ReplayedWorld;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The lines with which an exported test gives a fresh zone the state that a recording's frames show. */
final class VisibleStateScript {
    /** With the test's own lines, they must fit into the 64 KB of one method. */
    private static final int MAX_LINES = 500;

    private final List<String> placements = new ArrayList<>();
    private final List<String> values = new ArrayList<>();

    /** Covers the units that are not players, the nearest to a player first. */
    VisibleStateScript(ReplayedWorld replayed, List<Unit> players, Function<Unit, String> variables) {
        placements.add("RecordedState state = RecordedState.of(world.zone("
                + quoted(replayed.map().getName()) + "));");
        List<Unit> units = replayed.units().values().stream()
                .filter(unit -> !unit.isPlayer() && !unit.isProjectile())
                .sorted(Comparator.<Unit>comparingInt(unit -> distanceToNearest(unit, players))
                        .thenComparingInt(Unit::id))
                .toList();
        for (Unit unit : units) {
            if (placements.size() + values.size() >= MAX_LINES) {
                placements.add("// The units that were further away are left out.");
                return;
            }
            add(unit, variables.apply(unit));
        }
        Bounds known = knownArea(replayed);
        placements.add("state.removeOtherUnits(%s, %s);"
                .formatted(
                        point(new Position(known.minX(), known.minY())),
                        point(new Position(known.maxX(), known.maxY()))));
    }

    private static int distanceToNearest(Unit unit, List<Unit> players) {
        return players.stream()
                .mapToInt(player -> player.position().distanceTo(unit.position()))
                .min()
                .orElse(0);
    }

    private void add(Unit unit, String variable) {
        placements.add("Unit %s = state.place(%s, %s, %s);"
                .formatted(variable, quoted(unit.kind()), quoted(unit.name()), point(unit.position())));
        values.addAll(attributesOf(variable, unit.attributes()));
        Motion motion = unit.motion();
        if (motion != null) {
            values.add(variable + ".walkTo(" + point(motion.last()) + ");");
        }
    }

    /** The area in which the recording has every unit. */
    private static Bounds knownArea(ReplayedWorld replayed) {
        Wire.MapInfo map = replayed.map();
        if (replayed.viewer() == 0) {
            return new Bounds(
                    map.getMin().getX(),
                    map.getMin().getY(),
                    map.getMax().getX(),
                    map.getMax().getY());
        }
        var grid = new CellGrid(map.getCellSize());
        Bounds centre = grid.boundsOf(WorldCodec.decodeCell(replayed.header().getCentre()));
        int reach = grid.cellSize() - grid.margin();
        return new Bounds(centre.minX() - reach, centre.minY() - reach, centre.maxX() + reach, centre.maxY() + reach);
    }

    /** The lines that put the units in place. */
    List<String> placements() {
        return placements;
    }

    /** The lines that set the units' values. They come after a join, which runs the handlers of the spawns. */
    List<String> values() {
        return values;
    }

    /** The lines that give a player their public attributes and, in their own view, their private ones and items. */
    static List<String> valuesOfPlayer(ReplayedWorld replayed, Unit player, String expression) {
        var lines = new ArrayList<>(attributesOf(expression, player.attributes()));
        if (player.id() == replayed.viewer()) {
            Wire.Frame header = replayed.header();
            lines.addAll(attributesOf(
                    expression, AttributeCodec.decode(header.getAttributes().getByNameMap())));
            lines.add("state.setItems(%s, Map.ofEntries(%s));"
                    .formatted(
                            expression,
                            new TreeMap<>(header.getItems().getByNameMap())
                                    .entrySet().stream()
                                            .map(item ->
                                                    "Map.entry(" + quoted(item.getKey()) + ", " + item.getValue() + ")")
                                            .collect(Collectors.joining(", "))));
        }
        return lines;
    }

    private static List<String> attributesOf(String unit, Map<String, Object> attributes) {
        return new TreeMap<>(attributes)
                .entrySet().stream()
                        .filter(attribute -> !attribute.getKey().equals(Unit.OPEN))
                        .map(attribute -> "state.set(%s, %s, %s);"
                                .formatted(unit, quoted(attribute.getKey()), literal(attribute.getValue())))
                        .toList();
    }
}
