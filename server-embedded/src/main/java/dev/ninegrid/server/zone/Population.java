package dev.ninegrid.server.zone;

import dev.ninegrid.server.link.Roll;
import dev.ninegrid.world.Block;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Checksum;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Grid;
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
final class Population {
    /** A unit that has stopped is in the next three snapshots, so that losing one or two does not matter. */
    private static final int FRAMES_FRESH = 8;

    private final Roll<Integer, Body> bodies = new Roll<>();
    private final Map<Cell, Set<Body>> members = new HashMap<>();
    private final Map<Cell, Happenings> happenings = new HashMap<>();
    private final Set<Body> newborn = new LinkedHashSet<>();
    private final Set<Body> teleported = new LinkedHashSet<>();
    private final List<Body> crossers = new ArrayList<>();
    private long frame;

    /** A unit that has come from a neighbouring cell, as it is after the step. */
    record Entrant(Cell from, Unit unit) {}

    private static final class Happenings {
        final List<Command> commands = new ArrayList<>();
        final List<Integer> leaves = new ArrayList<>();
        final List<Block.Crossing> crossings = new ArrayList<>();
        final List<Unit> arrivals = new ArrayList<>();
        final List<Entrant> entrants = new ArrayList<>();
    }

    List<Unit> units() {
        return unitsOf(bodies.all());
    }

    List<Unit> unitsIn(Cell cell) {
        return unitsOf(membersOf(cell));
    }

    private static List<Unit> unitsOf(Collection<Body> some) {
        return some.stream().map(body -> body.unit).toList();
    }

    private Set<Body> membersOf(Cell cell) {
        return members.getOrDefault(cell, Set.of());
    }

    /** Call before the step. */
    void issue(Command command) {
        Body body = Objects.requireNonNull(bodies.get(command.unitId()));
        boolean isEvent = command instanceof Command.Show;
        body.unit = command.applyTo(body.unit);
        if (!isEvent && !(command instanceof Command.Assign)) {
            noteRest(body);
        }
        if (isEvent || !body.newborn) {
            in(body.unit.cell()).commands.add(command);
        }
        if (command instanceof Command.Place) {
            body.teleported = true;
            teleported.add(body);
        }
    }

    /** {@link #regroup} must follow. */
    void step(Grid grid) {
        for (Body body : bodies.all()) {
            if (body.unit.isMoving() || body.teleported) {
                Unit next = body.unit.step();
                body.path = pathBetween(body.unit, next);
                body.unit = next;
                noteRest(body);
                if (!grid.reassign(next.cell(), next.position()).equals(next.cell())) {
                    crossers.add(body);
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
    void regroup(Grid grid) {
        crossers.forEach(body -> cross(body, grid.cellAt(body.unit.position())));
        crossers.clear();
        for (Body body : newborn) {
            body.newborn = false;
            in(body.unit.cell()).arrivals.add(body.unit);
        }
        newborn.clear();
    }

    private void noteRest(Body body) {
        if (!body.unit.isMoving()) {
            body.restedIn = frame;
        }
    }

    private void cross(Body body, Cell to) {
        Cell from = body.unit.cell();
        unfile(body);
        body.unit = body.unit.inCell(to);
        file(body);
        if (body.newborn) {
            return;
        }
        if (from.sees(to)) {
            in(from).crossings.add(new Block.Crossing(body.unit.id(), to));
            in(to).entrants.add(new Entrant(from, body.unit));
        } else {
            in(from).leaves.add(body.unit.id());
            in(to).arrivals.add(body.unit);
        }
    }

    /** Call between frames. */
    Body add(Unit unit) {
        var body = new Body(unit);
        newborn.add(body);
        bodies.put(unit.id(), body);
        file(body);
        return body;
    }

    void remove(Body body) {
        unfile(body);
        if (!newborn.remove(body)) {
            in(body.unit.cell()).leaves.add(body.unit.id());
        }
        bodies.remove(body.unit.id());
        teleported.remove(body);
    }

    /** For a change that no command carries. Viewers see the unit leave and arrive in one frame. Call between frames. */
    void replace(Body body, Unit unit) {
        if (newborn.add(body)) {
            body.newborn = true;
            in(body.unit.cell()).leaves.add(unit.id());
        }
        body.unit = unit;
    }

    /** Stands every unit on a new map. No block tells of this, so every viewer needs snapshots. */
    void resettle(Grid grid, UnaryOperator<Position> place) {
        members.clear();
        for (Body body : bodies.all()) {
            Position position = place.apply(body.unit.position());
            body.unit = body.unit.placedAt(position, grid.cellAt(position));
            body.path = List.of();
            file(body);
        }
        happenings.clear();
    }

    private void file(Body body) {
        members.computeIfAbsent(body.unit.cell(), cell -> new LinkedHashSet<>()).add(body);
    }

    private void unfile(Body body) {
        members.computeIfPresent(body.unit.cell(), (cell, here) -> here.remove(body) && here.isEmpty() ? null : here);
    }

    private Happenings in(Cell cell) {
        return happenings.computeIfAbsent(cell, unused -> new Happenings());
    }

    /** Those in which anything has happened. */
    Set<Cell> eventfulCells() {
        return happenings.keySet();
    }

    /** Its arrivals leave out the {@linkplain #entrantsOf entrants}. */
    Block blockOf(Cell cell, boolean withChecksum) {
        Happenings here = happenings.get(cell);
        OptionalInt checksum = withChecksum ? OptionalInt.of(Checksum.of(unitsIn(cell))) : OptionalInt.empty();
        return here == null
                ? new Block(cell, List.of(), List.of(), List.of(), checksum)
                : new Block(cell, here.commands, here.leaves, here.crossings, here.arrivals, checksum);
    }

    List<Entrant> entrantsOf(Cell cell) {
        Happenings here = happenings.get(cell);
        return here == null ? List.of() : here.entrants;
    }

    /** Those of the whole zone. */
    Stream<Block> blocks(Predicate<Cell> withChecksum) {
        return Stream.concat(eventfulCells().stream(), members.keySet().stream().filter(withChecksum))
                .distinct()
                .map(cell -> blockOf(cell, withChecksum.test(cell)));
    }

    Stream<Command> commandsFor(int id) {
        return happenings.values().stream()
                .flatMap(here -> here.commands.stream())
                .filter(command -> command.unitId() == id);
    }

    /** The units still here that have changed in this frame in any way but by walking. */
    List<Unit> alteredIn(Cell cell) {
        Happenings here = happenings.get(cell);
        return here == null
                ? List.of()
                : unitsOf(here.commands.stream()
                        .filter(command -> command instanceof Command.Away
                                || command instanceof Command.Assign
                                || command instanceof Command.Place)
                        .flatMap(command -> Stream.ofNullable(bodies.get(command.unitId())))
                        .distinct()
                        .filter(membersOf(cell)::contains)
                        .toList());
    }

    List<Command> teleportsTo(Cell cell) {
        return teleported.stream()
                .map(body -> body.unit)
                .filter(unit -> unit.cell().equals(cell))
                .<Command>map(unit -> new Command.Place(unit.id(), unit.position()))
                .toList();
    }

    /** The units that came to rest in this frame, or turned where they stand. */
    List<Pose> restsIn(Cell cell) {
        return posesIn(cell, body -> body.restedIn == frame);
    }

    /** The units that a snapshot tells of. */
    List<Pose> stirringIn(Cell cell) {
        return posesIn(cell, body -> body.unit.isMoving() || frame - body.restedIn < FRAMES_FRESH);
    }

    private List<Pose> posesIn(Cell cell, Predicate<Body> wanted) {
        return membersOf(cell).stream()
                .filter(wanted)
                .map(body -> Pose.of(body.unit))
                .toList();
    }

    void endFrame() {
        frame++;
        teleported.forEach(body -> body.teleported = false);
        teleported.clear();
        happenings.clear();
    }
}
