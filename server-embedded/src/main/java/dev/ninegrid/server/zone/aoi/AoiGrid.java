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
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Sorts a zone's units into cells, steps them, and records what happens in each cell during a frame.
 *
 * <p>A frame calls {@link #issue} for each command, then {@link #step} and {@link #reassignCells}. It then reads the
 * cells' blocks, and finishes with {@link #endFrame}.
 */
public final class AoiGrid {
    /** A unit that has stopped stays in the next three pose snapshots, so that losing one or two does not matter. */
    private static final int FRAMES_ACTIVE_AFTER_REST = 8;

    private final ArrayBackedMap<Integer, AoiEntry> entries = new ArrayBackedMap<>();
    private final Map<Cell, Set<AoiEntry>> byCell = new HashMap<>();
    private final Map<Cell, CellEvents> events = new HashMap<>();
    private final Set<AoiEntry> arriving = new LinkedHashSet<>();
    private final Set<AoiEntry> teleported = new LinkedHashSet<>();
    private final List<AoiEntry> crossing = new ArrayList<>();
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

    /** Call between frames. */
    public AoiEntry add(Unit unit) {
        var entry = new AoiEntry(unit);
        arriving.add(entry);
        entries.put(unit.id(), entry);
        addToCell(entry);
        return entry;
    }

    public void remove(AoiEntry entry) {
        removeFromCell(entry);
        if (!arriving.remove(entry)) {
            eventsIn(entry.unit().cell()).leaves.add(entry.unit().id());
        }
        entries.remove(entry.unit().id());
        teleported.remove(entry);
    }

    /**
     * Makes a change that no command can carry. Viewers see the unit leave and arrive in one frame. Call between
     * frames.
     */
    public void replace(AoiEntry entry, Unit unit) {
        if (arriving.add(entry)) {
            entry.setArriving(true);
            eventsIn(entry.unit().cell()).leaves.add(unit.id());
        }
        entry.setUnit(unit);
    }

    /** Places every unit on a new map. No block reports this, so every viewer needs snapshots afterwards. */
    public void changeMap(CellGrid grid, Function<Unit, Position> place) {
        byCell.clear();
        for (AoiEntry entry : entries.all()) {
            Position position = place.apply(entry.unit());
            entry.setUnit(entry.unit().placedAt(position, grid.cellAt(position)));
            entry.setPath(List.of());
            addToCell(entry);
        }
        events.clear();
    }

    /** Applies a command to its unit, and adds it to the block of the unit's cell. Call before the step. */
    public void issue(Command command) {
        AoiEntry entry = Objects.requireNonNull(entries.get(command.unitId()));
        boolean isEffect = command instanceof Command.Show;
        entry.setUnit(command.applyTo(entry.unit()));
        if (!isEffect && !(command instanceof Command.Assign)) {
            entry.noteIfResting(frame);
        }
        if (isEffect || !entry.isArriving()) {
            eventsIn(entry.unit().cell()).commands.add(command);
        }
        if (command instanceof Command.Place) {
            entry.setTeleported(true);
            teleported.add(entry);
        }
    }

    /** Advances every moving unit by one frame. {@link #reassignCells} must follow. */
    public void step(CellGrid grid) {
        for (AoiEntry entry : entries.all()) {
            Unit unit = entry.unit();
            if (unit.isMoving() || entry.isTeleported()) {
                Unit next = unit.step();
                entry.setPath(pathBetween(unit, next));
                entry.setUnit(next);
                entry.noteIfResting(frame);
                if (!grid.reassign(next.cell(), next.position()).equals(next.cell())) {
                    crossing.add(entry);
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

    /** Moves the units that have crossed a border into their new cells, and records the arrival of new units. */
    public void reassignCells(CellGrid grid) {
        crossing.forEach(entry -> cross(entry, grid.cellAt(entry.unit().position())));
        crossing.clear();
        for (AoiEntry entry : arriving) {
            entry.setArriving(false);
            eventsIn(entry.unit().cell()).arrivals.add(entry.unit());
        }
        arriving.clear();
    }

    private void cross(AoiEntry entry, Cell to) {
        Cell from = entry.unit().cell();
        Unit unit = entry.unit().inCell(to);
        removeFromCell(entry);
        entry.setUnit(unit);
        addToCell(entry);
        if (entry.isArriving()) {
            return;
        }
        if (from.sees(to)) {
            eventsIn(from).crossings.add(new CellBlock.Crossing(unit.id(), to));
            eventsIn(to).entrants.add(new CellEntrant(from, unit));
        } else {
            eventsIn(from).leaves.add(unit.id());
            eventsIn(to).arrivals.add(unit);
        }
    }

    /** Forgets the frame's events. */
    public void endFrame() {
        frame++;
        teleported.forEach(entry -> entry.setTeleported(false));
        teleported.clear();
        events.clear();
    }

    private void addToCell(AoiEntry entry) {
        byCell.computeIfAbsent(entry.unit().cell(), cell -> new LinkedHashSet<>())
                .add(entry);
    }

    private void removeFromCell(AoiEntry entry) {
        byCell.computeIfPresent(
                entry.unit().cell(), (cell, here) -> here.remove(entry) && here.isEmpty() ? null : here);
    }

    private CellEvents eventsIn(Cell cell) {
        return events.computeIfAbsent(cell, unused -> new CellEvents());
    }

    private Set<AoiEntry> entriesIn(Cell cell) {
        return byCell.getOrDefault(cell, Set.of());
    }

    public List<Unit> units() {
        return unitsOf(entries.all());
    }

    public List<Unit> unitsIn(Cell cell) {
        return unitsOf(entriesIn(cell));
    }

    private static List<Unit> unitsOf(Collection<AoiEntry> some) {
        return some.stream().map(AoiEntry::unit).toList();
    }

    /** The cells in which anything has happened during this frame. */
    public Set<Cell> changedCells() {
        return events.keySet();
    }

    /** The cell's block for this frame. Its arrivals leave out the {@linkplain #entrantsOf entrants}. */
    public CellBlock blockOf(Cell cell, boolean withChecksum) {
        CellEvents here = events.get(cell);
        OptionalInt checksum = withChecksum ? OptionalInt.of(CellChecksum.of(unitsIn(cell))) : OptionalInt.empty();
        return here == null
                ? new CellBlock(cell, List.of(), List.of(), List.of(), checksum)
                : new CellBlock(cell, here.commands, here.leaves, here.crossings, here.arrivals, checksum);
    }

    public List<CellEntrant> entrantsOf(Cell cell) {
        CellEvents here = events.get(cell);
        return here == null ? List.of() : here.entrants;
    }

    /** This frame's blocks for the whole zone. */
    public Stream<CellBlock> blocks(Predicate<Cell> withChecksum) {
        return Stream.concat(changedCells().stream(), byCell.keySet().stream().filter(withChecksum))
                .distinct()
                .map(cell -> blockOf(cell, withChecksum.test(cell)));
    }

    public Stream<Command> commandsFor(int id) {
        return events.values().stream()
                .flatMap(here -> here.commands.stream())
                .filter(command -> command.unitId() == id);
    }

    /** The units still in the cell that have changed during this frame in any way except by walking. */
    public List<Unit> alteredIn(Cell cell) {
        CellEvents here = events.get(cell);
        return here == null
                ? List.of()
                : unitsOf(here.commands.stream()
                        .filter(command -> command instanceof Command.Away
                                || command instanceof Command.Assign
                                || command instanceof Command.Place)
                        .flatMap(command -> Stream.ofNullable(entries.get(command.unitId())))
                        .distinct()
                        .filter(entriesIn(cell)::contains)
                        .toList());
    }

    public List<Command> teleportsTo(Cell cell) {
        return teleported.stream()
                .map(AoiEntry::unit)
                .filter(unit -> unit.cell().equals(cell))
                .<Command>map(unit -> new Command.Place(unit.id(), unit.position()))
                .toList();
    }

    /** The units that stopped in this frame, or turned while standing. */
    public List<Pose> restsIn(Cell cell) {
        return posesIn(cell, entry -> entry.lastRestFrame() == frame);
    }

    /** The units that a pose snapshot lists: those that are moving or have just stopped. */
    public List<Pose> activePosesIn(Cell cell) {
        return posesIn(
                cell, entry -> entry.unit().isMoving() || frame - entry.lastRestFrame() < FRAMES_ACTIVE_AFTER_REST);
    }

    private List<Pose> posesIn(Cell cell, Predicate<AoiEntry> wanted) {
        return entriesIn(cell).stream()
                .filter(wanted)
                .map(entry -> Pose.of(entry.unit()))
                .toList();
    }
}
