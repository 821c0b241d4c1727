package dev.ninegrid.server.zone.aoi;

import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The units that one group of viewers receives, by cell, and what has happened to them during this frame. The
 * {@link AoiGrid} has one layer that everyone shares, and one for each {@link VisibilityGroup} that has hidden units.
 */
public final class AoiLayer {
    /** A unit that has stopped stays in the next three pose snapshots, so that losing one or two does not matter. */
    private static final int FRAMES_ACTIVE_AFTER_REST = 8;

    private final @Nullable VisibilityGroup audience;
    private final LongSupplier frame;
    private final Map<Cell, Set<AoiEntry>> byCell = new HashMap<>();
    private final Map<Cell, CellEvents> events = new HashMap<>();

    /** A unit that has come from a neighbouring cell, as it is after the step. */
    public record CellEntrant(Cell from, Unit unit) {}

    static final class CellEvents {
        final List<Command> commands = new ArrayList<>();
        final List<Integer> leaves = new ArrayList<>();
        final List<CellBlock.Crossing> crossings = new ArrayList<>();
        final List<Unit> arrivals = new ArrayList<>();
        final List<CellEntrant> entrants = new ArrayList<>();
    }

    AoiLayer(@Nullable VisibilityGroup audience, LongSupplier frame) {
        this.audience = audience;
        this.frame = frame;
    }

    /** Null for the shared layer. */
    @Nullable
    VisibilityGroup audience() {
        return audience;
    }

    void add(AoiEntry entry) {
        byCell.computeIfAbsent(entry.cell(), cell -> new LinkedHashSet<>()).add(entry);
    }

    void remove(AoiEntry entry) {
        byCell.computeIfPresent(entry.cell(), (cell, here) -> here.remove(entry) && here.isEmpty() ? null : here);
    }

    CellEvents eventsIn(Cell cell) {
        return events.computeIfAbsent(cell, unused -> new CellEvents());
    }

    /** Removes this frame's commands for the unit, and returns its effects and speech among them. */
    List<Command> withdrawCommands(Unit unit) {
        CellEvents here = events.get(unit.cell());
        if (here == null) {
            return List.of();
        }
        List<Command> shows = here.commands.stream()
                .filter(command -> command.unitId() == unit.id() && command instanceof Command.Show)
                .toList();
        here.commands.removeIf(command -> command.unitId() == unit.id());
        return shows;
    }

    void clearEvents() {
        events.clear();
    }

    Set<Cell> occupiedCells() {
        return byCell.keySet();
    }

    public boolean hasUnitsIn(Cell cell) {
        return byCell.containsKey(cell);
    }

    private Set<AoiEntry> entriesIn(Cell cell) {
        return byCell.getOrDefault(cell, Set.of());
    }

    public List<Unit> unitsIn(Cell cell) {
        Set<AoiEntry> here = entriesIn(cell);
        var units = new ArrayList<Unit>(here.size());
        for (AoiEntry entry : here) {
            units.add(entry.unit());
        }
        return units;
    }

    /** The checksum of several layers is the sum of theirs. */
    public int checksumOf(Cell cell) {
        int sum = 0;
        for (AoiEntry entry : entriesIn(cell)) {
            sum += entry.checksum();
        }
        return sum;
    }

    /** The cells in which anything has happened during this frame. */
    public Set<Cell> changedCells() {
        return events.keySet();
    }

    /** The cell's block for this frame, with no checksum. Its arrivals leave out the {@linkplain #entrantsOf entrants}. */
    public CellBlock blockOf(Cell cell) {
        return blockOf(cell, OptionalInt.empty());
    }

    CellBlock blockOf(Cell cell, OptionalInt checksum) {
        CellEvents here = events.get(cell);
        return here == null
                ? new CellBlock(cell, List.of(), List.of(), List.of(), checksum)
                : new CellBlock(cell, here.commands, here.leaves, here.crossings, here.arrivals, checksum);
    }

    public List<CellEntrant> entrantsOf(Cell cell) {
        CellEvents here = events.get(cell);
        return here == null ? List.of() : here.entrants;
    }

    /** The units still in the cell that have changed during this frame in any way except by walking. */
    public List<Unit> alteredIn(Cell cell) {
        CellEvents here = events.get(cell);
        if (here == null) {
            return List.of();
        }
        Set<Integer> altered = here.commands.stream()
                .filter(command -> command instanceof Command.Away
                        || command instanceof Command.Assign
                        || command instanceof Command.Place)
                .map(Command::unitId)
                .collect(Collectors.toSet());
        return altered.isEmpty()
                ? List.of()
                : unitsIn(cell).stream()
                        .filter(unit -> altered.contains(unit.id()))
                        .toList();
    }

    /** The teleports that have ended in the cell during this frame. Each has caused an event there. */
    public List<Command> teleportsTo(Cell cell) {
        return !events.containsKey(cell)
                ? List.of()
                : entriesIn(cell).stream()
                        .filter(AoiEntry::isTeleported)
                        .map(AoiEntry::unit)
                        .<Command>map(unit -> new Command.Place(unit.id(), unit.position()))
                        .toList();
    }

    /** The units that stopped in this frame, or turned while standing. */
    public List<Pose> restsIn(Cell cell) {
        long now = frame.getAsLong();
        return posesIn(cell, entry -> entry.lastRestFrame() == now);
    }

    /** The units that a pose snapshot lists: those that are moving or have just stopped. */
    public List<Pose> activePosesIn(Cell cell) {
        long now = frame.getAsLong();
        return posesIn(cell, entry -> entry.isMoving() || now - entry.lastRestFrame() < FRAMES_ACTIVE_AFTER_REST);
    }

    private List<Pose> posesIn(Cell cell, Predicate<AoiEntry> wanted) {
        return entriesIn(cell).stream()
                .filter(wanted)
                .map(entry -> Pose.of(entry.unit()))
                .toList();
    }
}
