package dev.ninegrid.server.zone.entity;

import dev.ninegrid.game.GameData;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import java.util.ArrayList;

/** Raises the events that follow from a frame, once it has been sent to the viewers. */
public final class FrameEvents {
    private final ZoneContext context;

    public FrameEvents(ZoneContext context) {
        this.context = context;
    }

    /** Fires the area events for the step's moves, sends players through portals, posts {@code UnitArrived}, and fires hits. */
    public void raiseMovementEvents() {
        context.entities().invalidatePositions();
        long frame = context.frame();
        boolean keepsHistory = isRewindPossible(context.game().data());
        var arrivals = new ArrayList<Entity>();
        for (Entity entity : context.entities().all()) {
            entity.noteStep(frame, keepsHistory);
            if (!entity.aoiEntry().isMoving() && entity.movement().takeArrival(entity.unit())) {
                arrivals.add(entity);
            }
        }
        context.areaTracker().afterStep();
        for (Entity entity : arrivals) {
            // An area's handler may have teleported the player since.
            if (entity instanceof PlayerEntity player
                    && player.unit().position().equals(player.lastPosition())) {
                context.areaTracker().arrived(player);
            }
            context.dispatcher().post(new GameEvents.UnitArrived(entity));
        }
        context.projectiles().raiseEvents();
    }

    private static boolean isRewindPossible(GameData data) {
        return !data.maxRewind().isZero()
                && data.actions().values().stream().anyMatch(action -> action.target() != GameData.ActionTarget.NONE);
    }

    /** Delivers the events that are waiting, then the timers that are due, and then {@code Frame}. */
    public void raiseTimersAndFrame() {
        HandlerDispatcher dispatcher = context.dispatcher();
        TimerQueue timers = context.timers();
        long frame = context.frame();
        dispatcher.deliverPosted();
        for (var due = timers.takeDue(frame); due != null; due = timers.takeDue(frame)) {
            due.holder().cancelTimer(due.name());
            dispatcher.fire(due.holder().timerEvent(due.name()));
        }
        dispatcher.post(new GameEvents.Frame(context.api()));
        dispatcher.deliverPosted();
    }
}
