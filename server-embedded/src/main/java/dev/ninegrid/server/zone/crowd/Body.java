package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.server.zone.movement.Movable;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.movement.Pursuit;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A unit as the crowd sees it: a disc, and the step that it is to take in this frame.
 *
 * <p>The unit's path stays with its movement agent. Nothing here needs saving: a new body carries on from the agent.
 */
public final class Body {
    /** A goal that has moved by less than this still belongs to the same walk. */
    private static final int SAME_WALK = 3 * Position.PER_TILE;

    private static final int FRAMES_OF_UNUSED_CLAIM = 2;

    enum Role {
        /** Frozen or being knocked back, so it cannot be steered. */
        HELD,
        /** It has nowhere to go, though it may be stepping aside. */
        IDLE,
        WALKING,
        /** Its player holds a direction key. */
        DRIVEN
    }

    private final Movable owner;
    private final int radius;
    private final RightOfWay rightOfWay = new RightOfWay();
    private final StuckDetector progress = new StuckDetector();
    private final FailedWalkCounter attempts = new FailedWalkCounter();
    private final transient List<Command> proposed = new ArrayList<>(2);
    private final transient Consumer<Command> propose = proposed::add;

    // Read from the unit once in each frame.
    private Role role = Role.IDLE;
    private Position position;
    private int speed;
    private @Nullable Pursuit pursuit;
    private transient @Nullable NavMesh mesh;

    // What steering last found.
    private Position goal;
    private Position corner;
    private Direction wanted = Direction.EAST;
    private @Nullable Position rejoinsAt;
    private @Nullable PathReservation claim;
    private @Nullable Body blocker;
    private boolean stoppedByContact;
    private boolean waitingForTraffic;
    private long lastSteered = -1;
    private long nextSteering;

    /** Where the last frame's step ended. Null while the body has not been given room. */
    private @Nullable Position expected;

    private long nextPlacement;
    private boolean wasFrozen;

    private @Nullable ReturnPosition home;
    private boolean returning;
    private long yieldsUntil;
    private @Nullable Position retreat;

    // The plan for this frame. The route is null as long as the agent's proposal stands.
    private @Nullable Motion motion;
    private @Nullable List<Position> route;
    private boolean paused;
    private int stepX;
    private int stepY;

    public Body(Movable owner, int radius) {
        this.owner = owner;
        this.radius = radius;
        position = owner.unit().position();
        goal = position;
        corner = position;
    }

    public int radius() {
        return radius;
    }

    // Placement

    /**
     * Reads the unit's position, and returns whether it may be on top of another: it got there by other means than the
     * last frame's step, or it was frozen until now.
     */
    boolean needsPlacing(long frame) {
        Position before = position;
        mesh = null;
        pursuit = agent().pursuit();
        position = owner.unit().position();
        boolean thawed = wasFrozen && !isFrozen();
        wasFrozen = isFrozen();
        if (expected == null) {
            return frame >= nextPlacement || !position.equals(before);
        }
        return thawed || !position.equals(expected);
    }

    void placeAt(Position place) {
        if (!place.equals(position)) {
            owner.displace(place);
            position = place;
        }
        expected = place;
        forgetHome();
    }

    void postponePlacement(long until) {
        expected = null;
        nextPlacement = until;
    }

    // The frame

    /** Takes the agent's commands for this frame as the plan. */
    void propose(long frame) {
        MovementAgent agent = agent();
        Unit unit = owner.unit();
        proposed.clear();
        agent.issueCommands(frame, owner, propose);
        boolean ordered = false;
        for (Command command : proposed) {
            unit = command.applyTo(unit);
            ordered |= command instanceof Command.Walk;
        }
        route = null;
        speed = agent.mover().speed();
        paused = agent.mover().isPaused();
        plan(unit.motion());

        if (home != null && (agent.hasGoal() || pursuit != null || agent.isFrozen() || unit.isPushed())) {
            forgetHome();
        }
        Role before = role;
        role = roleOf(agent, unit);
        rightOfWay.expire(frame);
        if (isTravelling() && !returning && (ordered || role != before)) {
            beginWalk(frame, role == before);
        } else if (!isTravelling()) {
            rightOfWay.returnTicket();
            blocker = null;
            waitingForTraffic = false;
            // A claim that is neither walked nor renewed could push a yielding pack the wrong way for ever.
            boolean isLive = !isYielding(frame) || isMoving() || frame - lastSteered <= FRAMES_OF_UNUSED_CLAIM;
            claim = role == Role.IDLE && before == Role.IDLE && rightOfWay.isMakingWay() && isLive ? claim : null;
        }
    }

    private Role roleOf(MovementAgent agent, Unit unit) {
        if (agent.isFrozen() || unit.isPushed()) {
            return Role.HELD;
        }
        if (agent.mover().isSteered()) {
            return Role.DRIVEN;
        }
        returning &= motion != null || paused;
        return returning || (agent.mover().hasGoal() && (motion != null || paused)) ? Role.WALKING : Role.IDLE;
    }

    private void beginWalk(long frame, boolean wasWalking) {
        List<Position> path = path();
        Position end = path.isEmpty() ? position : path.get(path.size() - 1);
        if (!wasWalking || (role == Role.WALKING && end.distanceTo(goal) > SAME_WALK)) {
            rightOfWay.drawTicket(frame, id(), isPlayer());
            progress.restart(frame);
        } else if (!end.equals(goal)) {
            progress.goalMoved();
        }
        goal = end;
        rejoinsAt = null;
        aimAt(path.isEmpty() ? end : path.get(0));
        nextSteering = frame;
    }

    /** The points that the body is to walk to in turn, in a new list. A straight walk to each stays clear of walls. */
    List<Position> path() {
        var path = new ArrayList<Position>();
        if (role == Role.DRIVEN && paused) {
            path.addAll(agent().mover().steeredPath(position, mesh()));
        } else if (isTravelling()) {
            path.addAll(motion == null ? List.of() : motion.waypoints());
            path.addAll(route == null ? agent().mover().route() : route);
        }
        return path;
    }

    /**
     * Replaces the plan.
     *
     * @param waypoints where to walk now; none to stand
     * @param rest the path from the last of them to the goal
     * @param pause whether the rest waits for a later plan
     */
    void divert(List<Position> waypoints, List<Position> rest, boolean pause) {
        route = role == Role.WALKING ? rest : List.of();
        paused = pause && (role == Role.DRIVEN || !route.isEmpty());
        plan(waypoints.isEmpty() ? null : new Motion(position, waypoints, speed(), 0));
    }

    /** Stands still, and keeps the path for later. */
    void pause(List<Position> path) {
        divert(List.of(), path, true);
    }

    /** Ends the walk here, as if this were the goal. */
    void arrive() {
        pause(List.of());
        claim = null;
    }

    void stopFor(Body other) {
        pause(path());
        blocker = other;
        stoppedByContact = true;
    }

    private void plan(@Nullable Motion planned) {
        motion = planned;
        Position next = planned == null ? position : planned.nextPosition();
        stepX = next.x() - position.x();
        stepY = next.y() - position.y();
    }

    /** Issues the commands that carry out the plan. */
    void commit(Consumer<Command> issue) {
        expected = expected == null ? null : new Position(position.x() + stepX, position.y() + stepY);
        if (route == null) {
            proposed.forEach(issue);
            return;
        }
        boolean wasMoving = owner.unit().isMoving();
        agent().divert(route, paused, motion != null || wasMoving);
        if (motion != null) {
            issue.accept(new Command.Walk(id(), motion.waypoints(), motion.speed()));
            return;
        }
        if (wasMoving) {
            issue.accept(new Command.Stop(id()));
        }
        for (Command command : proposed) {
            if (command instanceof Command.Face) {
                issue.accept(command);
            }
        }
    }

    // Returning after stepping aside

    /** A follower has no place to go back to, and a player decides for themselves. */
    void noteSteppingAside(long frame) {
        if (home == null && pursuit == null && !isPlayer()) {
            home = new ReturnPosition(position);
        }
        if (home != null) {
            home.postpone(frame);
        }
    }

    /** The place that the body should now try to go back to, if any. */
    @Nullable
    Position takeReturn(long frame) {
        if (home == null || role != Role.IDLE || !home.isDue(frame) || isMoving()) {
            return null;
        }
        if (!home.tryAgain(frame) || position.distanceTo(home.position()) < radius / 2) {
            home = null;
        }
        return home == null ? null : home.position();
    }

    /** Starts a walk that gives way to all others, and that has no goal as far as the rules can tell. */
    void beginReturn(long frame, List<Position> path) {
        returning = true;
        role = Role.WALKING;
        pause(path);
        beginWalk(frame, false);
        rightOfWay.drawLastTicket();
    }

    private void forgetHome() {
        home = null;
        role = returning ? Role.IDLE : role;
        returning = false;
    }

    boolean isReturning() {
        return returning;
    }

    // Yielding to the unit that it follows

    /** Returns whether that is a change. */
    boolean yieldUntil(long frame) {
        boolean changes = frame != yieldsUntil;
        yieldsUntil = frame;
        return changes;
    }

    boolean isYielding(long frame) {
        return frame < yieldsUntil;
    }

    /** Where it is to walk while it yields. Null if it need only step aside. */
    @Nullable
    Position retreat() {
        return retreat;
    }

    void setRetreat(@Nullable Position to) {
        retreat = to;
    }

    // When to steer

    /** Whether a travelling body's plan has run out, or what it was waiting for has changed. */
    boolean isSteeringDue(long frame) {
        if (frame >= nextSteering) {
            return true;
        }
        if (motion != null) {
            return paused && motion.remaining() < motion.speed();
        }
        if (stoppedByContact) {
            return frame > lastSteered + 1;
        }
        return !waitingForTraffic && blocker != null && blocker.isMoving();
    }

    long lastSteered() {
        return lastSteered;
    }

    /**
     * Records the outcome of steering.
     *
     * @param hindrance the first body on its path, if any
     */
    void steered(long frame, int framesUntilNext, @Nullable PathReservation claimed, @Nullable Body hindrance) {
        lastSteered = frame;
        nextSteering = frame + framesUntilNext;
        claim = claimed;
        blocker = hindrance;
        stoppedByContact = false;
    }

    /** The body that has stopped this one's step since it was last steered, if any. */
    @Nullable
    Body contact() {
        return stoppedByContact ? blocker : null;
    }

    boolean isHinderedBy(Body other) {
        return blocker == other;
    }

    // Accessors

    Movable owner() {
        return owner;
    }

    int id() {
        return owner.unit().id();
    }

    boolean isPlayer() {
        return owner.isPlayer();
    }

    boolean isFrozen() {
        return agent().isFrozen();
    }

    boolean follows(Body other) {
        return follows(other.owner);
    }

    boolean follows(Movable unit) {
        return pursuit != null && pursuit.target().equals(unit);
    }

    @Nullable
    Pursuit pursuit() {
        return pursuit;
    }

    private MovementAgent agent() {
        return owner.movement();
    }

    NavMesh mesh() {
        if (mesh == null) {
            mesh = owner.mesh();
        }
        return mesh;
    }

    Role role() {
        return role;
    }

    boolean isTravelling() {
        return role == Role.WALKING || role == Role.DRIVEN;
    }

    /** Whether it has left its path or is waiting, so that only steering sets it going again. */
    boolean isPaused() {
        return paused;
    }

    boolean isMoving() {
        return motion != null;
    }

    @Nullable
    Motion motion() {
        return motion;
    }

    /** The distance that it walks in a frame. */
    int speed() {
        return speed;
    }

    Position position() {
        return position;
    }

    int x() {
        return position.x();
    }

    int y() {
        return position.y();
    }

    int stepX() {
        return stepX;
    }

    int stepY() {
        return stepY;
    }

    Position goal() {
        return goal;
    }

    /** The direction in which its path leads. */
    Direction wanted() {
        return wanted;
    }

    /** The next corner of its path, or a point just past it. */
    Position corner() {
        return corner;
    }

    void aimAt(Position point) {
        corner = point;
        wanted = Direction.between(position, point);
    }

    /** The first point of its path that does not belong to its last detour. */
    @Nullable
    Position rejoinsAt() {
        return rejoinsAt;
    }

    void setRejoinsAt(@Nullable Position point) {
        rejoinsAt = point;
    }

    /** Whether it lets traffic pass that goes another way, or queues behind a body that does. */
    boolean isWaitingForTraffic() {
        return waitingForTraffic;
    }

    void setWaitingForTraffic(boolean on) {
        waitingForTraffic = on;
    }

    @Nullable
    PathReservation claim() {
        return claim;
    }

    RightOfWay rightOfWay() {
        return rightOfWay;
    }

    FailedWalkCounter attempts() {
        return attempts;
    }

    StuckDetector progress() {
        return progress;
    }
}
