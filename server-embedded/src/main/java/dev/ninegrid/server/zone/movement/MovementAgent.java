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
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Unit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes one unit from its player's inputs and the rules' orders to commands. It has one path search out at most. */
public final class MovementAgent {
    /** How far ahead an input may be meant for. */
    private static final int MAX_LEAD_FRAMES = 15;

    /** After this many results that came too late, the unit waits for its path. */
    private static final int STALE_RESULTS_BEFORE_HALT = 2;

    private final InputSchedule schedule;
    private UnitMover mover;
    private boolean searching;
    private long searchNanos;
    private int staleResults;
    private @Nullable PathResult found;
    private @Nullable PathResult searchToTrace;
    private @Nullable SearchTrace trace;
    private boolean traced;
    private boolean frozen;
    private int pace = Motion.WALKING_SPEED;
    private CorrectionCause news = CorrectionCause.NONE;

    /** A walk that the rules have ordered, until its path is found. */
    private @Nullable Input errand;

    public record PathResult(Input walk, Position from, Position goal, Route route) {}

    /** What in a frame the player's prediction could not be sure of, least important first. */
    public enum CorrectionCause {
        NONE,
        INPUT,
        RULES,
        KNOCKBACK,
        TELEPORT
    }

    /** It begins by halting the unit, which another walker may have set going. */
    public MovementAgent(int stamina, int lastInput) {
        schedule = new InputSchedule(lastInput);
        mover = new UnitMover(MovementState.idle(stamina));
        mover.halt();
    }

    /** Carries on from what {@link #pack} wrote. */
    public MovementAgent(Nodes.ZoneState.Actor packed) {
        MovementState movementState = MoveCodec.decodeDrive(packed.getOwn());
        schedule = new InputSchedule(packed.getLastInput());
        packed.getInputsList().forEach(input -> MoveCodec.decode(input).ifPresent(schedule::add));
        mover = new UnitMover(movementState, packed.getHasGoal());
        pace = movementState.pace();
        frozen = movementState.frozen();
        if (packed.hasErrand()) {
            send(WorldCodec.decodePosition(packed.getErrand()));
        }
    }

    /** Call just after a frame's commands. A search that is out is made again. */
    public Nodes.ZoneState.Actor.Builder pack(Unit unit) {
        var packed = Nodes.ZoneState.Actor.newBuilder()
                .setOwn(MoveCodec.encode(unit, movementState()))
                .setHasGoal(mover.hasGoal())
                .setLastInput(ack().sequence())
                .addAllInputs(schedule.pending().stream().map(MoveCodec::encode).toList());
        return errand != null && errand.intent() instanceof Intent.WalkTo walk
                ? packed.setErrand(WorldCodec.encode(walk.goal()))
                : packed;
    }

    public void skipTo(int lastInput) {
        if (schedule.skipTo(lastInput)) {
            note(CorrectionCause.INPUT);
        }
    }

    public void accept(Input input, long nextFrame) {
        if (input.intent().control() == Intent.Control.MOVEMENT) {
            errand = null;
        }
        schedule.add(input.inFrame(Math.max(nextFrame, Math.min(input.frame(), nextFrame + MAX_LEAD_FRAMES))));
    }

    public void knock(Knockback knockback) {
        if (!frozen) {
            errand = null;
            mover.knockBack(knockback);
            note(CorrectionCause.KNOCKBACK);
        }
    }

    /** Returns what undoes a {@link #send} that follows. It is the most frequent order, so this is cheaper than the next. */
    public Runnable errandCheckpoint() {
        Input before = errand;
        return () -> errand = before;
    }

    /** Returns what undoes all the rules' orders that follow, until the next frame. */
    public Runnable checkpoint() {
        UnitMover moverBefore = mover.copy();
        Input errandBefore = errand;
        PathResult foundBefore = found;
        CorrectionCause newsBefore = news;
        int paceBefore = pace;
        boolean frozenBefore = frozen;
        return () -> {
            mover = moverBefore;
            errand = errandBefore;
            found = foundBefore;
            news = newsBefore;
            pace = paceBefore;
            frozen = frozenBefore;
        };
    }

    public void send(Position goal) {
        errand = frozen ? null : new Input(0, Input.NEXT_FRAME, new Intent.WalkTo(goal));
    }

    public void halt() {
        errand = null;
        mover.halt();
        note(CorrectionCause.RULES);
    }

    public void face(int facing) {
        mover.face(facing);
        note(CorrectionCause.RULES);
    }

    public void placed() {
        halt();
        found = null;
        note(CorrectionCause.TELEPORT);
    }

    public void pace(int distance, boolean still) {
        if (distance != pace || still != frozen) {
            pace = distance;
            frozen = still;
            errand = still ? null : errand;
            mover.setPace(distance);
            mover.setFrozen(still);
            note(CorrectionCause.RULES);
        }
    }

    public void trace(boolean on) {
        traced = on;
    }

    public boolean isTraced() {
        return traced;
    }

    private void note(CorrectionCause more) {
        news = more.compareTo(news) > 0 ? more : news;
    }

    /** The walk to search for now, if there is one. Its result must come to {@link #searched}. */
    @Nullable
    Input beginSearch(long nextFrame, Unit unit) {
        Input click = schedule.walkDueIn(nextFrame);
        Input walk = click != null || errand == null || mover.isHeld(unit) ? click : errand;
        if (searching || walk == null || (found != null && found.walk().equals(walk))) {
            return null;
        }
        searching = true;
        return walk;
    }

    /**
     * @param stale whether the unit has moved, or the map changed, since the search began
     * @param nanos from when it began until its result came
     */
    void searched(PathResult result, boolean stale, long nanos) {
        searchNanos += nanos;
        searching = false;
        staleResults = stale ? staleResults + 1 : 0;
        found = stale ? null : result;
    }

    /** Issues this frame's commands. */
    public void act(long frame, Unit unit, NavMesh mesh, Consumer<Command> issue) {
        if (!schedule.isEmpty() && schedule.applyDue(frame, unit, mover, this::routeFor)) {
            note(CorrectionCause.INPUT);
        }
        boolean clicked = schedule.walkDueIn(frame) != null;
        if (!clicked && (errand == null || mover.isHeld(unit))) {
            staleResults = 0;
        } else if (found != null) {
            // It may be for an older goal. If goals come faster than searches end, this is the only way to move.
            mover.walk(found.route().corners());
            errand = found.walk().equals(errand) ? null : errand;
            note(clicked ? CorrectionCause.INPUT : CorrectionCause.RULES);
        } else if (staleResults >= STALE_RESULTS_BEFORE_HALT && unit.isMoving()) {
            mover.halt();
            note(clicked ? CorrectionCause.INPUT : CorrectionCause.RULES);
        }
        found = null;
        mover.issueCommands(unit, mesh, issue);
    }

    public CorrectionCause takeNews() {
        CorrectionCause taken = news;
        news = CorrectionCause.NONE;
        return taken;
    }

    public boolean takeArrival(Unit unit) {
        return mover.takeArrival(unit) && errand == null;
    }

    public boolean hasGoal() {
        return errand != null || mover.hasGoal();
    }

    private @Nullable Route routeFor(Input walk) {
        if (found == null || !found.walk().equals(walk)) {
            return null;
        }
        searchToTrace = traced ? found : null;
        return found.route();
    }

    /** The search for the click that the unit has just set off on, if its player wants it traced. */
    public @Nullable PathResult takeSearchToTrace() {
        PathResult taken = searchToTrace;
        searchToTrace = null;
        return taken;
    }

    public void setTrace(SearchTrace finished) {
        trace = traced ? finished : null;
    }

    /** A trace that is ready for the unit's player. */
    public @Nullable SearchTrace takeTrace() {
        SearchTrace taken = trace;
        trace = null;
        return taken;
    }

    /** How long it has waited for paths, all told. */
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
        return mover.stamina();
    }

    /** Drops the paths of the old map. A walk that has not begun is searched again. */
    public void mapChanged() {
        mover.forgetRoute();
        found = null;
    }
}
