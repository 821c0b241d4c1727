package dev.ninegrid.fx.input;

import dev.ninegrid.client.GameClient;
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
 * Walks into range of a unit or a point and uses an action on it. A repeating action continues until the unit is gone.
 */
final class WalkIntoRangeAction {
    /** The fraction of the range to walk within, because the target moves while the request is in flight. */
    private static final double APPROACH_FRACTION = 0.85;

    private static final int FRAMES_BETWEEN_WALKS = 6;
    private static final int MAX_REFUSALS = 2;

    private final String name;
    final OptionalInt unit;
    private final GameClient client;
    private final GameData.ActionKind action;
    private final Position point;
    private final Consumer<UserMessage> onRefusal;
    private CompletableFuture<Void> request = CompletableFuture.completedFuture(null);
    private int requests;
    private int refusals;
    private boolean mayWalk = true;
    private boolean walking;
    private int firstWalk;
    private long nextWalkFrame;

    /** With no unit, it is aimed at the point. */
    WalkIntoRangeAction(
            GameClient client,
            String name,
            GameData.ActionKind action,
            OptionalInt unit,
            Position point,
            Consumer<UserMessage> onRefusal) {
        this.client = client;
        this.name = name;
        this.action = action;
        this.unit = unit;
        this.point = point;
        this.onRefusal = onRefusal;
    }

    /** Call when the player steers. From then on the pursuit does not walk, and acts only when it is in range. */
    void yieldMovement() {
        mayWalk = false;
        walking = false;
    }

    /** Returns whether the pursuit continues. */
    boolean advance(View view) {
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
        if (view.self().position().distanceTo(aim.get()) > APPROACH_FRACTION * action.range() * Position.PER_TILE) {
            approach(aim.get(), view);
            return mayWalk || action.repeats();
        }
        halt();
        if (view.cooldown(name).isZero()) {
            requests++;
            request = unit.isPresent() ? client.act(name, unit.getAsInt()) : client.act(name, point);
        }
        return true;
    }

    /**
     * Handles the reply to the last request, and returns whether to continue. A repeating action survives one refusal,
     * which may only mean that the target had moved.
     */
    private boolean consumeReply() {
        Optional<UserMessage> refusal = ActionController.refusalOf(request);
        request = CompletableFuture.completedFuture(null);
        if (refusal.isPresent() && (++refusals == MAX_REFUSALS || !action.repeats())) {
            onRefusal.accept(refusal.get());
            return false;
        }
        return true;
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
