package dev.ninegrid.server.zone;

import dev.ninegrid.world.Block;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Checksum;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Grid;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The zone's units, sorted into the cells of the grid, and what has happened in each cell during this frame. */
final class Population {
    /** A unit that has stopped is in the next three snapshots, so that losing one or two does not matter. */
    private static final int FRAMES_FRESH = 8;

    // In order of joining, so that the same history always gives the same bytes.
    private final Map<Integer, Unit> units = new LinkedHashMap<>();
    private final Map<Cell, Set<Integer>> members = new HashMap<>();
    private final Map<Cell, Happenings> happenings = new HashMap<>();

    /** For the units that stopped or turned lately, how many frames ago. */
    private final Map<Integer, Integer> restingFor = new HashMap<>();

    /** Those added since the last step. Viewers take an arrival as it is after the step, so they are told only then. */
    private final Set<Integer> newborn = new LinkedHashSet<>();

    private final Set<Integer> teleported = new LinkedHashSet<>();

    private final List<Unit> stepped = new ArrayList<>();

    private record Happenings(List<Command> commands, List<Integer> leaves, List<Unit> arrivals) {
        Happenings() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        }
    }

    Unit unit(int id) {
        return Objects.requireNonNull(units.get(id));
    }

    Collection<Unit> units() {
        return Collections.unmodifiableCollection(units.values());
    }

    List<Unit> unitsIn(Cell cell) {
        return members.getOrDefault(cell, Set.of()).stream().map(this::unit).toList();
    }

    /** Call before the step. */
    void issue(Command command) {
        Unit unit = unit(command.unitId());
        boolean isEvent = command instanceof Command.Show;
        boolean moves = !isEvent && !(command instanceof Command.Assign);
        units.put(unit.id(), moves ? noteRest(command.applyTo(unit)) : command.applyTo(unit));
        if (isEvent || !newborn.contains(unit.id())) {
            in(unit.cell()).commands().add(command);
        }
        if (command instanceof Command.Place) {
            teleported.add(unit.id());
        }
    }

    /** {@link #regroup} must follow. */
    void step() {
        units.replaceAll((id, unit) -> {
            if (!unit.isMoving() && (teleported.isEmpty() || !teleported.contains(id))) {
                return unit;
            }
            Unit next = noteRest(unit.step());
            stepped.add(next);
            return next;
        });
    }

    /** Puts those who have crossed a border into their new cells. */
    void regroup(Grid grid) {
        stepped.forEach(unit -> reassign(unit, grid));
        stepped.clear();
        newborn.stream()
                .map(this::unit)
                .forEach(unit -> in(unit.cell()).arrivals().add(unit));
        newborn.clear();
    }

    private Unit noteRest(Unit changed) {
        if (!changed.isMoving()) {
            restingFor.put(changed.id(), 0);
        }
        return changed;
    }

    private void reassign(Unit unit, Grid grid) {
        Cell cell = grid.reassign(unit.cell(), unit.position());
        if (!cell.equals(unit.cell())) {
            Unit crossed = unit.inCell(cell);
            units.put(unit.id(), crossed);
            leave(unit);
            arrive(crossed);
        }
    }

    /** Call between frames. */
    void add(Unit unit) {
        newborn.add(unit.id());
        units.put(unit.id(), unit);
        arrive(unit);
    }

    void remove(int id) {
        leave(unit(id));
        units.remove(id);
        newborn.remove(id);
        teleported.remove(id);
    }

    /** Stands every unit on a new map. No block tells of this, so every viewer needs snapshots. */
    void resettle(Grid grid, UnaryOperator<Position> place) {
        members.clear();
        units.replaceAll((id, unit) -> {
            Position position = place.apply(unit.position());
            Unit placed = unit.placedAt(position, grid.cellAt(position));
            arrive(placed);
            return placed;
        });
        happenings.clear();
    }

    private void arrive(Unit unit) {
        members.computeIfAbsent(unit.cell(), cell -> new LinkedHashSet<>()).add(unit.id());
        if (!newborn.contains(unit.id())) {
            in(unit.cell()).arrivals().add(unit);
        }
    }

    private void leave(Unit unit) {
        members.computeIfPresent(unit.cell(), (cell, ids) -> {
            ids.remove(unit.id());
            return ids.isEmpty() ? null : ids;
        });
        if (!newborn.contains(unit.id())) {
            in(unit.cell()).leaves().add(unit.id());
        }
    }

    private Happenings in(Cell cell) {
        return happenings.computeIfAbsent(cell, unused -> new Happenings());
    }

    /** Null if there is nothing to tell. */
    @Nullable
    Block blockOf(Cell cell, boolean withChecksum) {
        Happenings here = happenings.get(cell);
        OptionalInt checksum = withChecksum ? OptionalInt.of(Checksum.of(unitsIn(cell))) : OptionalInt.empty();
        if (here != null) {
            return new Block(cell, here.commands(), here.leaves(), here.arrivals(), checksum);
        }
        return withChecksum ? new Block(cell, List.of(), List.of(), List.of(), checksum) : null;
    }

    /** Those of the whole zone. */
    Stream<Block> blocks(Predicate<Cell> withChecksum) {
        return Stream.concat(
                        happenings.keySet().stream(), members.keySet().stream().filter(withChecksum))
                .distinct()
                .flatMap(cell -> Stream.ofNullable(blockOf(cell, withChecksum.test(cell))));
    }

    Stream<Command> commandsFor(int id) {
        return happenings.values().stream()
                .flatMap(here -> here.commands().stream())
                .filter(command -> command.unitId() == id);
    }

    /** The units still here that have changed in this frame in any way but by walking. */
    List<Unit> alteredIn(Cell cell) {
        Happenings here = happenings.get(cell);
        return here == null
                ? List.of()
                : here.commands().stream()
                        .filter(command -> command instanceof Command.Away
                                || command instanceof Command.Assign
                                || command instanceof Command.Place)
                        .map(Command::unitId)
                        .distinct()
                        .filter(members.getOrDefault(cell, Set.of())::contains)
                        .map(this::unit)
                        .toList();
    }

    List<Command> teleportsTo(Cell cell) {
        return teleported.stream()
                .map(this::unit)
                .filter(unit -> unit.cell().equals(cell))
                .<Command>map(unit -> new Command.Place(unit.id(), unit.position()))
                .toList();
    }

    /** The units that came to rest in this frame, or turned where they stand. */
    List<Pose> restsIn(Cell cell) {
        return posesIn(cell, unit -> restingFor.getOrDefault(unit.id(), FRAMES_FRESH) == 0);
    }

    /** The units that a snapshot tells of. */
    List<Pose> stirringIn(Cell cell) {
        return posesIn(cell, unit -> unit.isMoving() || restingFor.containsKey(unit.id()));
    }

    private List<Pose> posesIn(Cell cell, Predicate<Unit> wanted) {
        return unitsIn(cell).stream().filter(wanted).map(Pose::of).toList();
    }

    void endFrame() {
        restingFor.replaceAll((id, frames) -> frames + 1);
        restingFor.values().removeIf(frames -> frames >= FRAMES_FRESH);
        teleported.clear();
        happenings.clear();
    }
}
