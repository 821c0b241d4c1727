package dev.ninegrid.fx.draw;

import dev.ninegrid.client.OwnUnit;
import dev.ninegrid.client.View;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;

/**
 * What one render pass shows: a frame's view, the player's own unit, which prediction may have moved ahead of that
 * frame, and the time on the client's clock.
 */
public record RenderState(View view, OwnUnit own, long nanos) {
    /** Every unit in view, with the player's own as it is drawn. */
    public List<Unit> units() {
        return view.units().stream()
                .map(unit -> isOwn(unit) ? own.unit() : unit)
                .toList();
    }

    public Position positionOf(Unit unit) {
        return isOwn(unit) ? ownPosition() : view.drawnAt(unit, nanos);
    }

    public Position ownPosition() {
        return own.drawnPosition(nanos);
    }

    /** Asks the view, since the predicted copy of the player's unit does not learn when it hides or shows. */
    public boolean isHidden(Unit unit) {
        return (isOwn(unit) ? view.self() : unit).hidden();
    }

    public double secondsSince(long earlierNanos) {
        return (nanos - earlierNanos) / 1e9;
    }

    /** The frame number that drives a unit's walk cycle. The player's own cycle continues while frames are late. */
    public long walkFrame(Unit unit) {
        return isOwn(unit) && own.isPredicted() ? Math.abs(nanos / FrameRate.PERIOD.toNanos()) : view.frame();
    }

    private boolean isOwn(Unit unit) {
        return unit.id() == own.unit().id();
    }
}
