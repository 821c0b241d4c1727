package dev.ninegrid.server.zone.player;

import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * Checks one action's range and line of sight, with lag compensation: the action passes if it does now, or did on the
 * player's screen.
 *
 * <p>The client names only frames, and the positions come from the zone's own history. Each frame is clamped to the
 * game's {@code max_rewind}, counted back from the zone's own clock. Nothing that a client sends or delays, such as a
 * ping, has a part in that limit.
 */
final class ReachCheck {
    private static final long NOW = Long.MAX_VALUE;

    private final ZoneContext context;
    private final Entity player;
    private final GameData.ActionKind action;
    private final Wire.Act act;
    private boolean wasInRange;

    ReachCheck(ZoneContext context, Entity player, GameData.ActionKind action, Wire.Act act) {
        this.context = context;
        this.player = player;
        this.action = action;
        this.act = act;
    }

    /** Why the action cannot reach a unit, if it cannot. */
    Optional<UserMessage> problemWith(Entity target) {
        return problemWith(target.kindData(), target::positionIn);
    }

    Optional<UserMessage> problemWith(Position point) {
        return problemWith(GameData.UnitKind.PLAIN, frame -> point);
    }

    private Optional<UserMessage> problemWith(GameData.UnitKind kind, LongFunction<Position> target) {
        if (reaches(NOW, kind, target.apply(NOW), NOW) || reachedOnScreen(kind, target)) {
            return Optional.empty();
        }
        return Optional.of(wasInRange ? action.noSight() : action.tooFar());
    }

    /** A screen shows each unit somewhere between its positions in a frame and in the one before. */
    private boolean reachedOnScreen(GameData.UnitKind kind, LongFunction<Position> target) {
        long oldest =
                Math.max(1, context.frame() - context.game().data().maxRewind().dividedBy(FrameRate.PERIOD));
        if (act.getSeenFrame() <= 0 || oldest >= context.frame()) {
            return false;
        }
        long seen = Math.max(oldest, Math.min(act.getSeenFrame(), context.frame()));
        long own = Math.max(seen, Math.min(act.getOwnFrame(), context.frame()));
        for (long targetFrame = seen; targetFrame >= Math.max(oldest, seen - 1); targetFrame--) {
            for (long ownFrame = own; ownFrame >= Math.max(oldest, own - 1); ownFrame--) {
                if (reaches(ownFrame, kind, target.apply(targetFrame), targetFrame)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean reaches(long ownFrame, GameData.UnitKind kind, Position target, long targetFrame) {
        Position from = player.positionIn(ownFrame);
        if (kind.distanceFrom(from, target) > Math.round(action.range() * Position.PER_TILE)) {
            return false;
        }
        wasInRange = true;
        return !action.lineOfSight()
                || kind.isSeen(target, from, point -> context.sight().couldSee(from, point, targetFrame));
    }
}
