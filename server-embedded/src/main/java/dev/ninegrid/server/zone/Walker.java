package dev.ninegrid.server.zone;

import dev.ninegrid.move.Drive;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.move.Mover;
import dev.ninegrid.move.Receipt;
import dev.ninegrid.move.Schedule;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.Route;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes one unit from its player's inputs to commands. It has one path search out at most. */
final class Walker {
    /** How far ahead an input may be meant for. */
    private static final int MAX_LEAD_FRAMES = 15;

    /** After this many results that came too late, the unit waits for its path. */
    private static final int STALE_RESULTS_BEFORE_HALT = 2;

    private final Schedule schedule;
    private final Mover mover;
    private boolean searching;
    private int staleResults;
    private @Nullable Found found;
    private @Nullable SearchTrace trace;
    private boolean knocked;

    record Found(Input walk, Route route, @Nullable SearchTrace trace) {}

    /** What in a frame the player's prediction could not be sure of. */
    enum News {
        NONE,
        INPUT,
        KNOCKBACK
    }

    /** It begins by halting the unit, which another walker may have set going. */
    Walker(int stamina, int lastInput) {
        schedule = new Schedule(lastInput);
        mover = new Mover(new Drive(List.of(), 0, 0, false, false, stamina));
        mover.halt();
    }

    void accept(Input input, long nextFrame) {
        schedule.add(input.inFrame(Math.max(nextFrame, Math.min(input.frame(), nextFrame + MAX_LEAD_FRAMES))));
    }

    void knock(Knockback knockback) {
        mover.knock(knockback);
        knocked = true;
    }

    /** The walk to search for now, if there is one. Its result must come to {@link #searched}. */
    @Nullable
    Input beginSearch(long nextFrame) {
        Input walk = schedule.walkDueIn(nextFrame);
        if (searching || walk == null || (found != null && found.walk().equals(walk))) {
            return null;
        }
        searching = true;
        return walk;
    }

    /** @param stale whether the unit has moved, or the map changed, since the search began */
    void searched(Found result, boolean stale) {
        searching = false;
        staleResults = stale ? staleResults + 1 : 0;
        found = stale ? null : result;
    }

    /** Issues this frame's commands. */
    News act(long frame, Unit unit, NavMesh mesh, Consumer<Command> issue) {
        boolean news = schedule.carryOut(frame, unit, mover, this::routeFor);
        if (schedule.walkDueIn(frame) == null) {
            staleResults = 0;
        } else if (found != null) {
            // A newer click is waiting. If clicks come faster than searches end, this is the only way to move.
            mover.walk(found.route().corners());
            news = true;
        } else if (staleResults >= STALE_RESULTS_BEFORE_HALT && unit.isMoving()) {
            mover.halt();
            news = true;
        }
        found = null;
        mover.act(unit, mesh, issue);
        News told = knocked ? News.KNOCKBACK : news ? News.INPUT : News.NONE;
        knocked = false;
        return told;
    }

    private @Nullable Route routeFor(Input walk) {
        if (found == null || !found.walk().equals(walk)) {
            return null;
        }
        trace = found.trace();
        return found.route();
    }

    /** How the path that the unit has just set off on was found, if that was asked for. */
    @Nullable
    SearchTrace takeTrace() {
        SearchTrace taken = trace;
        trace = null;
        return taken;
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
