package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.game.GameData;
import dev.ninegrid.server.zone.crowd.FailedWalkCounter.Obstruction;
import dev.ninegrid.server.zone.movement.Movable;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.movement.Pursuit;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives followers their walks. A follower gets a new one only when its target has moved far enough to matter, and needs
 * a path search only when a wall lies between. The bodies of a pack each get a place of their own, on rings round the
 * target.
 */
final class FollowPlanner {
    /** A follower stops at this share of its distance, so that the target's first step does not set it off again. */
    private static final double APPROACH = 0.9;

    /** How near touching a follower comes, if its distance is less than the two radii. */
    private static final int MIN_GAP = 50;

    private static final int RINGS = 6;

    /** A follower is given its place when it has come this near to the innermost ring. */
    private static final int PLACES_WITHIN = 10 * Position.PER_TILE;

    private static final int MAX_PLACES_TRIED_ON_RING = 64;

    /** A follower that is shut out watches the bodies within this many of its radii. */
    private static final int WATCHED_RADII = 8;

    private final BodyGrid grid;
    private final PackYielder yielder;
    private final List<Body> near = new ArrayList<>();
    private final Map<Movable, List<Follower>> packs = new LinkedHashMap<>();
    private final List<Place> taken = new ArrayList<>();
    private final List<Follower> unplanned = new ArrayList<>();

    /**
     * A follower in one frame.
     *
     * @param centre the point of the target that distances are measured to
     */
    private record Follower(
            Movable unit, Pursuit pursuit, @Nullable Body body, Position centre, int distance) {
        /** 0 if it has no body. */
        int radius() {
            return body == null ? 0 : body.radius();
        }

        Position position() {
            return unit.unit().position();
        }

        int innerRing() {
            GameData.UnitKind target = pursuit.target().kindData();
            int touching = body == null ? 0 : radius() + (target.isObstacle() ? 0 : target.radius()) + MIN_GAP;
            return Math.max((int) (APPROACH * pursuit.distance()), touching);
        }

        boolean isNear() {
            return body != null && distance < innerRing() + PLACES_WITHIN;
        }

        /** A small target may stand where its follower does not fit, and one that blocks is its follower's wall. */
        boolean seesTargetFrom(Position point) {
            return unit.mesh().isClear(point, centre) || pursuit.target().mesh().isClear(point, centre);
        }
    }

    private record Place(Position position, int radius) {}

    FollowPlanner(BodyGrid grid) {
        this.grid = grid;
        yielder = new PackYielder(grid);
    }

    void add(Movable unit, Pursuit pursuit, @Nullable Body body) {
        Position position = unit.unit().position();
        Position centre =
                pursuit.target().kindData().nearestPoint(pursuit.target().unit().position(), position);
        packs.computeIfAbsent(pursuit.target(), target -> new ArrayList<>())
                .add(new Follower(unit, pursuit, body, centre, position.distanceTo(centre)));
    }

    void plan(long frame) {
        packs.forEach((target, pack) -> plan(target, pack, frame));
    }

    /** Puts each target that is held up ahead of its whole pack. It never gives way to them, so they must. */
    void letTargetsPass(List<Body> bodies, long frame) {
        if (packs.isEmpty()) {
            return;
        }
        for (Body target : bodies) {
            List<Follower> followers = target.isTravelling() ? packs.get(target.owner()) : null;
            if (followers != null) {
                List<Body> pack = followers.stream()
                        .map(Follower::body)
                        .filter(Objects::nonNull)
                        .toList();
                if (!target.isMoving()) {
                    pack.forEach(body -> target.rightOfWay().precede(body.rightOfWay()));
                }
                yielder.yieldTo(target, pack, frame);
            }
        }
    }

    /** Forgets this frame's followers. */
    void clear() {
        packs.clear();
    }

    private void plan(Movable target, List<Follower> pack, long frame) {
        for (Follower follower : pack) {
            if (target.isGone()) {
                follower.unit().movement().halt();
                continue;
            }
            if (retreats(follower, frame)) {
                continue;
            }
            boolean due = needsWalk(follower, frame);
            if (!isShutOut(follower, pack, due, frame) && due) {
                unplanned.add(follower);
            } else {
                notePlace(follower);
            }
        }
        unplanned.sort(Comparator.comparingInt(Follower::distance));
        if (!unplanned.isEmpty() && unplanned.get(0).isNear()) {
            noteBystanders(target, unplanned.get(0));
        }
        unplanned.forEach(follower -> planWalk(follower, frame));
        unplanned.clear();
        taken.clear();
    }

    /** Keeps a follower on its way if it has to back out ahead of its target, and returns whether it has. */
    private static boolean retreats(Follower follower, long frame) {
        Body body = follower.body();
        MovementAgent agent = follower.unit().movement();
        Position to = body != null && body.isYielding(frame) ? body.retreat() : null;
        if (to == null || agent.mover().isHeld(follower.unit().unit())) {
            return false;
        }
        if (follower.pursuit().retreatTo(frame, to, agent.hasGoal())) {
            agent.haltWalk();
            agent.followTo(to, follower.unit().mesh().isClear(follower.position(), to));
        }
        return true;
    }

    /** It also stops a follower that has caught up. */
    private static boolean needsWalk(Follower follower, long frame) {
        MovementAgent agent = follower.unit().movement();
        Pursuit pursuit = follower.pursuit();
        boolean walking = agent.hasGoal();
        // Walking toward a hidden unit would tell viewers where it is.
        boolean waits = pursuit.target().unit().hidden()
                || (follower.body() != null && follower.body().isYielding(frame));
        int near = walking ? follower.innerRing() : Math.max(pursuit.distance(), follower.innerRing() + MIN_GAP);
        if (waits || (follower.distance() <= near && follower.seesTargetFrom(follower.position()))) {
            if (walking) {
                agent.haltWalk();
            }
            if (!waits) {
                faceTarget(follower);
            }
            pursuit.rest();
            return false;
        }
        if (agent.mover().isHeld(follower.unit().unit())) {
            pursuit.rest();
            return false;
        }
        if (!walking) {
            faceTarget(follower);
        }
        return pursuit.isWalkDue(frame, follower.distance(), walking, follower.isNear());
    }

    /**
     * Whether a follower has used up its attempts, and nothing has changed since. When something has, the whole pack
     * starts afresh, since those at the back cannot tell what held up those in front.
     *
     * @param due whether it is time for another attempt
     */
    private boolean isShutOut(Follower follower, List<Follower> pack, boolean due, long frame) {
        Body body = follower.body();
        if (body == null) {
            return false;
        }
        FailedWalkCounter attempts = body.attempts();
        if (!follower.pursuit().isUnchanged() || attempts.isDisplaced(follower.position())) {
            attempts.reset();
        }
        if (!attempts.areUsedUp() || follower.unit().movement().hasGoal()) {
            return false;
        }
        Obstruction known = attempts.obstruction();
        if (known == null) {
            attempts.restAt(obstructionAround(follower.position(), body, pack));
        } else if (due && !known.equals(obstructionAround(known.around(), body, pack))) {
            for (Follower member : pack) {
                if (member.body() != null && member.body().attempts().areUsedUp()) {
                    member.body().attempts().reset();
                    member.pursuit().rest();
                }
            }
            return false;
        }
        if (due) {
            follower.pursuit().postpone(frame);
        }
        return true;
    }

    private Obstruction obstructionAround(Position point, Body body, List<Follower> pack) {
        var standing = new HashSet<Position>();
        grid.findNear(point.x(), point.y(), WATCHED_RADII * body.radius(), near);
        for (Body other : near) {
            Pursuit pursuit = other.pursuit();
            if (pursuit != null && !other.isFrozen()) {
                if (!body.follows(pursuit.target())) {
                    standing.add(pursuit.target().unit().position());
                }
            } else if (!other.isTravelling() && !body.follows(other)) {
                standing.add(other.position());
            }
        }
        return new Obstruction(point, body.mesh(), pack.size(), standing);
    }

    private static void faceTarget(Follower follower) {
        int facing = Facing.toward(
                follower.position(), follower.centre(), follower.unit().unit().facing());
        int turn = Facing.normalize(facing - follower.unit().unit().facing());
        if (!follower.unit().unit().isMoving() && Math.min(turn, 360 - turn) > 30) {
            follower.unit().movement().face(facing);
        }
    }

    private void notePlace(Follower follower) {
        if (follower.isNear()) {
            Position place =
                    follower.unit().movement().hasGoal() ? follower.pursuit().place() : follower.position();
            if (place != null) {
                taken.add(new Place(place, follower.radius()));
            }
        }
    }

    /** Other standing bodies take up places too, such as followers that have stopped to attack. */
    private void noteBystanders(Movable target, Follower nearest) {
        Position centre = nearest.centre();
        grid.findNear(centre.x(), centre.y(), nearest.innerRing() + 2 * RINGS * nearest.radius(), near);
        for (Body body : near) {
            Pursuit pursuit = body.pursuit();
            if (!body.isTravelling() && (pursuit == null || !pursuit.target().equals(target))) {
                taken.add(new Place(body.position(), body.radius()));
            }
        }
    }

    private void planWalk(Follower follower, long frame) {
        MovementAgent agent = follower.unit().movement();
        Position position = follower.position();
        boolean sees = follower.seesTargetFrom(position);
        // One that stands on an outer ring moves only for a place further in.
        boolean settled = !agent.hasGoal() && sees && follower.isNear();
        Position place = follower.isNear()
                ? freePlace(follower, settled ? follower.distance() - follower.radius() : Integer.MAX_VALUE)
                : null;
        follower.pursuit().planned(frame, place, agent.hasGoal(), follower.isNear());
        follower.pursuit().setCutOff(!sees && !follower.unit().mesh().canReach(position, follower.centre()));
        if (place != null) {
            taken.add(new Place(place, follower.radius()));
        } else if (settled && follower.distance() < follower.innerRing() + 2 * RINGS * follower.radius()) {
            taken.add(new Place(position, follower.radius()));
            return;
        }
        Position goal = place != null
                ? place
                : sees
                        ? Direction.between(follower.centre(), position).from(follower.centre(), innerGoal(follower))
                        : follower.centre();
        if (follower.body() != null && !agent.hasGoal()) {
            follower.body().attempts().add(follower.distance());
        }
        agent.followTo(goal, follower.unit().mesh().isClear(position, goal));
    }

    /** Rounding must not leave a follower just outside the ring. */
    private static int innerGoal(Follower follower) {
        return Math.max(0, follower.innerRing() - 2);
    }

    /** The place on the innermost ring with room that is nearest to the follower's side of the target. */
    private @Nullable Position freePlace(Follower follower, int maxDistance) {
        Direction bearing = Direction.between(follower.centre(), follower.position());
        for (int ring = 0; ring < RINGS; ring++) {
            int distance = innerGoal(follower) + 2 * ring * follower.radius();
            if (distance > maxDistance && ring > 0) {
                return null;
            }
            double angle = 0.7 * follower.radius() / distance;
            Direction step = Direction.ofRadians(angle);
            Direction turn = Direction.EAST;
            for (int i = 0; i * angle <= Math.PI && i < MAX_PLACES_TRIED_ON_RING; i++) {
                for (Direction side : List.of(turn, turn.mirrored())) {
                    Position place = bearing.turned(side).from(follower.centre(), distance);
                    if (isFree(place, follower.radius())
                            && follower.unit().mesh().contains(place)
                            && follower.seesTargetFrom(place)) {
                        return place;
                    }
                }
                turn = turn.turned(step);
            }
        }
        return null;
    }

    private boolean isFree(Position place, int radius) {
        for (Place other : taken) {
            long dx = (long) other.position().x() - place.x();
            long dy = (long) other.position().y() - place.y();
            long contact = (long) radius + other.radius() - 4;
            if (dx * dx + dy * dy < contact * contact) {
                return false;
            }
        }
        return true;
    }
}
