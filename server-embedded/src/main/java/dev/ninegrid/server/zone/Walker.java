package dev.ninegrid.server.zone;

import dev.ninegrid.move.Drive;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.move.Mover;
import dev.ninegrid.move.Receipt;
import dev.ninegrid.move.Schedule;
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
final class Walker {
    /** How far ahead an input may be meant for. */
    private static final int MAX_LEAD_FRAMES = 15;

    /** After this many results that came too late, the unit waits for its path. */
    private static final int STALE_RESULTS_BEFORE_HALT = 2;

    private final Schedule schedule;
    private Mover mover;
    private boolean searching;
    private long searchNanos;
    private int staleResults;
    private @Nullable Found found;
    private @Nullable Found searchToTrace;
    private @Nullable SearchTrace trace;
    private boolean traced;
    private boolean frozen;
    private int pace = Motion.WALKING_SPEED;
    private News news = News.NONE;

    /** A walk that the rules have ordered, until its path is found. */
    private @Nullable Input errand;

    record Found(Input walk, Position from, Position goal, Route route) {}

    /** What in a frame the player's prediction could not be sure of, least important first. */
    enum News {
        NONE,
        INPUT,
        RULES,
        KNOCKBACK,
        TELEPORT
    }

    /** It begins by halting the unit, which another walker may have set going. */
    Walker(int stamina, int lastInput) {
        schedule = new Schedule(lastInput);
        mover = new Mover(Drive.idle(stamina));
        mover.halt();
    }

    /** Carries on from what {@link #pack} wrote. */
    Walker(Nodes.ZoneState.Actor packed) {
        Drive drive = MoveCodec.decodeDrive(packed.getOwn());
        schedule = new Schedule(packed.getLastInput());
        packed.getInputsList().forEach(input -> MoveCodec.decode(input).ifPresent(schedule::add));
        mover = new Mover(drive, packed.getHasGoal());
        pace = drive.pace();
        frozen = drive.frozen();
        if (packed.hasErrand()) {
            send(WorldCodec.decodePosition(packed.getErrand()));
        }
    }

    /** Call just after a frame's commands. A search that is out is made again. */
    Nodes.ZoneState.Actor.Builder pack(Unit unit) {
        var packed = Nodes.ZoneState.Actor.newBuilder()
                .setOwn(MoveCodec.encode(unit, drive()))
                .setHasGoal(mover.hasGoal())
                .setLastInput(receipt().sequence())
                .addAllInputs(schedule.pending().stream().map(MoveCodec::encode).toList());
        return errand != null && errand.intent() instanceof Intent.WalkTo walk
                ? packed.setErrand(WorldCodec.encode(walk.goal()))
                : packed;
    }

    void skipTo(int lastInput) {
        if (schedule.skipTo(lastInput)) {
            note(News.INPUT);
        }
    }

    void accept(Input input, long nextFrame) {
        if (input.intent().control() == Intent.Control.WAY) {
            errand = null;
        }
        schedule.add(input.inFrame(Math.max(nextFrame, Math.min(input.frame(), nextFrame + MAX_LEAD_FRAMES))));
    }

    void knock(Knockback knockback) {
        if (!frozen) {
            errand = null;
            mover.knock(knockback);
            note(News.KNOCKBACK);
        }
    }

    /** Returns what undoes a {@link #send} that follows. It is the most frequent order, so this is cheaper than the next. */
    Runnable errandCheckpoint() {
        Input before = errand;
        return () -> errand = before;
    }

    /** Returns what undoes all the rules' orders that follow, until the next frame. */
    Runnable checkpoint() {
        Mover moverBefore = mover.copy();
        Input errandBefore = errand;
        Found foundBefore = found;
        News newsBefore = news;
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

    void send(Position goal) {
        errand = frozen ? null : new Input(0, Input.NEXT_FRAME, new Intent.WalkTo(goal));
    }

    void halt() {
        errand = null;
        mover.halt();
        note(News.RULES);
    }

    void face(int facing) {
        mover.face(facing);
        note(News.RULES);
    }

    void placed() {
        halt();
        found = null;
        note(News.TELEPORT);
    }

    void pace(int distance, boolean still) {
        if (distance != pace || still != frozen) {
            pace = distance;
            frozen = still;
            errand = still ? null : errand;
            mover.setPace(distance);
            mover.setFrozen(still);
            note(News.RULES);
        }
    }

    void trace(boolean on) {
        traced = on;
    }

    boolean isTraced() {
        return traced;
    }

    private void note(News more) {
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
    void searched(Found result, boolean stale, long nanos) {
        searchNanos += nanos;
        searching = false;
        staleResults = stale ? staleResults + 1 : 0;
        found = stale ? null : result;
    }

    /** Issues this frame's commands. */
    void act(long frame, Unit unit, NavMesh mesh, Consumer<Command> issue) {
        if (!schedule.isEmpty() && schedule.carryOut(frame, unit, mover, this::routeFor)) {
            note(News.INPUT);
        }
        boolean clicked = schedule.walkDueIn(frame) != null;
        if (!clicked && (errand == null || mover.isHeld(unit))) {
            staleResults = 0;
        } else if (found != null) {
            // It may be for an older goal. If goals come faster than searches end, this is the only way to move.
            mover.walk(found.route().corners());
            errand = found.walk().equals(errand) ? null : errand;
            note(clicked ? News.INPUT : News.RULES);
        } else if (staleResults >= STALE_RESULTS_BEFORE_HALT && unit.isMoving()) {
            mover.halt();
            note(clicked ? News.INPUT : News.RULES);
        }
        found = null;
        mover.act(unit, mesh, issue);
    }

    News takeNews() {
        News taken = news;
        news = News.NONE;
        return taken;
    }

    boolean takeArrival(Unit unit) {
        return mover.takeArrival(unit) && errand == null;
    }

    boolean hasGoal() {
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
    @Nullable
    Found takeSearchToTrace() {
        Found taken = searchToTrace;
        searchToTrace = null;
        return taken;
    }

    void setTrace(SearchTrace finished) {
        trace = traced ? finished : null;
    }

    /** A trace that is ready for the unit's player. */
    @Nullable
    SearchTrace takeTrace() {
        SearchTrace taken = trace;
        trace = null;
        return taken;
    }

    /** How long it has waited for paths, all told. */
    long searchNanos() {
        return searchNanos;
    }

    Receipt receipt() {
        return schedule.receipt();
    }

    Drive drive() {
        return mover.drive();
    }

    int stamina() {
        return mover.stamina();
    }

    /** Drops the paths of the old map. A walk that has not begun is searched again. */
    void mapChanged() {
        mover.forgetRoute();
        found = null;
    }
}
