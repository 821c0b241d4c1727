package dev.ninegrid.server.zone.aoi;

import dev.ninegrid.server.link.ArrayBackedMap;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a zone's units into cells, steps them, and records what happens in each cell during a frame.
 *
 * <p>A frame calls {@link #issue} for each command, then {@link #step} and {@link #reassignCells}. It then reads the
 * cells' blocks from each {@link AoiLayer}, and finishes with {@link #endFrame}.
 */
public final class AoiGrid {
    private final ArrayBackedMap<Integer, AoiEntry> entries = new ArrayBackedMap<>();
    private final Set<AoiEntry> arriving = new LinkedHashSet<>();
    private final Set<AoiEntry> teleported = new LinkedHashSet<>();
    private final List<AoiEntry> crossing = new ArrayList<>();
    private long frame;

    private final AoiLayer shared = new AoiLayer(null, () -> frame);
    private final Map<VisibilityGroup, AoiLayer> hiddenLayers = new LinkedHashMap<>();

    /** Those that have had an event or lost a unit during this frame. */
    private final Set<AoiLayer> changedHiddenLayers = new LinkedHashSet<>();

    /** Call between frames. */
    public AoiEntry add(Unit unit) {
        var entry = new AoiEntry(unit, shared);
        arriving.add(entry);
        entries.put(unit.id(), entry);
        shared.add(entry);
        return entry;
    }

    public void remove(AoiEntry entry) {
        changedLayerOf(entry).remove(entry);
        if (!arriving.remove(entry)) {
            eventsAt(entry).leaves.add(entry.unit().id());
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
            eventsAt(entry).leaves.add(unit.id());
        }
        entry.setUnit(unit);
    }

    /**
     * Hides a unit from all but an audience, or for null shows it to everyone. The unit leaves one layer and arrives in
     * another, so those who receive both see no gap. Call between frames.
     */
    public void restrictTo(AoiEntry entry, @Nullable VisibilityGroup audience) {
        AoiLayer from = entry.layer();
        boolean hidden = audience != null;
        if (Objects.equals(from.audience(), audience) && entry.unit().hidden() == hidden) {
            return;
        }
        // Commands could tell where it is going, and its arrival makes them needless. Its effects so far stay with
        // those who could see it when they were shown.
        List<Command> shows = from.withdrawCommands(entry.unit());
        boolean showsFollow = hidden && (entry.isArriving() || from.audience() != null);
        if (!showsFollow) {
            eventsAt(entry).commands.addAll(shows);
        }
        changedLayerOf(entry).remove(entry);
        replace(entry, entry.unit().withHidden(hidden));
        entry.setLayer(
                audience == null
                        ? shared
                        : hiddenLayers.computeIfAbsent(audience, first -> new AoiLayer(first, () -> frame)));
        entry.layer().add(entry);
        if (showsFollow) {
            eventsAt(entry).commands.addAll(shows);
        }
    }

    /** Places every unit on a new map. No block reports this, so every viewer needs snapshots afterwards. */
    public void changeMap(CellGrid grid, Function<Unit, Position> place) {
        for (AoiEntry entry : entries.all()) {
            Position position = place.apply(entry.unit());
            entry.layer().remove(entry);
            entry.setUnit(entry.unit().placedAt(position, grid.cellAt(position)));
            entry.clearPath();
            entry.layer().add(entry);
        }
        shared.clearEvents();
        changedHiddenLayers.forEach(AoiLayer::clearEvents);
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
            eventsAt(entry).commands.add(command);
        }
        if (command instanceof Command.Place) {
            markTeleported(entry);
        }
    }

    /** Makes the next step check the unit's cell, even if it stands still. */
    public void markTeleported(AoiEntry entry) {
        entry.setTeleported(true);
        teleported.add(entry);
    }

    /** Advances every moving unit by one frame. {@link #reassignCells} must follow. */
    public void step(CellGrid grid) {
        for (AoiEntry entry : entries.all()) {
            if (entry.isMoving() || entry.isTeleported()) {
                entry.step();
                entry.noteIfResting(frame);
                if (!entry.staysInCell(grid)) {
                    crossing.add(entry);
                }
            }
        }
    }

    /** Moves the units that have crossed a border into their new cells, and records the arrival of new units. */
    public void reassignCells(CellGrid grid) {
        crossing.forEach(entry -> cross(entry, grid.cellAt(entry.unit().position())));
        crossing.clear();
        for (AoiEntry entry : arriving) {
            entry.setArriving(false);
            eventsAt(entry).arrivals.add(entry.unit());
        }
        arriving.clear();
    }

    private void cross(AoiEntry entry, Cell to) {
        Cell from = entry.unit().cell();
        Unit unit = entry.unit().inCell(to);
        AoiLayer layer = changedLayerOf(entry);
        layer.remove(entry);
        entry.setUnit(unit);
        layer.add(entry);
        if (entry.isArriving()) {
            return;
        }
        if (from.sees(to)) {
            layer.eventsIn(from).crossings.add(new CellBlock.Crossing(unit.id(), to));
            layer.eventsIn(to).entrants.add(new AoiLayer.CellEntrant(from, unit));
        } else {
            layer.eventsIn(from).leaves.add(unit.id());
            layer.eventsIn(to).arrivals.add(unit);
        }
    }

    /** Forgets the frame's events. */
    public void endFrame() {
        frame++;
        teleported.forEach(entry -> entry.setTeleported(false));
        teleported.clear();
        shared.clearEvents();
        for (AoiLayer layer : changedHiddenLayers) {
            layer.clearEvents();
            if (layer.occupiedCells().isEmpty()) {
                hiddenLayers.remove(layer.audience());
            }
        }
        changedHiddenLayers.clear();
    }

    /** The entry's layer, for a change to it. */
    private AoiLayer changedLayerOf(AoiEntry entry) {
        AoiLayer layer = entry.layer();
        if (layer.audience() != null) {
            changedHiddenLayers.add(layer);
        }
        return layer;
    }

    private AoiLayer.CellEvents eventsAt(AoiEntry entry) {
        return changedLayerOf(entry).eventsIn(entry.cell());
    }

    /** The units that are not hidden. */
    public AoiLayer shared() {
        return shared;
    }

    /** Null unless the audience has a hidden unit, or has had one during this frame. */
    public @Nullable AoiLayer hiddenLayerOf(VisibilityGroup audience) {
        return hiddenLayers.isEmpty() ? null : hiddenLayers.get(audience);
    }

    /** Includes the hidden ones. */
    public List<Unit> units() {
        return entries.all().stream().map(AoiEntry::unit).toList();
    }

    /** This frame's blocks for the whole zone. They and their checksums include the hidden units. */
    public Stream<CellBlock> blocks(Predicate<Cell> withChecksum) {
        var checksums = new HashMap<Cell, Integer>();
        Stream.concat(Stream.of(shared), hiddenLayers.values().stream())
                .forEach(layer -> layer.occupiedCells().stream()
                        .filter(withChecksum)
                        .forEach(cell -> checksums.merge(cell, layer.checksumOf(cell), Integer::sum)));
        return Stream.concat(
                Stream.concat(shared.changedCells().stream(), checksums.keySet().stream())
                        .distinct()
                        .map(cell -> shared.blockOf(
                                cell,
                                withChecksum.test(cell)
                                        ? OptionalInt.of(checksums.getOrDefault(cell, 0))
                                        : OptionalInt.empty())),
                changedHiddenLayers.stream().flatMap(AoiGrid::blocksOf));
    }

    public Stream<Command> commandsFor(int id) {
        return Stream.concat(Stream.of(shared), changedHiddenLayers.stream())
                .flatMap(AoiGrid::blocksOf)
                .flatMap(block -> block.commands().stream())
                .filter(command -> command.unitId() == id);
    }

    private static Stream<CellBlock> blocksOf(AoiLayer layer) {
        return layer.changedCells().stream().map(layer::blockOf);
    }
}
