package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.server.zone.crowd.Body.Role;
import dev.ninegrid.server.zone.crowd.DetourPicker.Detour;
import dev.ninegrid.server.zone.movement.Pursuit;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Looks ahead for each walking body a few times a second, and changes its plan only if its path is not free. It then
 * takes a detour, waits, or has the bodies in its way steered out of it in the same frame.
 */
final class Steering {
    private static final int FRAMES_BETWEEN_LOOKS = 4;
    private static final int FRAMES_BETWEEN_LOOKS_STANDING = 12;

    // A body looks ahead by the longer of these.
    private static final int LOOKAHEAD_RADII = 5;
    private static final int LOOKAHEAD_FRAMES = 10;

    /** A player's course is changed early enough for their client to hear of it before its prediction gets there. */
    private static final int LOOKAHEAD_FRAMES_OF_PLAYER = 18;

    private static final double AIM_RADII = 1.5;

    // What a body does as it stays stuck: push harder, let the other go first, and end its walk.
    private static final int FRAMES_UNTIL_INSISTING = 3;
    private static final int FRAMES_UNTIL_CONCEDING = 3 * FrameRate.PER_SECOND / 2;
    private static final int FRAMES_UNTIL_GIVING_UP = 5 * FrameRate.PER_SECOND;

    /** Two bodies in a passage with no room to pass anywhere would otherwise push each other to and fro for ever. */
    private static final int MAX_CONCESSIONS = 4;

    /** A group at a plugged door would otherwise take turns at going first for ever. Followers stop sooner. */
    private static final int MAX_FRAMES_WITHOUT_GAIN = 10 * FrameRate.PER_SECOND;

    /** The share of the ground round a goal that standing bodies must cover for it to count as full. */
    private static final double FULL = 0.42;

    private static final int MAX_GATHERING_RADII = 80;

    private final BodyGrid grid;
    private final PathRepairer repairer;
    private final Queue<Body> makingWay = new ArrayDeque<>();
    private final List<Body> near = new ArrayList<>();
    private long frame;

    Steering(BodyGrid grid, PathRepairer repairer) {
        this.repairer = repairer;
        this.grid = grid;
    }

    void steerAll(List<Body> bodies, long thisFrame) {
        frame = thisFrame;
        repairer.beginFrame();
        for (Body body : bodies) {
            Position home = body.takeReturn(frame);
            if (home != null) {
                returnHome(body, home);
            }
            if (body.isTravelling() && body.isSteeringDue(frame)) {
                steer(body);
                while (!makingWay.isEmpty()) {
                    steer(makingWay.remove());
                }
            }
        }
    }

    private void steer(Body body) {
        if (body.lastSteered() == frame) {
            return;
        }
        int lookahead = Math.max(
                LOOKAHEAD_RADII * body.radius(),
                body.speed() * (body.isPlayer() ? LOOKAHEAD_FRAMES_OF_PLAYER : LOOKAHEAD_FRAMES));
        grid.findNear(body.x(), body.y(), lookahead + body.radius(), near);
        if (near.size() == 1 && !body.isPaused()) {
            body.progress().advanced(frame);
            body.setWaitingForTraffic(false);
            body.steered(frame, FRAMES_BETWEEN_LOOKS, null, null);
        } else if (body.isTravelling()) {
            travel(body, lookahead);
        } else {
            stepAside(body, lookahead);
        }
    }

    private void stepAside(Body body, int lookahead) {
        var surroundings = new NeighbourSet(body, near, frame);
        Direction pressure = surroundings.pressure();
        if (pressure != null) {
            body.noteSteppingAside(frame);
            Detour detour = new DetourPicker(body, surroundings, lookahead, 0).pick(pressure, null);
            if (detour == null && relay(body, pressure)) {
                surroundings = new NeighbourSet(body, near, frame);
                detour = new DetourPicker(body, surroundings, lookahead, 0).pick(pressure, null);
            }
            take(body, detour, List.of(), surroundings, null);
        }
    }

    /** Of several bodies in one walker's way, the nearer must be able to push the farther. Returns whether any are. */
    private boolean relay(Body body, Direction pressure) {
        boolean any = false;
        for (Body other : near) {
            boolean isFarther = other != body
                    && Direction.between(body.position(), other.position()).isRoughly(pressure);
            any |= isFarther && body.rightOfWay().relayTo(other.rightOfWay(), body.isYielding(frame));
        }
        return any;
    }

    private void travel(Body body, int lookahead) {
        List<Position> path = body.path();
        if (body.isPaused()) {
            repairer.repair(body, path);
        }
        if (path.isEmpty()) {
            body.steered(frame, FRAMES_BETWEEN_LOOKS, null, null);
            return;
        }
        body.aimAt(aimOf(body, path, lookahead));
        var surroundings = new NeighbourSet(body, near, frame);
        if (body.rightOfWay().isMakingWay() && !surroundings.isPressed()) {
            body.rightOfWay().dropInherited();
            surroundings = new NeighbourSet(body, near, frame);
        }
        if (body.isWaitingForTraffic()
                && surroundings.isOpposed()
                && !surroundings.isPressed()
                && body.progress().framesStuck(frame) < FRAMES_UNTIL_CONCEDING) {
            take(body, null, path, surroundings, null);
            return;
        }
        Body hindrance = surroundings.firstOn(path, lookahead);
        double remaining = lengthOf(body.position(), path);
        body.progress().measure(remaining, frame);
        if (hindrance == null && body.contact() == null && !surroundings.isPressed()) {
            resume(body, path, Math.min(lookahead, remaining));
        } else if (isStuckForGood(body, hindrance, surroundings, remaining)) {
            body.arrive();
        } else if (isTouchingRetreat(body)) {
            take(body, null, path, surroundings, body.contact());
        } else {
            avoid(body, path, hindrance, surroundings, new DetourPicker(body, surroundings, lookahead, remaining));
        }
    }

    /** A target that kept pressing on a retreating follower could pin it in the corner of a bend. */
    private boolean isTouchingRetreat(Body body) {
        Body contact = body.contact();
        return contact != null && contact.follows(body) && contact.isYielding(frame) && contact.isTravelling();
    }

    /** @param hindrance the first body on the path, if there is one */
    private void avoid(
            Body body, List<Position> path, @Nullable Body hindrance, NeighbourSet surroundings, DetourPicker picker) {
        boolean pressed = surroundings.isPressed();
        boolean goalIsTaken = hindrance != null && isGoalTaken(body, hindrance, path);
        if (goalIsTaken && !pressed) {
            surroundings.spareIdleBodies();
        }
        boolean mayPush = !pressed && hindrance != null && surroundings.givesWay(hindrance);
        boolean mayGoRound = !pressed
                && !mayPush
                && !goalIsTaken
                && hindrance != null
                && !hindrance.isTravelling()
                && body.role() == Role.WALKING;
        Body contact = body.contact();
        boolean isJammed = !pressed && body.progress().framesStuck(frame) >= FRAMES_UNTIL_INSISTING;
        if (isJammed && mayPush) {
            body.rightOfWay().insist(frame);
        }

        Direction ahead = Direction.between(body.position(), path.get(0));
        Detour detour = mayGoRound && body.progress().side() != 0 ? null : picker.pick(ahead, hindrance);
        if (detour == null && mayGoRound) {
            detour = goRound(body, picker, ahead);
        }
        if (detour == null && hindrance != null && mayPush) {
            // No sample fits, as in the mouth of a narrow door, but the path itself always does.
            resume(body, path, body.radius());
            shove(body, hindrance);
        } else if (detour == null && goalIsTaken && !pressed) {
            body.arrive();
        } else {
            body.setWaitingForTraffic(mustWaitForTraffic(body, detour, hindrance, surroundings));
            take(body, detour, path, surroundings, hindrance);
        }
        if (isJammed && contact != null && body.isMoving() && surroundings.givesWay(contact)) {
            shove(body, contact);
        }
    }

    /** A body that oncoming traffic has stopped or turned back stays out of it, and so do those that queue behind. */
    private static boolean mustWaitForTraffic(
            Body body, @Nullable Detour detour, @Nullable Body hindrance, NeighbourSet surroundings) {
        boolean heldUp = detour == null
                || (surroundings.isPressed()
                        && (body.isWaitingForTraffic() || !detour.direction().isRoughly(body.wanted())));
        boolean queues = hindrance != null && hindrance.isWaitingForTraffic() && !surroundings.givesWay(hindrance);
        return heldUp && body.role() == Role.WALKING && (surroundings.isOpposed() || queues);
    }

    /** Lets a body walk on along its free path. */
    private void resume(Body body, List<Position> path, double free) {
        if (body.isPaused()) {
            int count = 1;
            while (count < path.size() && lengthOf(body.position(), path.subList(0, count)) < free) {
                count++;
            }
            body.divert(path.subList(0, count), path.subList(count, path.size()), false);
        }
        if (body.role() == Role.DRIVEN) {
            body.progress().advanced(frame);
        }
        body.setWaitingForTraffic(false);
        body.steered(frame, FRAMES_BETWEEN_LOOKS, new PathReservation(body.position(), body.wanted(), free), null);
    }

    private void take(
            Body body,
            @Nullable Detour detour,
            List<Position> path,
            NeighbourSet surroundings,
            @Nullable Body hindrance) {
        if (detour == null) {
            body.pause(path);
            body.steered(frame, FRAMES_BETWEEN_LOOKS_STANDING, null, hindrance);
            return;
        }
        if (!isWalkingTo(body, detour.end())) {
            walk(body, detour.end(), path);
        }
        var claim = new PathReservation(body.position(), detour.direction(), detour.length());
        body.steered(frame, FRAMES_BETWEEN_LOOKS, claim, hindrance);
        surroundings.inTheWayOf(claim).forEach(other -> askToMakeWay(body, other));
    }

    /** Claims the ground of a body that is in the way but may be beside the line of the walk, as round a corner. */
    private void shove(Body body, Body other) {
        Direction toward = Direction.between(body.position(), other.position());
        body.steered(frame, FRAMES_BETWEEN_LOOKS, new PathReservation(body.position(), toward, body.radius()), other);
        askToMakeWay(body, other);
    }

    private void askToMakeWay(Body body, Body other) {
        other.rightOfWay().inheritFrom(body.rightOfWay(), frame);
        other.progress().rebase();
        if (frame - other.lastSteered() > 1) {
            makingWay.add(other);
        }
    }

    private static boolean isWalkingTo(Body body, Position end) {
        Motion motion = body.motion();
        return motion != null && motion.next().distanceTo(end) <= 2;
    }

    /** Sends a body to the end of a detour, and joins the path on to that end. */
    private static void walk(Body body, Position end, List<Position> path) {
        body.setRejoinsAt(path.isEmpty() ? null : path.get(0));
        if (!path.isEmpty() && !body.mesh().isClear(end, path.get(0))) {
            path.add(0, body.position());
        }
        // A player's client predicts from the path, so it must lead on by itself. A walk that ends sooner than the
        // client hears of the next would be drawn as a stop.
        boolean leadsOn = body.isPlayer() && body.position().distanceTo(end) >= LOOKAHEAD_FRAMES * body.speed();
        if (leadsOn) {
            PathRepairer.dropPassedCorners(body.mesh(), end, path);
        }
        body.divert(List.of(end), path, !leadsOn);
    }

    private static @Nullable Detour goRound(Body body, DetourPicker picker, Direction ahead) {
        int side = body.progress().side() == 0 ? 1 : body.progress().side();
        Detour detour = picker.skirt(ahead, side);
        body.progress().setSide(detour == null ? -side : side);
        return detour;
    }

    /**
     * Handles a body that has got nowhere for a while, though it waits for nobody who does. If it is pushing a walker
     * who cannot make way, that one goes first instead. Returns whether nothing more can be done.
     */
    private boolean isStuckForGood(Body body, @Nullable Body hindrance, NeighbourSet surroundings, double remaining) {
        int patience = body.pursuit() == null ? MAX_FRAMES_WITHOUT_GAIN : FRAMES_UNTIL_GIVING_UP;
        if (body.role() == Role.WALKING && body.progress().framesWithoutGain(frame) >= patience) {
            return true;
        }
        long stuck = body.progress().framesStuck(frame);
        Body other = body.contact() != null ? body.contact() : hindrance;
        if (body.role() == Role.DRIVEN || stuck < FRAMES_UNTIL_CONCEDING || other == null) {
            return false;
        }
        if (other.role() != Role.WALKING) {
            return stuck >= FRAMES_UNTIL_GIVING_UP;
        }
        if (!surroundings.givesWay(other) || other.isReturning()) {
            return false;
        }
        other.rightOfWay().overtake(body.rightOfWay(), frame);
        other.progress().takeTurn(frame);
        return body.progress().concede(frame, other.id(), remaining) > MAX_CONCESSIONS
                && body.wanted().dot(other.wanted()) < 0;
    }

    /** Sends a body that has been moved aside back to where it stood, once that place is free. */
    private void returnHome(Body body, Position home) {
        grid.findNear(home.x(), home.y(), body.radius(), near);
        near.remove(body);
        List<Position> path = near.isEmpty() ? repairer.pathTo(body, home) : List.of();
        if (!path.isEmpty()) {
            body.beginReturn(frame, path);
        }
    }

    /** Whether standing bodies fill the ground from the goal out to the one that is in the way. */
    private boolean isGoalTaken(Body body, Body hindrance, List<Position> path) {
        if (body.role() != Role.WALKING || hindrance.isTravelling()) {
            return false;
        }
        if (body.isReturning()) {
            return true;
        }
        Pursuit pursuit = body.pursuit();
        Pursuit others = hindrance.pursuit();
        if (pursuit != null
                && others != null
                && !pursuit.mayJostle(frame)
                && !body.isYielding(frame)
                && others.target().equals(pursuit.target())) {
            // Of two that stand in each other's way at a corner, the nearer must go on, or neither ever would.
            Position target = pursuit.target().unit().position();
            return path.size() == 1
                    || hindrance.position().distanceTo(target) < body.position().distanceTo(target);
        }
        Position goal = body.goal();
        int distance = hindrance.position().distanceTo(goal);
        if (distance < body.radius() + hindrance.radius()) {
            return true;
        }
        if (path.size() > 1 || distance > MAX_GATHERING_RADII * body.radius() || areaTaken(goal, body.radius()) == 0) {
            return false;
        }
        return areaTaken(goal, distance) >= FULL * distance * distance;
    }

    /** The area of the standing bodies that reach to within a distance of a point, divided by pi. */
    private double areaTaken(Position centre, int distance) {
        grid.findNear(centre.x(), centre.y(), distance, near);
        double area = 0;
        for (Body other : near) {
            area += other.isTravelling() ? 0 : (double) other.radius() * other.radius();
        }
        return area;
    }

    /**
     * The point that counts as progress. It is the next corner if that is far. Otherwise it lies where the path leads
     * over the next short stretch, or bodies would jostle for the corner itself.
     */
    private static Position aimOf(Body body, List<Position> path, double lookahead) {
        Position start = body.position();
        if (path.size() == 1 || Direction.distance(start, path.get(0)) >= lookahead) {
            return path.get(0);
        }
        Position from = start;
        double left = AIM_RADII * body.radius();
        for (Position to : path) {
            double length = Direction.distance(from, to);
            if (length >= left) {
                return Direction.between(start, from.toward(to, left / length)).from(start, lookahead);
            }
            left -= length;
            from = to;
        }
        return from;
    }

    private static double lengthOf(Position start, List<Position> path) {
        double length = 0;
        Position from = start;
        for (Position to : path) {
            length += Direction.distance(from, to);
            from = to;
        }
        return length;
    }
}
