package dev.ninegrid.server.zone.aoi;

import dev.ninegrid.server.link.ArrayBackedMap;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.CellChecksum;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The zone's units, sorted into the cells of the grid, and what has happened in each cell during this frame. */
public final class AoiGrid {
    /** A unit that has stopped is in the next three snapshots, so that losing one or two does not matter. */
    private static final int FRAMES_FRESH = 8;

    private final ArrayBackedMap<Integer, AoiEntry> entries = new ArrayBackedMap<>();
    private final Map<Cell, Set<AoiEntry>> members = new HashMap<>();
    private final Map<Cell, CellEvents> happenings = new HashMap<>();
    private final Set<AoiEntry> newborn = new LinkedHashSet<>();
    private final Set<AoiEntry> teleported = new LinkedHashSet<>();
    private final List<AoiEntry> crossers = new ArrayList<>();
    private long frame;

    /** A unit that has come from a neighbouring cell, as it is after the step. */
    public record CellEntrant(Cell from, Unit unit) {}

    private static final class CellEvents {
        final List<Command> commands = new ArrayList<>();
        final List<Integer> leaves = new ArrayList<>();
        final List<CellBlock.Crossing> crossings = new ArrayList<>();
        final List<Unit> arrivals = new ArrayList<>();
        final List<CellEntrant> entrants = new ArrayList<>();
    }

    public List<Unit> units() {
        return unitsOf(entries.all());
    }

    public List<Unit> unitsIn(Cell cell) {
        return unitsOf(membersOf(cell));
    }

    private static List<Unit> unitsOf(Collection<AoiEntry> some) {
        return some.stream().map(entry -> entry.unit).toList();
    }

    private Set<AoiEntry> membersOf(Cell cell) {
        return members.getOrDefault(cell, Set.of());
    }

    /** Call before the step. */
    public void issue(Command command) {
        AoiEntry entry = Objects.requireNonNull(entries.get(command.unitId()));
        boolean isEvent = command instanceof Command.Show;
        entry.unit = command.applyTo(entry.unit);
        if (!isEvent && !(command instanceof Command.Assign)) {
            noteRest(entry);
        }
        if (isEvent || !entry.newborn) {
            in(entry.unit.cell()).commands.add(command);
        }
        if (command instanceof Command.Place) {
            entry.teleported = true;
            teleported.add(entry);
        }
    }

    /** {@link #reassignCells} must follow. */
    public void step(CellGrid grid) {
        for (AoiEntry entry : entries.all()) {
            if (entry.unit.isMoving() || entry.teleported) {
                Unit next = entry.unit.step();
                entry.path = pathBetween(entry.unit, next);
                entry.unit = next;
                noteRest(entry);
                if (!grid.reassign(next.cell(), next.position()).equals(next.cell())) {
                    crossers.add(entry);
                }
            }
        }
    }

    private static List<Position> pathBetween(Unit before, Unit after) {
        Motion motion = before.motion();
        if (motion == null) {
            return List.of();
        }
        Motion rest = after.motion();
        int passed =
                motion.waypoints().size() - (rest == null ? 1 : rest.waypoints().size());
        if (passed == 0) {
            return List.of(before.position(), after.position());
        }
        var path = new ArrayList<Position>(passed + 2);
        path.add(before.position());
        path.addAll(motion.waypoints().subList(0, passed));
        path.add(after.position());
        return path;
    }

    /** Puts those who have crossed a border into their new cells. */
    public void reassignCells(CellGrid grid) {
        crossers.forEach(entry -> cross(entry, grid.cellAt(entry.unit.position())));
        crossers.clear();
        for (AoiEntry entry : newborn) {
            entry.newborn = false;
            in(entry.unit.cell()).arrivals.add(entry.unit);
        }
        newborn.clear();
    }

    private void noteRest(AoiEntry entry) {
        if (!entry.unit.isMoving()) {
            entry.restedIn = frame;
        }
    }

    private void cross(AoiEntry entry, Cell to) {
        Cell from = entry.unit.cell();
        unfile(entry);
        entry.unit = entry.unit.inCell(to);
        file(entry);
        if (entry.newborn) {
            return;
        }
        if (from.sees(to)) {
            in(from).crossings.add(new CellBlock.Crossing(entry.unit.id(), to));
            in(to).entrants.add(new CellEntrant(from, entry.unit));
        } else {
            in(from).leaves.add(entry.unit.id());
            in(to).arrivals.add(entry.unit);
        }
    }

    /** Call between frames. */
    public AoiEntry add(Unit unit) {
        var entry = new AoiEntry(unit);
        newborn.add(entry);
        entries.put(unit.id(), entry);
        file(entry);
        return entry;
    }

    public void remove(AoiEntry entry) {
        unfile(entry);
        if (!newborn.remove(entry)) {
            in(entry.unit.cell()).leaves.add(entry.unit.id());
        }
        entries.remove(entry.unit.id());
        teleported.remove(entry);
    }

    /** For a change that no command carries. Viewers see the unit leave and arrive in one frame. Call between frames. */
    public void replace(AoiEntry entry, Unit unit) {
        if (newborn.add(entry)) {
            entry.newborn = true;
            in(entry.unit.cell()).leaves.add(unit.id());
        }
        entry.unit = unit;
    }

    /** Stands every unit on a new map. No block tells of this, so every viewer needs snapshots. */
    public void changeMap(CellGrid grid, UnaryOperator<Position> place) {
        members.clear();
        for (AoiEntry entry : entries.all()) {
            Position position = place.apply(entry.unit.position());
            entry.unit = entry.unit.placedAt(position, grid.cellAt(position));
            entry.path = List.of();
            file(entry);
        }
        happenings.clear();
    }

    private void file(AoiEntry entry) {
        members.computeIfAbsent(entry.unit.cell(), cell -> new LinkedHashSet<>())
                .add(entry);
    }

    private void unfile(AoiEntry entry) {
        members.computeIfPresent(entry.unit.cell(), (cell, here) -> here.remove(entry) && here.isEmpty() ? null : here);
    }

    private CellEvents in(Cell cell) {
        return happenings.computeIfAbsent(cell, unused -> new CellEvents());
    }

    /** Those in which anything has happened. */
    public Set<Cell> changedCells() {
        return happenings.keySet();
    }

    /** Its arrivals leave out the {@linkplain #entrantsOf entrants}. */
    public CellBlock blockOf(Cell cell, boolean withChecksum) {
        CellEvents here = happenings.get(cell);
        OptionalInt checksum = withChecksum ? OptionalInt.of(CellChecksum.of(unitsIn(cell))) : OptionalInt.empty();
        return here == null
                ? new CellBlock(cell, List.of(), List.of(), List.of(), checksum)
                : new CellBlock(cell, here.commands, here.leaves, here.crossings, here.arrivals, checksum);
    }

    public List<CellEntrant> entrantsOf(Cell cell) {
        CellEvents here = happenings.get(cell);
        return here == null ? List.of() : here.entrants;
    }

    /** Those of the whole zone. */
    public Stream<CellBlock> blocks(Predicate<Cell> withChecksum) {
        return Stream.concat(changedCells().stream(), members.keySet().stream().filter(withChecksum))
                .distinct()
                .map(cell -> blockOf(cell, withChecksum.test(cell)));
    }

    public Stream<Command> commandsFor(int id) {
        return happenings.values().stream()
                .flatMap(here -> here.commands.stream())
                .filter(command -> command.unitId() == id);
    }

    /** The units still here that have changed in this frame in any way but by walking. */
    public List<Unit> alteredIn(Cell cell) {
        CellEvents here = happenings.get(cell);
        return here == null
                ? List.of()
                : unitsOf(here.commands.stream()
                        .filter(command -> command instanceof Command.Away
                                || command instanceof Command.Assign
                                || command instanceof Command.Place)
                        .flatMap(command -> Stream.ofNullable(entries.get(command.unitId())))
                        .distinct()
                        .filter(membersOf(cell)::contains)
                        .toList());
    }

    public List<Command> teleportsTo(Cell cell) {
        return teleported.stream()
                .map(entry -> entry.unit)
                .filter(unit -> unit.cell().equals(cell))
                .<Command>map(unit -> new Command.Place(unit.id(), unit.position()))
                .toList();
    }

    /** The units that came to rest in this frame, or turned where they stand. */
    public List<Pose> restsIn(Cell cell) {
        return posesIn(cell, entry -> entry.restedIn == frame);
    }

    /** The units that a snapshot tells of. */
    public List<Pose> activePosesIn(Cell cell) {
        return posesIn(cell, entry -> entry.unit.isMoving() || frame - entry.restedIn < FRAMES_FRESH);
    }

    private List<Pose> posesIn(Cell cell, Predicate<AoiEntry> wanted) {
        return membersOf(cell).stream()
                .filter(wanted)
                .map(entry -> Pose.of(entry.unit))
                .toList();
    }

    public void endFrame() {
        frame++;
        teleported.forEach(entry -> entry.teleported = false);
        teleported.clear();
        happenings.clear();
    }
}
