package dev.ninegrid.move;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves one unit. It collects the movement requests of a frame, and then issues the commands that carry them out. */
public final class UnitMover {
    public static final int LEASE_FRAMES = 30;

    private static final int WAYPOINTS_IN_COMMAND = 4;

    /** More waypoints are sent once the distance left in those that viewers already have is no more than this. */
    private static final int LOOKAHEAD = Motion.WALKING_SPEED * FrameRate.PER_SECOND / 2;

    private static final int SLIDE_LENGTH = 8 * Position.PER_TILE;

    // Full stamina lasts five seconds of running, and recovers in ten.
    private static final int STAMINA_DRAIN = 4;
    private static final int STAMINA_RECOVERY = 2;

    private final Queue<Position> route;
    private int heading;
    private int lease;
    private boolean wantsToRun;
    private boolean running;
    private int stamina;
    private int pace;
    private boolean frozen;
    private boolean paused;
    private boolean hasGoal;

    // These are reset once the frame's commands have been issued.
    private boolean pathChanged;
    private @Nullable Integer turn;
    private @Nullable Knockback knockback;

    public UnitMover(MovementState movementState) {
        route = new ArrayDeque<>(movementState.route());
        heading = movementState.heading();
        lease = movementState.lease();
        wantsToRun = movementState.wantsToRun();
        running = movementState.running();
        stamina = movementState.stamina();
        pace = movementState.pace();
        frozen = movementState.frozen();
        paused = movementState.paused();
    }

    /** Continues from another mover's state. {@code hasGoal} says whether that one was walking to a point. */
    public UnitMover(MovementState movementState, boolean hasGoal) {
        this(movementState);
        this.hasGoal = hasGoal;
    }

    /** Returns an independent copy, including the requests that wait for the next frame. */
    public UnitMover copy() {
        var copy = new UnitMover(movementState(), hasGoal);
        copy.pathChanged = pathChanged;
        copy.turn = turn;
        copy.knockback = knockback;
        return copy;
    }

    /** Call between frames. */
    public MovementState movementState() {
        return new MovementState(
                List.copyOf(route), heading, lease, wantsToRun, running, stamina, pace, frozen, paused);
    }

    public int stamina() {
        return stamina;
    }

    /** Starts along a path that begins at the unit's position. */
    public void walk(List<Position> corners) {
        halt();
        route.addAll(corners);
        hasGoal = true;
    }

    /** Whether a walk to a point has come to its end since the last call. Call it after the step. */
    public boolean takeArrival(Unit unit) {
        boolean arrived = hasGoal && !unit.isMoving() && route.isEmpty();
        hasGoal &= !arrived;
        return arrived;
    }

    public boolean hasGoal() {
        return hasGoal;
    }

    public void setPace(int distance) {
        pace = distance;
    }

    /** Freezing cancels a walk to a point. Steering resumes when the unit is no longer frozen. */
    public void setFrozen(boolean on) {
        frozen = on;
        if (on) {
            forgetRoute();
        }
    }

    public void halt() {
        forgetRoute();
        lease = 0;
        pathChanged = true;
    }

    void steer(int newHeading) {
        if (lease == 0 || heading != newHeading) {
            halt();
        }
        heading = newHeading;
        lease = LEASE_FRAMES;
    }

    void run(boolean on) {
        wantsToRun = on;
    }

    public void face(int facing) {
        turn = facing;
    }

    /** A knockback cancels a walk to a point. Steering resumes when it has ended. */
    public void knockBack(Knockback newKnockback) {
        knockback = newKnockback;
    }

    /** Whether the unit cannot start to walk now, because it is frozen or being knocked back. */
    public boolean isHeld(Unit unit) {
        return frozen || knockback != null || unit.isPushed();
    }

    /** Drops a path that no longer starts where the unit is. */
    public void forgetRoute() {
        route.clear();
        hasGoal = false;
        paused = false;
    }

    /** The waypoints that no command has included yet. */
    public List<Position> route() {
        return List.copyOf(route);
    }

    /**
     * Replaces the waypoints that no command has included yet, after the caller has issued a command of its own.
     *
     * @param pause whether to hold them back until the next call, or until the unit gets a new goal or heading
     */
    public void divert(List<Position> rest, boolean pause) {
        route.clear();
        route.addAll(rest);
        paused = pause;
    }

    public boolean isPaused() {
        return paused;
    }

    /** Where steering leads from a point. */
    public List<Position> steeredPath(Position from, NavMesh mesh) {
        return mesh.slide(from, heading, SLIDE_LENGTH);
    }

    /** The distance that the unit walks or runs in a frame. */
    public int speed() {
        return running ? pace * Motion.RUNNING_SPEED / Motion.WALKING_SPEED : pace;
    }

    public boolean isSteered() {
        return lease > 0;
    }

    /** Whether a unit that is steered could have planned its path as far as this box. */
    public static boolean isWithinSteeringReach(Position position, Bounds box) {
        return position.distanceTo(box.clamp(position)) <= 2 * SLIDE_LENGTH;
    }

    /** The waypoints that the unit has yet to pass, whether or not its viewers have them. */
    public List<Position> pathAhead(Unit unit) {
        Motion motion = unit.motion();
        List<Position> sent = motion == null || (pathChanged && !motion.pushed()) ? List.of() : motion.waypoints();
        return route.isEmpty()
                ? sent
                : Stream.concat(sent.stream(), route.stream()).toList();
    }

    /**
     * Drops the path, because the ground has changed. Steering and a knockback continue along new paths in the next
     * frame, and any other walk ends.
     */
    public void dropPath(Unit unit) {
        Motion motion = unit.motion();
        if (motion != null && motion.pushed() && knockback == null) {
            int direction = Facing.heading(motion.from(), motion.next());
            knockback = new Knockback(direction, (int) Math.min(motion.remaining(), Knockback.MAX_DISTANCE));
        }
        forgetRoute();
        pathChanged = true;
    }

    /**
     * Issues this frame's commands. Call it once in each frame, before the step.
     *
     * @param mesh gives the ground, which is needed only in a frame that plans steering or a knockback
     */
    public void issueCommands(Unit unit, Supplier<NavMesh> mesh, Consumer<Command> issue) {
        if (lease > 0 && --lease == 0) {
            halt();
        }
        running = wantsToRun && (running || stamina >= MovementState.STAMINA_TO_START);
        boolean walks = false;
        if (frozen) {
            push(unit, List.of(), issue);
        } else if (knockback != null) {
            push(unit, mesh.get().slide(unit.position(), knockback.heading(), knockback.distance()), issue);
        } else if (!unit.isPushed()) {
            walks = move(unit, mesh, issue);
            if (!walks) {
                turnOnTheSpot(unit, issue);
            }
        }
        updateStamina(walks && running);
        pathChanged = false;
        turn = null;
        knockback = null;
    }

    /**
     * For how many of the next frames {@link #issueCommands} would neither issue nor change anything, unless there is a
     * new request. {@link Integer#MAX_VALUE} stands for all of them.
     *
     * @param unit its state between this frame's commands and its step
     */
    public int idleFrames(Unit unit) {
        Motion motion = unit.motion();
        if (lease > 0 || wantsToRun || paused || stamina < MovementState.FULL_STAMINA) {
            return 0;
        }
        if (motion == null) {
            return route.isEmpty() ? Integer.MAX_VALUE : 0;
        }
        if (motion.pushed() || motion.speed() != speed()) {
            return 0;
        }
        return route.isEmpty()
                ? Integer.MAX_VALUE
                : (int) Math.max(0, (motion.remaining() - LOOKAHEAD - 1) / motion.speed());
    }

    private void push(Unit unit, List<Position> path, Consumer<Command> issue) {
        forgetRoute();
        if (!path.isEmpty()) {
            issue.accept(new Command.Push(unit.id(), path, Motion.PUSHED_SPEED));
        } else if (unit.isMoving()) {
            issue.accept(new Command.Stop(unit.id()));
        }
    }

    /** Returns whether the unit walks in this frame. */
    private boolean move(Unit unit, Supplier<NavMesh> mesh, Consumer<Command> issue) {
        int speed = speed();
        Motion motion = unit.motion();
        if (motion == null || pathChanged) {
            List<Position> waypoints = takeWaypoints(unit.position(), mesh);
            if (!waypoints.isEmpty()) {
                issue.accept(new Command.Walk(unit.id(), waypoints, speed));
            } else if (motion != null) {
                issue.accept(new Command.Stop(unit.id()));
            }
            return !waypoints.isEmpty();
        }
        if (motion.speed() != speed) {
            issue.accept(new Command.Pace(unit.id(), speed));
        }
        if ((lease > 0 || !route.isEmpty()) && motion.remaining() <= LOOKAHEAD) {
            List<Position> waypoints = takeWaypoints(motion.last(), mesh);
            if (!waypoints.isEmpty()) {
                issue.accept(new Command.Extend(unit.id(), waypoints));
            }
        }
        return true;
    }

    // Takes waypoints by distance as well as by count: along a curved wall, a few of them may not last even one frame.
    private List<Position> takeWaypoints(Position from, Supplier<NavMesh> mesh) {
        if (paused) {
            return List.of();
        }
        if (route.isEmpty() && lease > 0) {
            route.addAll(steeredPath(from, mesh.get()));
        }
        if (route.isEmpty()) {
            return List.of();
        }
        var waypoints = new ArrayList<Position>();
        Position last = from;
        long length = 0;
        while (!route.isEmpty() && (waypoints.size() < WAYPOINTS_IN_COMMAND || length <= LOOKAHEAD)) {
            Position next = route.remove();
            length += last.distanceTo(next);
            waypoints.add(next);
            last = next;
        }
        return waypoints;
    }

    /** A unit that is steered into a wall faces it. */
    private void turnOnTheSpot(Unit unit, Consumer<Command> issue) {
        int facing = lease > 0 ? heading : Objects.requireNonNullElse(turn, unit.facing());
        if (facing != unit.facing()) {
            issue.accept(new Command.Face(unit.id(), facing));
        }
    }

    private void updateStamina(boolean isRunning) {
        stamina = Math.max(
                0, Math.min(MovementState.FULL_STAMINA, stamina + (isRunning ? -STAMINA_DRAIN : STAMINA_RECOVERY)));
        if (stamina == 0) {
            wantsToRun = false;
            running = false;
        }
    }
}
