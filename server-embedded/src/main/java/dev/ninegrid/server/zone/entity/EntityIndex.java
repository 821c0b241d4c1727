package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Point;
import dev.ninegrid.server.link.ArrayBackedMap;
import dev.ninegrid.server.zone.aoi.AoiEntry;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A zone's actors, by id and by where they stand. */
public final class EntityIndex {
    private static final int MAX_UNITS = 100_000;
    private static final int LOOKS = 120;

    /** Far finer than the cells, since rules mostly ask about a few tiles. */
    private static final CellGrid PLOTS = new CellGrid(4 * Position.PER_TILE);

    public int lastId;

    private final ZoneContext context;

    private final ArrayBackedMap<Integer, Entity> byId = new ArrayBackedMap<>();
    private final Map<Cell, Set<Entity>> byPlot = new HashMap<>();

    private boolean plotsAreStale;

    EntityIndex(ZoneContext context) {
        this.context = context;
    }

    public <A extends Entity> A add(
            Function<AoiEntry, A> maker, String kind, String name, Position position, int facing) {
        if (isFull() && !kind.equals(Unit.PLAYER)) {
            throw new IllegalStateException("A zone may have " + MAX_UNITS + " units. Remove some first.");
        }
        int id = ++lastId;
        context.dispatcher.transaction.onRollback(
                () -> Optional.ofNullable(withId(id)).ifPresent(this::remove));
        return add(maker, id, kind, name, position, facing);
    }

    /** With the id that it had when it was saved. */
    public <A extends Entity> A add(
            Function<AoiEntry, A> maker, int id, String kind, String name, Position position, int facing) {
        A actor = put(
                maker,
                new Unit(
                        id,
                        name,
                        lookOf(id, name),
                        position,
                        facing,
                        null,
                        context.zoneMap().grid().cellAt(position),
                        false,
                        kind,
                        Map.of()));
        actor.applyKind();
        return actor;
    }

    /** By name, so that a player looks the same on each visit. */
    private static int lookOf(int id, String name) {
        return Math.floorMod(name.isEmpty() ? id : name.hashCode(), LOOKS);
    }

    public boolean isFull() {
        return byId.size() >= MAX_UNITS;
    }

    void rename(Entity entity, String kind, String name) {
        Unit old = entity.unit();
        context.aoi.replace(
                entity.entry,
                new Unit(
                        old.id(),
                        name,
                        lookOf(old.id(), name),
                        old.position(),
                        old.facing(),
                        old.motion(),
                        old.cell(),
                        old.away(),
                        kind,
                        old.attributes()));
    }

    public <A extends Entity> A put(Function<AoiEntry, A> maker, Unit unit) {
        A actor = maker.apply(context.aoi.add(unit));
        byId.put(unit.id(), actor);
        relocate(actor);
        return actor;
    }

    public void remove(Entity entity) {
        entity.end();
        byId.remove(entity.id());
        leavePlot(entity, entity.plot);
        context.aoi.remove(entity.entry);
    }

    /** They are filed anew only if the rules ask who is near. */
    void allMayHaveMoved() {
        plotsAreStale = true;
    }

    void relocate(Entity entity) {
        Cell plot = PLOTS.cellAt(entity.unit().position());
        if (!plot.equals(entity.plot)) {
            leavePlot(entity, entity.plot);
            entity.plot = plot;
            byPlot.computeIfAbsent(plot, empty -> new LinkedHashSet<>()).add(entity);
        }
    }

    private void leavePlot(Entity entity, @Nullable Cell plot) {
        if (plot != null) {
            byPlot.computeIfPresent(
                    plot, (same, entities) -> entities.remove(entity) && entities.isEmpty() ? null : entities);
        }
    }

    /** During a handler, it still has those that the handler has removed. */
    public List<Entity> all() {
        return byId.all();
    }

    public @Nullable Entity withId(int id) {
        return byId.get(id);
    }

    /** Nearest first, and then oldest first. */
    List<Entity> near(Point point, double distance) {
        if (plotsAreStale) {
            plotsAreStale = false;
            all().forEach(this::relocate);
        }
        Cell first = PLOTS.cellAt(Position.ofTiles(point.x() - distance, point.y() - distance));
        Cell last = PLOTS.cellAt(Position.ofTiles(point.x() + distance, point.y() + distance));
        var found = new ArrayList<Nearby>();
        Consumer<Entity> measure = entity -> {
            double away = entity.position().distanceTo(point);
            if (away <= distance && !entity.isGone()) {
                found.add(new Nearby(entity, away));
            }
        };
        if ((last.x() - first.x() + 1L) * (last.y() - first.y() + 1L) > byId.size()) {
            all().forEach(measure);
        } else {
            for (int y = first.y(); y <= last.y(); y++) {
                for (int x = first.x(); x <= last.x(); x++) {
                    byPlot.getOrDefault(new Cell(x, y), Set.of()).forEach(measure);
                }
            }
        }
        found.sort(Comparator.comparingDouble(Nearby::away)
                .thenComparingInt(nearby -> nearby.entity().id()));
        return found.stream().map(Nearby::entity).toList();
    }

    private record Nearby(Entity entity, double away) {}
}
