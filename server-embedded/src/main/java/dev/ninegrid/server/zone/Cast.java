package dev.ninegrid.server.zone;

import dev.ninegrid.api.Point;
import dev.ninegrid.server.link.Roll;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Grid;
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
final class Cast {
    private static final int MAX_UNITS = 100_000;
    private static final int LOOKS = 120;

    /** Far finer than the cells, since rules mostly ask about a few tiles. */
    private static final Grid PLOTS = new Grid(4 * Position.PER_TILE);

    int lastId;

    private final Scene scene;

    private final Roll<Integer, Actor> byId = new Roll<>();
    private final Map<Cell, Set<Actor>> byPlot = new HashMap<>();

    private boolean plotsAreStale;

    Cast(Scene scene) {
        this.scene = scene;
    }

    <A extends Actor> A add(Function<Body, A> maker, String kind, String name, Position position, int facing) {
        if (isFull() && !kind.equals(Unit.PLAYER)) {
            throw new IllegalStateException("A zone may have " + MAX_UNITS + " units. Remove some first.");
        }
        int id = ++lastId;
        scene.referee.transaction.onRollback(
                () -> Optional.ofNullable(withId(id)).ifPresent(this::remove));
        return add(maker, id, kind, name, position, facing);
    }

    /** With the id that it had when it was saved. */
    <A extends Actor> A add(Function<Body, A> maker, int id, String kind, String name, Position position, int facing) {
        A actor = put(
                maker,
                new Unit(
                        id,
                        name,
                        lookOf(id, name),
                        position,
                        facing,
                        null,
                        scene.terrain().grid().cellAt(position),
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

    boolean isFull() {
        return byId.size() >= MAX_UNITS;
    }

    void rename(Actor actor, String kind, String name) {
        Unit old = actor.unit();
        scene.population.replace(
                actor.body,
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

    <A extends Actor> A put(Function<Body, A> maker, Unit unit) {
        A actor = maker.apply(scene.population.add(unit));
        byId.put(unit.id(), actor);
        relocate(actor);
        return actor;
    }

    void remove(Actor actor) {
        actor.end();
        byId.remove(actor.id());
        leavePlot(actor, actor.plot);
        scene.population.remove(actor.body);
    }

    /** They are filed anew only if the rules ask who is near. */
    void allMayHaveMoved() {
        plotsAreStale = true;
    }

    void relocate(Actor actor) {
        Cell plot = PLOTS.cellAt(actor.unit().position());
        if (!plot.equals(actor.plot)) {
            leavePlot(actor, actor.plot);
            actor.plot = plot;
            byPlot.computeIfAbsent(plot, empty -> new LinkedHashSet<>()).add(actor);
        }
    }

    private void leavePlot(Actor actor, @Nullable Cell plot) {
        if (plot != null) {
            byPlot.computeIfPresent(plot, (same, actors) -> actors.remove(actor) && actors.isEmpty() ? null : actors);
        }
    }

    /** During a handler, it still has those that the handler has removed. */
    List<Actor> all() {
        return byId.all();
    }

    @Nullable
    Actor withId(int id) {
        return byId.get(id);
    }

    /** Nearest first, and then oldest first. */
    List<Actor> near(Point point, double distance) {
        if (plotsAreStale) {
            plotsAreStale = false;
            all().forEach(this::relocate);
        }
        Cell first = PLOTS.cellAt(Position.ofTiles(point.x() - distance, point.y() - distance));
        Cell last = PLOTS.cellAt(Position.ofTiles(point.x() + distance, point.y() + distance));
        var found = new ArrayList<Nearby>();
        Consumer<Actor> measure = actor -> {
            double away = actor.position().distanceTo(point);
            if (away <= distance && !actor.isGone()) {
                found.add(new Nearby(actor, away));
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
                .thenComparingInt(nearby -> nearby.actor().id()));
        return found.stream().map(Nearby::actor).toList();
    }

    private record Nearby(Actor actor, double away) {}
}
