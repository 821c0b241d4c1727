package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Event;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Launches a zone's projectiles, flies them, and reports what they hit.
 *
 * <p>To viewers, a projectile is a unit that arrives with a walk of one leg. Its hit is found before the step, so that
 * one more command ends that walk at the point of impact.
 */
public final class Projectiles {
    private static final int MAX_IN_FLIGHT = 10_000;
    private static final int MAX_RANGE = 1_000;

    /** Rounding would spoil the direction of a shorter leg than this, and nobody sees so small a distance. */
    private static final int SHORTEST_LEG = 20;

    private final ZoneContext context;
    private final Map<Entity, ProjectilePath> flights = new LinkedHashMap<>();

    Projectiles(ZoneContext context) {
        this.context = context;
    }

    /** @param range in tiles */
    Entity launch(String kind, Entity shooter, Position toward, double range) {
        int speed =
                speedOf(kind, ApiArguments.requireEntry(context.game().data().kinds(), "units", kind));
        if (!(range > 0 && range <= MAX_RANGE)) {
            throw new IllegalArgumentException("A projectile's range cannot be " + range
                    + ". Give more than 0 and up to " + MAX_RANGE + " tiles.");
        }
        if (flights.size() >= MAX_IN_FLIGHT) {
            throw new IllegalStateException("A zone may have " + MAX_IN_FLIGHT
                    + " projectiles in flight. Launch fewer, or shorten their range.");
        }
        Position origin = shooter.unit().position();
        Position end = endOf(shooter.unit(), toward, range);
        Entity projectile = context.entities().addProjectile(kind, new Motion(origin, List.of(end), speed, 0));
        context.transaction().onRollback(() -> flights.remove(projectile));
        flights.put(projectile, new ProjectilePath(origin, end, speed, shooter.id()));
        context.dispatcher().post(new GameEvents.UnitSpawned(projectile));
        return projectile;
    }

    private static int speedOf(String kind, GameData.UnitKind data) {
        if (kind.equals(Unit.PLAYER) || data.saved() || data.isObstacle()) {
            throw new IllegalArgumentException(
                    "'%s' cannot be launched. Give a kind that is not the player, is not saved and does not block."
                            .formatted(kind));
        }
        double tiles = data.projectile().speed() > 0 ? data.projectile().speed() : data.speed();
        if (tiles == 0) {
            throw new IllegalArgumentException(
                    "'%s' cannot be launched at a speed of 0. Give it a \"speed\" in game.json.".formatted(kind));
        }
        return (int) Math.max(1, Math.round(tiles * Position.PER_TILE / FrameRate.PER_SECOND));
    }

    private static Position endOf(Unit shooter, Position toward, double range) {
        Position origin = shooter.position();
        boolean aimed = !toward.equals(origin);
        double east = aimed ? toward.x() - origin.x() : StrictMath.cos(Math.toRadians(shooter.facing()));
        double south = aimed ? toward.y() - origin.y() : StrictMath.sin(Math.toRadians(shooter.facing()));
        double scale = Math.max(1, range * Position.PER_TILE) / Math.sqrt(east * east + south * south);
        return new Position(origin.x() + (int) Math.round(east * scale), origin.y() + (int) Math.round(south * scale));
    }

    /** Finds this frame's hits. Call after every other unit has its commands, and before the step. */
    public void issueCommands() {
        if (flights.isEmpty()) {
            return;
        }
        flights.keySet().removeIf(Entity::isGone);
        int largestRadius =
                context.game().data().radii().stream().reduce(ProjectileSweep.DEFAULT_TARGET_RADIUS, Math::max);
        flights.forEach((projectile, flight) -> {
            if (!projectile.unit().isMoving()) {
                resume(projectile, flight);
            }
            flight.advance(new ProjectileSweep(context, projectile, flight).firstImpact(largestRadius));
            if (flight.impact() != null) {
                stopAt(projectile, flight.pointAt(flight.travelled()));
            }
        });
    }

    /** A projectile stands after a hit that it passes through, and after a change of the map, which may also move it. */
    private void resume(Entity projectile, ProjectilePath flight) {
        Position here = flight.pointAt(flight.travelled());
        if (here.distanceTo(projectile.unit().position()) > 2 * SHORTEST_LEG) {
            context.aoi().issue(new Command.Place(projectile.id(), here));
        }
        context.aoi().issue(new Command.Walk(projectile.id(), List.of(flight.end()), flight.speed()));
    }

    private void stopAt(Entity projectile, Position point) {
        int distance = projectile.unit().position().distanceTo(point);
        context.aoi()
                .issue(
                        distance < SHORTEST_LEG
                                ? new Command.Stop(projectile.id())
                                : new Command.Walk(projectile.id(), List.of(point), distance));
    }

    /** Fires the events of the flights that the step has ended, oldest first, and removes their projectiles. */
    void raiseEvents() {
        if (flights.isEmpty()) {
            return;
        }
        List<Map.Entry<Entity, ProjectilePath>> ended = flights.entrySet().stream()
                .filter(entry ->
                        entry.getValue().impact() != null || entry.getValue().isAtEnd())
                .map(Map.Entry::copyOf)
                .toList();
        ended.forEach(entry -> finish(entry.getKey(), entry.getValue()));
    }

    private void finish(Entity projectile, ProjectilePath flight) {
        if (projectile.isGone()) {
            return;
        }
        ProjectilePath.Impact impact = flight.impact();
        if (impact == null) {
            context.dispatcher().fire(new GameEvents.UnitArrived(projectile));
            projectile.remove();
        } else if (isStoppedBy(impact, projectile, flight)) {
            projectile.remove();
        }
        context.dispatcher().deliverPosted();
    }

    /** Fires {@code Hit}, unless the handler of an earlier hit has removed the target. */
    private boolean isStoppedBy(ProjectilePath.Impact impact, Entity projectile, ProjectilePath flight) {
        boolean isWall = impact.unitId() == 0;
        Optional<dev.ninegrid.api.Unit> target = context.api().unit(impact.unitId());
        if (!isWall && target.isEmpty()) {
            return false;
        }
        Event.Hit hit = new GameEvents.Hit(
                projectile, context.api().unit(flight.shooterId()), target, projectile.position(), () -> {
                    context.requireOwnThread();
                    context.transaction().onRollback(flight.pass(impact.unitId()));
                });
        context.dispatcher().fire(hit);
        return isWall || !flight.ignores(impact.unitId());
    }

    /** Empty unless the entity is a projectile. */
    public Optional<Nodes.ZoneState.Flight> encode(Entity entity) {
        return Optional.ofNullable(flights.get(entity)).map(ProjectilePath::encode);
    }

    public void restore(Entity projectile, Nodes.ZoneState.Flight encoded) {
        flights.put(projectile, ProjectilePath.decode(encoded));
    }
}
