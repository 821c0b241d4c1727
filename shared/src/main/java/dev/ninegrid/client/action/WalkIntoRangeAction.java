package dev.ninegrid.client.action;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.OwnUnit;
import dev.ninegrid.client.View;
import dev.ninegrid.game.GameData;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Walks into range of a unit or a point, and into sight if the action needs that, and uses the action on it. A repeating action continues until the unit is gone.
 */
public final class WalkIntoRangeAction {
    /** The fraction of the range to walk within, because the target moves while the request is in flight. */
    private static final double APPROACH_FRACTION = 0.85;

    private static final int FRAMES_BETWEEN_WALKS = 6;
    private static final int MAX_REFUSALS = 2;

    private final String name;
    private final OptionalInt unit;
    private final GameClient client;
    private final ClientSight sight;
    private final GameData.ActionKind action;
    private final Position point;
    private final Consumer<UserMessage> onRefusal;
    private CompletableFuture<Void> request = CompletableFuture.completedFuture(null);
    private Optional<String> item = Optional.empty();
    private int requests;
    private int refusals;
    private boolean mayWalk = true;
    private boolean walking;
    private int firstWalk;
    private long nextWalkFrame;

    /** With no unit, it is aimed at the point. */
    public WalkIntoRangeAction(
            GameClient client,
            ClientSight sight,
            String name,
            GameData.ActionKind action,
            OptionalInt unit,
            Position point,
            Consumer<UserMessage> onRefusal) {
        this.client = client;
        this.sight = sight;
        this.name = name;
        this.action = action;
        this.unit = unit;
        this.point = point;
        this.onRefusal = onRefusal;
    }

    /** Makes it take the action by using one of the player's items. */
    public void useItem(String name) {
        item = Optional.of(name);
    }

    /** Empty if it is aimed at a point. */
    public OptionalInt unit() {
        return unit;
    }

    /** Call when the player steers. From then on the pursuit does not walk, and acts only when it is in range. */
    public void yieldMovement() {
        mayWalk = false;
        walking = false;
    }

    /** Returns whether the pursuit continues. */
    public boolean advance(View view) {
        if (!request.isDone()) {
            return true;
        }
        Optional<Position> aim = unit.isPresent() ? view.unit(unit.getAsInt()).map(Unit::position) : Optional.of(point);
        // A refused walk means that the player is frozen, and should not set off again on waking.
        if (aim.isEmpty() || (walking && view.lastInput() >= firstWalk && view.lastInputRefused())) {
            halt();
            return false;
        }
        if (!consumeReply() || (requests > 0 && !(action.repeats() && unit.isPresent()))) {
            return false;
        }
        GameData data = client.game().data();
        GameData.UnitKind kind = unit.isPresent()
                ? data.kind(view.unit(unit.getAsInt()).orElseThrow().kind())
                : GameData.UnitKind.PLAIN;
        Position here = client.own().map(OwnUnit::unit).orElse(view.self()).position();
        double reach = (mayWalk ? APPROACH_FRACTION : 1) * action.range() * Position.PER_TILE;
        boolean inRange = kind.distanceFrom(here, aim.get()) <= reach;
        boolean inSight =
                !action.lineOfSight() || kind.isSeen(aim.get(), here, seen -> sight.canSee(here, seen, view, data));
        if (!inSight && (mayWalk ? isAsNearAsPossible(view) : inRange && !action.repeats())) {
            halt();
            onRefusal.accept(action.noSight());
            return false;
        }
        if (!inRange || !inSight) {
            approach(kind.nearestPoint(aim.get(), here), view);
            return mayWalk || action.repeats();
        }
        // Sight is won right at a corner, so it is tested again from where the player has come to stand.
        boolean checksAgain = walking && action.lineOfSight();
        halt();
        if (!checksAgain && view.cooldown(name).isZero()) {
            requests++;
            request = item.map(this::use).orElseGet(this::act);
        }
        return true;
    }

    private CompletableFuture<Void> act() {
        return unit.isPresent() ? client.act(name, unit.getAsInt()) : client.act(name, point);
    }

    private CompletableFuture<Void> use(String used) {
        return unit.isPresent() ? client.use(used, unit.getAsInt()) : client.use(used, point);
    }

    /**
     * Handles the reply to the last request, and returns whether to continue. A repeating action survives one refusal,
     * which may only mean that the target had moved.
     */
    private boolean consumeReply() {
        Optional<UserMessage> refusal = refusalOf(request);
        request = CompletableFuture.completedFuture(null);
        if (refusal.isPresent() && (++refusals == MAX_REFUSALS || !action.repeats())) {
            onRefusal.accept(refusal.get());
            return false;
        }
        return true;
    }

    /** Why a completed request was refused. A refusal that only says to retry later is not reported. */
    public static Optional<UserMessage> refusalOf(CompletableFuture<Void> request) {
        return request.handle((done, failure) -> Optional.ofNullable(failure))
                .join()
                .filter(cause -> !(cause instanceof ClientException refusal
                        && refusal.retryAfter().isPresent()))
                .map(UserMessage::from);
    }

    /** Whether the walk has ended short of a goal that cannot be reached. */
    private boolean isAsNearAsPossible(View view) {
        return walking
                && view.lastInput() >= firstWalk
                && view.lastInputPartial()
                && !view.self().isMoving();
    }

    private void approach(Position aim, View view) {
        refusals = 0;
        if (mayWalk && view.frame() >= nextWalkFrame) {
            nextWalkFrame = view.frame() + FRAMES_BETWEEN_WALKS;
            int input = client.walkTo(aim);
            firstWalk = walking ? firstWalk : input;
            walking = true;
        }
    }

    private void halt() {
        if (walking) {
            walking = false;
            client.stop();
        }
    }
}
