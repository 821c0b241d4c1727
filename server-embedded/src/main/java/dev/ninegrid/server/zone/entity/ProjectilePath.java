package dev.ninegrid.server.zone.entity;

import dev.ninegrid.nav.sight.Ray;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.world.Position;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One projectile's straight line, and how far along it the projectile is. Distances are in thousandths of a tile. */
final class ProjectilePath {
    private final Position origin;
    private final Position end;
    private final int length;
    private final int speed;
    private final int shooterId;
    private final Set<Integer> passed = new TreeSet<>();
    private int travelled;
    private @Nullable Impact impact;

    /** @param unitId 0 for a wall */
    record Impact(int distance, int unitId) {}

    /** @param speed the distance covered in each frame */
    ProjectilePath(Position origin, Position end, int speed, int shooterId) {
        this.origin = origin;
        this.end = end;
        this.speed = speed;
        this.shooterId = shooterId;
        length = origin.distanceTo(end);
    }

    static ProjectilePath decode(Nodes.ZoneState.Flight encoded) {
        var flight = new ProjectilePath(
                WorldCodec.decodePosition(encoded.getOrigin()),
                WorldCodec.decodePosition(encoded.getEnd()),
                encoded.getSpeed(),
                encoded.getShooter());
        flight.passed.addAll(encoded.getPassedList());
        flight.travelled = encoded.getTravelled();
        flight.impact = encoded.hasHit() ? new Impact(flight.travelled, encoded.getHit()) : null;
        return flight;
    }

    Nodes.ZoneState.Flight encode() {
        var encoded = Nodes.ZoneState.Flight.newBuilder()
                .setOrigin(WorldCodec.encode(origin))
                .setEnd(WorldCodec.encode(end))
                .setSpeed(speed)
                .setShooter(shooterId)
                .addAllPassed(passed)
                .setTravelled(travelled);
        return (impact == null ? encoded : encoded.setHit(impact.unitId())).build();
    }

    Position end() {
        return end;
    }

    int speed() {
        return speed;
    }

    int shooterId() {
        return shooterId;
    }

    int travelled() {
        return travelled;
    }

    /** What the projectile has hit in the last frame. */
    @Nullable
    Impact impact() {
        return impact;
    }

    boolean isAtEnd() {
        return travelled == length;
    }

    /** How far along the line the next frame takes the projectile, if it hits nothing. */
    int nextDistance() {
        return Math.min(length, travelled + speed);
    }

    Ray nextRay() {
        return new Ray(origin, end, travelled, nextDistance());
    }

    Position pointAt(double distance) {
        return origin.toward(end, distance / length);
    }

    /** The eastward part of one frame's movement. */
    double stepX() {
        return (double) (end.x() - origin.x()) * speed / length;
    }

    double stepY() {
        return (double) (end.y() - origin.y()) * speed / length;
    }

    /** Flies for one frame, or up to what it hits. */
    void advance(@Nullable Impact hit) {
        impact = hit;
        travelled = hit == null ? nextDistance() : hit.distance();
    }

    boolean ignores(int unitId) {
        return unitId == shooterId || passed.contains(unitId);
    }

    /** Makes the projectile ignore a unit from now on, and returns a task that undoes this. */
    Runnable pass(int unitId) {
        return passed.add(unitId) ? () -> passed.remove(unitId) : () -> {};
    }
}
