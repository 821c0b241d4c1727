package dev.ninegrid.server.zone.movement;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.InputAck;
import dev.ninegrid.move.InputSchedule;
import dev.ninegrid.move.Intent;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.move.MovementState;
import dev.ninegrid.move.UnitMover;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.Route;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns one unit's inputs, from its player, and orders, from the rules, into movement commands. A unit has at most one
 * path search running.
 */
public final class MovementAgent {
    /** How many frames ahead an input may be scheduled. */
    public static final int MAX_LEAD_FRAMES = 15;

    /** After this many search results that came too late to use, the unit halts until it has its path. */
    private static final int STALE_RESULTS_BEFORE_HALT = 2;

    /** A waypoint that a wall has placed is at most this much farther from the wall than twice the unit's radius. */
    private static final int WALL_CONTACT = 20;

    private final InputSchedule schedule;
    private UnitMover mover;
    private @Nullable Search search;
    private boolean searchIsOnOldMap;
    private transient long searchNanos;
    private int staleResults;
    private @Nullable PathResult found;
    private transient @Nullable PathResult searchToTrace;
    private transient @Nullable SearchTrace trace;
    private transient boolean traced;
    private boolean frozen;
    private int pace = Motion.WALKING_SPEED;
    private CorrectionCause correction = CorrectionCause.NONE;

    /** A walk that the rules have ordered, until its path has been found. */
    private @Nullable Input orderedWalk;

    /** The point that the mover's current walk was meant to reach, kept to plan that walk again. */
    private @Nullable Position goal;

    private boolean fallsShort;
    private @Nullable Pursuit pursuit;

    /** Up to this frame the agent has nothing to do, so frames skip it. Each input and order resets it. */
    private long idleUntil;

    /** A search that is running, and what it was started from. */
    record Search(Input walk, Position from, Position goal, int radius, long obstacleVersion) {}

    /** A finished search, with the mesh that it ran on. */
    public record PathResult(Input walk, NavMesh mesh, Position from, Position goal, Route route) {}

    /** Why the client needs the server's state after this frame, to check its prediction. Least important first. */
    public enum CorrectionCause {
        NONE,
        INPUT,
        RULES,
        KNOCKBACK,
        TELEPORT
    }

    /** A new agent first halts the unit, which an earlier agent may have set moving. */
    public MovementAgent(int stamina, int lastInput) {
        schedule = new InputSchedule(lastInput);
        mover = new UnitMover(MovementState.idle(stamina));
        mover.halt();
    }

    /** Continues from what {@link #encode} wrote. */
    public MovementAgent(Nodes.ZoneState.Entity encoded) {
        MovementState movementState = MoveCodec.decodeDrive(encoded.getOwn());
        schedule = new InputSchedule(encoded.getLastInput());
        encoded.getInputsList().forEach(input -> MoveCodec.decode(input).ifPresent(schedule::add));
        mover = new UnitMover(movementState, encoded.getHasGoal());
        pace = movementState.pace();
        frozen = movementState.frozen();
        goal = encoded.hasWalkGoal() ? WorldCodec.decodePosition(encoded.getWalkGoal()) : null;
        fallsShort = encoded.getFallsShort();
        if (encoded.hasOrderedWalk()) {
            orderWalk(WorldCodec.decodePosition(encoded.getOrderedWalk()));
        }
    }

    /** Call just after a frame's commands. A search that is running is not encoded, and will be started again. */
    public Nodes.ZoneState.Entity.Builder encode(Unit unit) {
        var encoded = Nodes.ZoneState.Entity.newBuilder()
                .setOwn(MoveCodec.encode(unit, movementState()))
                .setHasGoal(mover.hasGoal())
                .setLastInput(ack().sequence())
                .addAllInputs(schedule.pending().stream().map(MoveCodec::encode).toList());
        if (pursuit != null && !pursuit.target().isGone()) {
            encoded.setFollows(pursuit.target().unit().id()).setFollowDistance(pursuit.distance());
        }
        if (goal != null) {
            encoded.setWalkGoal(WorldCodec.encode(goal)).setFallsShort(fallsShort);
        }
        return orderedWalk != null && orderedWalk.intent() instanceof Intent.WalkTo walk
                ? encoded.setOrderedWalk(WorldCodec.encode(walk.goal()))
                : encoded;
    }

    public void skipTo(int lastInput) {
        if (schedule.skipTo(lastInput)) {
            note(CorrectionCause.INPUT);
        }
    }

    public void accept(Input input, long nextFrame) {
        wake();
        if (input.intent().control() == Intent.Control.MOVEMENT) {
            orderedWalk = null;
            pursuit = null;
        }
        schedule.add(input.inFrame(Math.max(nextFrame, Math.min(input.frame(), nextFrame + MAX_LEAD_FRAMES))));
    }

    public void knock(Knockback knockback) {
        wake();
        if (!frozen) {
            orderedWalk = null;
            mover.knockBack(knockback);
            note(CorrectionCause.KNOCKBACK);
        }
    }

    /**
     * Returns a task that undoes a following {@link #orderWalk}. That is the most frequent order, so it has this
     * cheaper form of {@link #checkpoint}.
     */
    public Runnable orderedWalkCheckpoint() {
        Input before = orderedWalk;
        Pursuit pursuitBefore = pursuit;
        return () -> {
            orderedWalk = before;
            pursuit = pursuitBefore;
        };
    }

    /** Returns a task that undoes all the rules' following orders. It is valid until the next frame. */
    public Runnable checkpoint() {
        UnitMover moverBefore = mover.copy();
        Input orderedWalkBefore = orderedWalk;
        Pursuit pursuitBefore = pursuit;
        PathResult foundBefore = found;
        CorrectionCause correctionBefore = correction;
        int paceBefore = pace;
        boolean frozenBefore = frozen;
        return () -> {
            mover = moverBefore;
            orderedWalk = orderedWalkBefore;
            pursuit = pursuitBefore;
            found = foundBefore;
            correction = correctionBefore;
            pace = paceBefore;
            frozen = frozenBefore;
        };
    }

    public void orderWalk(Position to) {
        pursuit = null;
        requestPath(to);
    }

    private void requestPath(Position to) {
        wake();
        orderedWalk = frozen ? null : new Input(0, Input.NEXT_FRAME, new Intent.WalkTo(to));
    }

    /** Repeating the current order changes nothing, so the rules may give it as often as they like. */
    public void follow(Movable target, int distance) {
        if (pursuit == null || !pursuit.target().equals(target) || pursuit.distance() != distance) {
            halt();
            pursuit = new Pursuit(target, distance);
        }
    }

    /** Continues an order that {@link #encode} wrote, without breaking off the walk in progress. */
    public void resumeFollowing(Movable target, int distance) {
        wake();
        pursuit = new Pursuit(target, distance);
    }

    public @Nullable Pursuit pursuit() {
        return pursuit;
    }

    /** Starts a walk on behalf of the order to follow. A straight one needs no search, and starts in this frame. */
    public void followTo(Position to, boolean straight) {
        if (straight) {
            haltWalk();
            mover.walk(List.of(to));
            goal = to;
            fallsShort = false;
        } else {
            requestPath(to);
        }
    }

    public void halt() {
        pursuit = null;
        haltWalk();
    }

    /** Stops the unit, but keeps an order to follow. */
    public void haltWalk() {
        wake();
        orderedWalk = null;
        mover.halt();
        note(CorrectionCause.RULES);
    }

    public void face(int facing) {
        wake();
        mover.face(facing);
        note(CorrectionCause.RULES);
    }

    public void teleported() {
        halt();
        found = null;
        note(CorrectionCause.TELEPORT);
    }

    /** Sets the distance of one frame, and whether the unit is held still. */
    public void setPace(int distance, boolean still) {
        if (distance != pace || still != frozen) {
            wake();
            pace = distance;
            frozen = still;
            orderedWalk = still ? null : orderedWalk;
            mover.setPace(distance);
            mover.setFrozen(still);
            note(CorrectionCause.RULES);
        }
    }

    public void setTraced(boolean on) {
        traced = on;
    }

    public boolean isTraced() {
        return traced;
    }

    private void note(CorrectionCause more) {
        correction = more.compareTo(correction) > 0 ? more : correction;
    }

    /**
     * Returns the walk that needs a path search now, if there is one. */
    @Nullable
    Input walkToSearch(long nextFrame, Movable walker) {
        if (isIdleIn(nextFrame)) {
            return null;
        }
        Input click = schedule.walkDueIn(nextFrame);
        Input walk = click != null || orderedWalk == null || mover.isHeld(walker.unit()) ? click : orderedWalk;
        return search != null || (found != null && found.walk().equals(walk)) ? null : walk;
    }

    /** The caller must pass the result to {@link #endSearch}. */
    void beginSearch(Search begun) {
        search = begun;
        searchIsOnOldMap = false;
    }

    @Nullable
    Search runningSearch() {
        return search;
    }

    boolean isSearchOnOldMap() {
        return searchIsOnOldMap;
    }

    /**
     * @param stale whether the unit has moved, or the ground has changed in a way that matters, since the search began
     * @param nanos the time from submitting the search to receiving its result
     */
    void endSearch(PathResult result, boolean stale, long nanos) {
        wake();
        searchNanos += nanos;
        search = null;
        staleResults = stale ? staleResults + 1 : 0;
        found = stale ? null : result;
    }

    /**
     * Whether a path that was found among other obstacles than the present ones must be searched again. One that falls
     * short may now have a way through, but obstacles that change all the time must not keep the unit from moving.
     */
    boolean isOutdated(PathResult result, NavMesh mesh) {
        return mesh.isCut(result.from(), result.route().corners())
                || (result.route().partial() && staleResults < STALE_RESULTS_BEFORE_HALT);
    }

    /** Plans again whatever the changes have spoiled. Call between frames. */
    public void obstaclesChanged(Movable walker, ZoneObstacles.Changes changes) {
        Unit unit = walker.unit();
        if (found != null && isOutdated(found, walker.mesh())) {
            found = null;
        }
        List<Position> ahead = mover.pathAhead(unit);
        if (!ahead.isEmpty() && !changes.added().isEmpty() && walker.mesh().isCut(unit.position(), ahead)) {
            replan(unit);
        } else if (mover.isSteered()) {
            resteer(unit, ahead, changes, walker.mesh().radius());
        } else if (mover.hasGoal() && fallsShort && !changes.removed().isEmpty() && canReachGoal(walker)) {
            replan(unit);
        }
    }

    private boolean canReachGoal(Movable walker) {
        return goal != null && walker.mesh().canReach(walker.unit().position(), goal);
    }

    /** A steered unit stops following a wall that has gone, and its client must check what it has predicted nearby. */
    private void resteer(Unit unit, List<Position> ahead, ZoneObstacles.Changes changes, int radius) {
        Predicate<Bounds> shapedPath = box ->
                ahead.stream().anyMatch(point -> point.distanceTo(box.clamp(point)) <= 2 * radius + WALL_CONTACT);
        if (!unit.isPushed() && changes.removed().stream().anyMatch(shapedPath)) {
            replan(unit);
        } else if (Stream.concat(changes.added().stream(), changes.removed().stream())
                .anyMatch(box -> UnitMover.isWithinSteeringReach(unit.position(), box))) {
            note(CorrectionCause.RULES);
        }
    }

    /**
     * Drops the unit's path, and has it find a new one to the same goal or along the same heading. It stands until the
     * search has ended, which is usually before the next frame.
     */
    public void replan(Unit unit) {
        wake();
        // A newer order or input would replace the walk anyway.
        if (mover.hasGoal() && goal != null && orderedWalk == null && !schedule.hasMovement()) {
            requestPath(goal);
        }
        found = null;
        mover.dropPath(unit);
        note(CorrectionCause.RULES);
    }

    private void wake() {
        idleUntil = 0;
    }

    /** Whether {@link #issueCommandsAlone} would do nothing in that frame, and no search is due for it. */
    public boolean isIdleIn(long frame) {
        return frame <= idleUntil;
    }

    /** Whether the unit has no plans except the waypoints that its viewers have, which end where it was sent. */
    public boolean hasSentWholeWalk() {
        return idleUntil == Long.MAX_VALUE && !fallsShort;
    }

    /** Issues this frame's commands for a unit that no crowd steers. The consumer must apply them at once. */
    public void issueCommandsAlone(long frame, Movable walker, Consumer<Command> issue) {
        issueCommands(frame, walker, issue);
        if (schedule.isEmpty()
                && orderedWalk == null
                && pursuit == null
                && staleResults == 0
                && !walker.unit().isProjectile()) {
            int frames = mover.idleFrames(walker.unit());
            idleUntil = frames == Integer.MAX_VALUE ? Long.MAX_VALUE : frame + frames;
        }
    }

    /** Issues this frame's commands. */
    public void issueCommands(long frame, Movable walker, Consumer<Command> issue) {
        wake();
        Unit unit = walker.unit();
        if (unit.isProjectile()) {
            return;
        }
        if (!schedule.isEmpty() && schedule.applyDue(frame, unit, mover, this::routeFor)) {
            note(CorrectionCause.INPUT);
        }
        boolean clicked = schedule.walkDueIn(frame) != null;
        if (!clicked && (orderedWalk == null || mover.isHeld(unit))) {
            staleResults = 0;
        } else if (found != null) {
            // The path may be for an older goal. If goals change faster than searches finish, using it is the only way
            // to move.
            mover.walk(found.route().corners());
            noteGoal(found);
            orderedWalk = found.walk().equals(orderedWalk) ? null : orderedWalk;
            note(clicked ? CorrectionCause.INPUT : CorrectionCause.RULES);
        } else if (staleResults >= STALE_RESULTS_BEFORE_HALT && unit.isMoving()) {
            mover.halt();
            note(clicked ? CorrectionCause.INPUT : CorrectionCause.RULES);
        }
        found = null;
        mover.issueCommands(unit, walker::mesh, issue);
    }

    private void noteGoal(PathResult followed) {
        goal = followed.goal();
        fallsShort = followed.route().partial();
    }

    /** The mover, for a caller that reads its state. Only the agent changes it. */
    public UnitMover mover() {
        return mover;
    }

    /**
     * See {@link UnitMover#divert}.
     *
     * @param motionChanged whether the caller has issued a command
     */
    public void divert(List<Position> rest, boolean pause, boolean motionChanged) {
        wake();
        if (motionChanged || pause != mover.isPaused()) {
            note(CorrectionCause.RULES);
        }
        mover.divert(rest, pause);
    }

    /** Ends the pause that {@link #divert} began, if there is one. */
    public void resume() {
        if (mover.isPaused()) {
            divert(mover.route(), false, false);
        }
    }

    public boolean isFrozen() {
        return frozen;
    }

    public CorrectionCause takeCorrection() {
        CorrectionCause taken = correction;
        if (taken != CorrectionCause.NONE) {
            correction = CorrectionCause.NONE;
        }
        return taken;
    }

    public boolean takeArrival(Unit unit) {
        return mover.takeArrival(unit) && orderedWalk == null && pursuit == null;
    }

    public boolean hasGoal() {
        return orderedWalk != null || mover.hasGoal();
    }

    private @Nullable Route routeFor(Input walk) {
        if (found == null || !found.walk().equals(walk)) {
            return null;
        }
        searchToTrace = traced ? found : null;
        noteGoal(found);
        return found.route();
    }

    /** The search for the click that the unit has just started to follow, if its player wants it traced. */
    public @Nullable PathResult takeSearchToTrace() {
        PathResult taken = searchToTrace;
        searchToTrace = null;
        return taken;
    }

    public void setTrace(SearchTrace finished) {
        trace = traced ? finished : null;
    }

    /** A finished trace that has not been sent to the unit's player yet. */
    public @Nullable SearchTrace takeTrace() {
        SearchTrace taken = trace;
        trace = null;
        return taken;
    }

    /** The total time that the unit has waited for paths. */
    public long searchNanos() {
        return searchNanos;
    }

    public InputAck ack() {
        return schedule.ack();
    }

    public MovementState movementState() {
        return mover.movementState();
    }

    public int stamina() {
        return idleUntil == Long.MAX_VALUE ? MovementState.FULL_STAMINA : mover.stamina();
    }

    /** Drops the paths that were found on the old map. A walk that has not begun is searched again. */
    public void mapChanged() {
        wake();
        searchIsOnOldMap = true;
        mover.forgetRoute();
        found = null;
    }
}
