package dev.ninegrid.fx.view;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.game.GameData;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Turns a click, a key or a button into one of the game's actions, and finds what it is aimed at. */
public final class Hands {
    /** How far beyond an action's range a key looks for a target. */
    private static final int SEARCH = 8 * Position.PER_TILE;

    private final GameClient client;
    private Consumer<String> onHint = hint -> {};
    private Function<Predicate<Unit>, Optional<Unit>> pointedUnit = wanted -> Optional.empty();
    private Optional<Position> pointedGround = Optional.empty();
    private @Nullable Pursuit pursuit;
    private @Nullable String armed;

    Hands(GameClient client) {
        this.client = client;
    }

    /** Hears why an action was not taken, or what it still needs. */
    public void setOnHint(Consumer<String> listener) {
        onHint = listener;
    }

    /** What is under the pointer in the latest drawing. */
    void point(Function<Predicate<Unit>, Optional<Unit>> unit, Optional<Position> ground) {
        pointedUnit = unit;
        pointedGround = ground;
    }

    /** Aims at what is under the pointer, or else at the unit in hand or the nearest that suits. */
    public void use(String name) {
        GameData.Action action = client.game().data().actions().get(name);
        View view = client.view().orElse(null);
        armed = null;
        if (action == null || view == null) {
            return;
        }
        switch (action.target()) {
            case NONE -> {
                if (view.cooldown(name).isZero()) {
                    CompletableFuture<Void> request = client.act(name);
                    var unused = request.whenCompleteAsync(
                            (done, failure) -> refusalOf(request).ifPresent(onHint), Platform::runLater);
                }
            }
            case UNIT ->
                targetFor(action, view)
                        .ifPresentOrElse(
                                unit -> pursue(name, OptionalInt.of(unit.id()), unit.position()),
                                () -> onHint.accept(action.title() + " needs a target, and none is near."));
            case POINT ->
                pointedGround.ifPresentOrElse(ground -> pursue(name, OptionalInt.empty(), ground), () -> {
                    armed = name;
                    onHint.accept("Click where to aim " + action.title() + ".");
                });
        }
    }

    private Optional<Unit> targetFor(GameData.Action action, View view) {
        Predicate<Unit> suits = unit -> unit.id() != view.self().id() && action.suits(unit.kind());
        Position here = view.self().position();
        return pointedUnit
                .apply(suits)
                .or(() -> target(view).filter(suits))
                .or(() -> view.units().stream()
                        .filter(suits)
                        .filter(unit -> unit.position().distanceTo(here) <= action.range() * Position.PER_TILE + SEARCH)
                        .min(Comparator.comparingInt(unit -> unit.position().distanceTo(here))));
    }

    /** Whether a click now would take an action. */
    boolean isOverTarget() {
        return armed != null || pointedUnit.apply(this::isClickable).isPresent();
    }

    private boolean isClickable(Unit unit) {
        return !client.game().data().kind(unit.kind()).click().isEmpty();
    }

    /** Returns whether the click was for an action, and so not for a walk. */
    boolean click() {
        String waiting = armed;
        Optional<Unit> clicked = pointedUnit.apply(this::isClickable);
        if (waiting != null) {
            use(waiting);
        } else {
            clicked.ifPresent(unit ->
                    pursue(client.game().data().kind(unit.kind()).click(), OptionalInt.of(unit.id()), unit.position()));
        }
        return waiting != null || clicked.isPresent();
    }

    private void pursue(String name, OptionalInt unit, Position point) {
        GameData.Action action = client.game().data().actions().get(name);
        if (action != null) {
            pursuit = new Pursuit(client, name, action, unit, point, onHint);
        }
    }

    void letGo() {
        pursuit = null;
        armed = null;
    }

    /** Call in each drawing. */
    void advance(View view, boolean steering) {
        if (pursuit != null && steering) {
            pursuit.stopLeading();
        }
        if (pursuit != null && !pursuit.advance(view)) {
            pursuit = null;
        }
    }

    Optional<Unit> target(View view) {
        return pursuit == null || pursuit.unit.isEmpty() ? Optional.empty() : view.unit(pursuit.unit.getAsInt());
    }

    /** Of a request that has ended. One that only came too soon needs no words. */
    static Optional<String> refusalOf(CompletableFuture<Void> request) {
        return request.handle((done, failure) ->
                        Optional.ofNullable(failure instanceof CompletionException ? failure.getCause() : failure))
                .join()
                .filter(cause -> !(cause instanceof ClientException refusal
                        && refusal.retryAfter().isPresent()))
                .map(Throwable::getMessage);
    }
}
