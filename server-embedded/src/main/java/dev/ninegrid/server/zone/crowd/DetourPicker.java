package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.server.zone.crowd.Body.Role;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Picks the best short, straight walk for a body whose path is not free. It samples directions, and weighs the progress
 * of each against getting in the way of others. Costs are in lookaheads of progress.
 */
final class DetourPicker {
    /** From straight on to straight back, clockwise. They are denser ahead, where small differences matter. */
    private static final List<Direction> TURNS = IntStream.of(0, 12, 26, 45, 67, 90, 120, 150, 180)
            .mapToObj(degrees -> Direction.ofRadians(Math.toRadians(degrees)))
            .toList();

    /** A player who holds a key gets only this many of the turns. */
    private static final int TURNS_OF_DRIVEN = 4;

    private static final double COST_OF_INTRUSION = 1.5;
    private static final double COST_OF_NEW_COURSE = 0.06;

    /** Bodies that meet head on both keep right. */
    private static final double COST_OF_LEFT_TURN = 0.02;

    private static final double COST_OF_DISTANCE = 0.2;
    private static final double WORTH_OF_PROGRESS_WHEN_PRESSED = 0.4;
    private static final int MAX_WALL_TESTS = 40;

    /** @param clipped whether it has been fitted to a wall already */
    record Detour(Direction direction, double length, Position end, double cost, boolean clipped) {}

    private final Body body;
    private final NeighbourSet surroundings;
    private final double lookahead;
    private final @Nullable Position aim;
    private final double distanceToAim;
    private final double maxLength;
    private final double minLength;
    private final double costOfStanding;
    private final List<Detour> candidates = new ArrayList<>();

    /** @param remaining how far the body has still to walk */
    DetourPicker(Body body, NeighbourSet surroundings, double lookahead, double remaining) {
        this.body = body;
        this.surroundings = surroundings;
        this.lookahead = lookahead;
        aim = body.isTravelling() ? body.corner() : null;
        distanceToAim = aim == null ? 0 : Direction.distance(body.position(), aim);
        costOfStanding = COST_OF_INTRUSION * surroundings.intrusionAt(body.x(), body.y());
        maxLength = costOfStanding > 0 ? lookahead : Math.min(lookahead, remaining);
        // Shorter hops would only make a queue fidget.
        minLength = Math.min(maxLength, body.radius() * (costOfStanding > 0 ? 0.25 : 0.9));
    }

    /** Null if the body had best stand still. */
    @Nullable
    Detour pick(Direction ahead, @Nullable Body hindrance) {
        Motion motion = body.motion();
        if (motion != null && motion.waypoints().size() == 1) {
            double left = Direction.distance(body.position(), motion.next());
            if (left > 2 * body.speed() && left <= lookahead) {
                consider(Direction.between(body.position(), motion.next()), left, -COST_OF_NEW_COURSE, false);
            }
        }
        if (hindrance != null && body.role() != Role.DRIVEN) {
            for (Direction tangent : surroundings.tangentsOf(hindrance)) {
                consider(tangent, maxLength, 0, false);
            }
        }
        int turns = body.role() == Role.DRIVEN ? TURNS_OF_DRIVEN : TURNS.size();
        for (int i = 0; i < turns; i++) {
            Direction turn = TURNS.get(i);
            if (turn.x() > 0.1 || costOfStanding > 0) {
                consider(ahead.turned(turn), maxLength, 0, false);
                if (i > 0 && i < TURNS.size() - 1) {
                    consider(ahead.turned(turn.mirrored()), maxLength, COST_OF_LEFT_TURN, false);
                }
            }
        }
        // Walls cost more to test than bodies, so only the best candidates are.
        for (int test = 0; test < MAX_WALL_TESTS && !candidates.isEmpty(); test++) {
            Detour best = takeBest();
            if (body.mesh().isClear(body.position(), best.end())) {
                return best;
            }
            candidates.removeIf(other -> other.direction().equals(best.direction()) && other.length() >= best.length());
            if (!best.clipped()) {
                considerAlongWall(best);
            }
        }
        return null;
    }

    /**
     * The walk that turns least to one side and is free for a body's width, even if it leads away from the goal. A
     * series of them goes round bodies that do not move.
     */
    @Nullable
    Detour skirt(Direction ahead, int side) {
        double width = 2.0 * body.radius();
        for (Direction turn : TURNS.subList(0, TURNS.size() - 1)) {
            Direction direction = ahead.turned(side > 0 ? turn : turn.mirrored());
            Position end = direction.from(body.position(), width);
            if (surroundings.run(direction, 1.1 * width, width).length() >= width) {
                return body.mesh().isClear(body.position(), end) ? new Detour(direction, width, end, 0, false) : null;
            }
        }
        return null;
    }

    private Detour takeBest() {
        int best = 0;
        for (int i = 1; i < candidates.size(); i++) {
            best = candidates.get(i).cost() < candidates.get(best).cost() ? i : best;
        }
        return candidates.remove(best);
    }

    private void considerAlongWall(Detour blocked) {
        Position from = body.position();
        List<Position> slide = body.mesh().slide(from, Facing.heading(from, blocked.end()), (int) blocked.length());
        for (int i = 0; i < slide.size(); i++) {
            if (i == 0 || i == slide.size() - 1) {
                consider(Direction.between(from, slide.get(i)), Direction.distance(from, slide.get(i)), 0, true);
            }
        }
    }

    private void consider(Direction direction, double distance, double bias, boolean clipped) {
        NeighbourSet.Run run = surroundings.run(direction, distance, minLength - 1);
        add(direction, run.length(), run, bias, clipped);
        if (costOfStanding > 0) {
            // A step aside may be enough.
            for (double length = body.radius(); length < 0.8 * run.length(); length *= 2.2) {
                add(direction, length, run, bias, clipped);
            }
        }
    }

    private void add(Direction direction, double length, NeighbourSet.Run run, double bias, boolean clipped) {
        if (length < minLength - 1) {
            return;
        }
        Position end = direction.from(body.position(), length);
        double gain = aim == null ? 0 : distanceToAim - Direction.distance(end, aim);
        double cost = (COST_OF_DISTANCE * length - (1 + COST_OF_DISTANCE) * gain)
                        / lookahead
                        * (costOfStanding > 0 ? WORTH_OF_PROGRESS_WHEN_PRESSED : 1)
                + COST_OF_INTRUSION * surroundings.intrusionAt(end.x(), end.y());
        // The toll only ranks the candidates. It must not make standing the better choice, or nobody would be asked to
        // move.
        if (cost < costOfStanding - 0.02) {
            // A body just beyond a full lookahead counts too, or the detour would only put off meeting it.
            double toll = run.tollFrom() < (length < lookahead - 1 ? length : 1.5 * length) ? run.toll() : 0;
            candidates.add(new Detour(direction, length, end, cost + toll + bias, clipped));
        }
    }
}
