package dev.ninegrid.server.zone.entity;

import dev.ninegrid.nav.sight.Ray;
import dev.ninegrid.server.zone.movement.BlockingUnit;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first thing that one projectile hits in the coming step. It solves for the moment of contact, with the
 * targets moving too, so nothing is skipped at any speed. Times are fractions of the frame.
 */
final class ProjectileSweep {
    /** For a target whose kind has no radius. A character is about a tile wide. */
    static final int DEFAULT_TARGET_RADIUS = Position.PER_TILE / 2;

    private static final int LONGEST_STEP = Motion.MAX_SPEED * Motion.RUNNING_SPEED / Motion.WALKING_SPEED;

    /** A projectile stops this short of a wall, so that rounding leaves it on its own side. */
    private static final int WALL_GAP = 10;

    private final ZoneContext context;
    private final ProjectilePath flight;
    private final List<String> targetKinds;
    private final int radius;
    private final Position start;
    private double timeLimit;
    private ProjectilePath.@Nullable Impact first;
    private boolean firstIsABody;

    ProjectileSweep(ZoneContext context, Entity projectile, ProjectilePath flight) {
        this.context = context;
        this.flight = flight;
        targetKinds = projectile.kindData().projectile().hits();
        radius = projectile.kindData().radius();
        start = flight.pointAt(flight.travelled());
        timeLimit = timeAt(flight.nextDistance());
    }

    ProjectilePath.@Nullable Impact firstImpact(int largestTargetRadius) {
        Ray ray = flight.nextRay();
        sweepWalls(ray);
        Bounds line = ray.bounds();
        int reach = radius + largestTargetRadius + LONGEST_STEP;
        context.entities()
                .forEachAround(
                        new Bounds(line.minX() - reach, line.minY() - reach, line.maxX() + reach, line.maxY() + reach),
                        this::sweepBody);
        return first;
    }

    private void sweepWalls(Ray ray) {
        context.map().sight().test(ray);
        Entity obstacleHit = null;
        for (BlockingUnit obstacle : context.sight().obstaclesNear(ray)) {
            if (canStopIt(obstacle) && ray.test(obstacle.box())) {
                obstacleHit = context.entities().withId(obstacle.unitId());
            }
        }
        if (ray.isBlocked()) {
            timeLimit = timeAt(Math.max(flight.travelled(), ray.hitDistance()));
            first = new ProjectilePath.Impact(
                    Math.max(flight.travelled(), (int) ray.hitDistance() - WALL_GAP),
                    obstacleHit != null && isTargetKind(obstacleHit.unit()) ? obstacleHit.id() : 0);
        }
    }

    private boolean canStopIt(BlockingUnit obstacle) {
        if (flight.ignores(obstacle.unitId())) {
            return false;
        }
        Entity entity = context.entities().withId(obstacle.unitId());
        return !obstacle.seeThrough()
                || (entity != null && targetKinds.contains(entity.unit().kind()));
    }

    private boolean isTargetKind(Unit unit) {
        return targetKinds.isEmpty() || targetKinds.contains(unit.kind());
    }

    private void sweepBody(Entity target) {
        Unit unit = target.unit();
        if (target.kindData().isObstacle() || flight.ignores(unit.id()) || !isTargetKind(unit)) {
            return;
        }
        Position from = unit.position();
        Position to = unit.step().position();
        double contact =
                radius + (target.kindData().radius() > 0 ? target.kindData().radius() : DEFAULT_TARGET_RADIUS);
        double apartX = from.x() - start.x();
        double apartY = from.y() - start.y();
        double closingX = flight.stepX() - (to.x() - from.x());
        double closingY = flight.stepY() - (to.y() - from.y());
        double closingSquared = closingX * closingX + closingY * closingY;
        double approach = apartX * closingX + apartY * closingY;
        double across = apartX * closingY - apartY * closingX;
        double discriminant = closingSquared * contact * contact - across * across;
        // A unit that overlaps the projectile but is being left behind is not hit, such as one at the shooter's back.
        if (approach < 0 || discriminant <= 0) {
            return;
        }
        double touch = Math.max(0, (approach - Math.sqrt(discriminant)) / closingSquared);
        double nearest = Math.min(timeLimit, approach / closingSquared);
        if (touch > timeLimit) {
            return;
        }
        // A body may reach through a thin wall or round a corner, which must still protect it.
        if (isExposed(from, to, touch)) {
            noteBody(unit.id(), touch);
        } else if (isExposed(from, to, nearest)) {
            noteBody(unit.id(), nearest);
        }
    }

    private boolean isExposed(Position from, Position to, double time) {
        Position projectile = flight.pointAt(Math.max(0, distanceAt(time) - WALL_GAP));
        return context.sight().canSee(projectile, from.toward(to, time));
    }

    /** Of units that are hit at the same moment, the oldest counts. */
    private void noteBody(int unitId, double time) {
        if (time < timeLimit || first == null || !firstIsABody || unitId < first.unitId()) {
            timeLimit = time;
            first = new ProjectilePath.Impact((int) distanceAt(time), unitId);
            firstIsABody = true;
        }
    }

    private double timeAt(double distance) {
        return (distance - flight.travelled()) / flight.speed();
    }

    private double distanceAt(double time) {
        return flight.travelled() + time * flight.speed();
    }
}
