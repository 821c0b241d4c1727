package dev.ninegrid.fx.input;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.OwnUnit;
import dev.ninegrid.client.View;
import dev.ninegrid.client.action.ClientSight;
import dev.ninegrid.client.action.WalkIntoRangeAction;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Turns a click, a key or a HUD button into one of the game's actions, and chooses its target. */
public final class ActionController {
    /** How far beyond an action's range a key looks for a target. */
    private static final int TARGET_SEARCH_MARGIN = 8 * Position.PER_TILE;

    private static final int MAX_PICK_DISTANCE = 14 * Position.PER_TILE;
    private static final double AIM_AHEAD_FRACTION = 0.75;

    private final GameClient client;
    private final ClientSight sight = new ClientSight();
    private final Supplier<GameTranslator> translator;
    private Consumer<String> onHint = hint -> {};
    private Function<Predicate<Unit>, Optional<Unit>> hoveredUnit = wanted -> Optional.empty();
    private Optional<Position> hoveredGround = Optional.empty();
    private @Nullable WalkIntoRangeAction pursuit;
    private @Nullable String awaitingAim;
    private Optional<String> awaitingItem = Optional.empty();
    private OptionalInt picked = OptionalInt.empty();

    public ActionController(GameClient client, Supplier<GameTranslator> translator) {
        this.client = client;
        this.translator = translator;
    }

    /** The listener is told why an action was not taken, or what it still needs. */
    public void setOnHint(Consumer<String> listener) {
        onHint = listener;
    }

    public void setMap(GameMap map) {
        sight.setMap(map);
    }

    /** Records what is under the pointer in the latest render pass. */
    public void setHover(Function<Predicate<Unit>, Optional<Unit>> unit, Optional<Position> ground) {
        hoveredUnit = unit;
        hoveredGround = ground;
    }

    /**
     * Starts an action. Its target is the first that suits of: the unit picked by key, the unit under the pointer, the
     * unit being pursued, and the nearest unit. An action that needs sight prefers the nearest one in sight.
     */
    public void use(String name) {
        start(name, name.equals(awaitingAim) ? awaitingItem : Optional.empty());
    }

    /** Starts an item's action as {@link #use} does. The game is told which item it was. */
    public void useItem(String item) {
        GameData.ItemKind kind = client.game().data().items().get(item);
        if (kind != null) {
            start(kind.use(), Optional.of(item));
        }
    }

    private void start(String name, Optional<String> item) {
        GameData.ActionKind action = client.game().data().actions().get(name);
        View view = client.view().orElse(null);
        boolean again = name.equals(awaitingAim);
        awaitingAim = null;
        if (action == null || view == null) {
            return;
        }
        String title = translator.get().name(action.title());
        switch (action.target()) {
            case NONE -> {
                if (view.cooldown(name).isZero()) {
                    CompletableFuture<Void> request = item.map(client::use).orElseGet(() -> client.act(name));
                    var unused = request.whenCompleteAsync(
                            (done, failure) ->
                                    WalkIntoRangeAction.refusalOf(request).ifPresent(this::refused),
                            Platform::runLater);
                }
            }
            case UNIT ->
                targetFor(action, view)
                        .ifPresentOrElse(
                                unit -> pursue(name, item, OptionalInt.of(unit.id()), unit.position()),
                                () -> onHint.accept(tr("%s needs a target nearby.", title)));
            case POINT ->
                hoveredGround
                        .or(() -> again ? Optional.of(ahead(view.self(), action)) : Optional.empty())
                        .ifPresentOrElse(ground -> pursue(name, item, OptionalInt.empty(), ground), () -> {
                            awaitingAim = name;
                            awaitingItem = item;
                            onHint.accept(tr("Click where to aim %s, or press it again to aim ahead.", title));
                        });
        }
    }

    private Optional<Unit> targetFor(GameData.ActionKind action, View view) {
        Predicate<Unit> suits = unit -> unit.id() != view.self().id() && action.suits(unit);
        Position here = view.self().position();
        return pickedIn(view)
                .filter(suits)
                .or(() -> hoveredUnit.apply(suits))
                .or(() -> target(view).filter(suits))
                .or(() -> view.units().stream()
                        .filter(suits)
                        .filter(unit -> unit.position().distanceTo(here)
                                <= action.range() * Position.PER_TILE + TARGET_SEARCH_MARGIN)
                        .min(Comparator.comparing((Unit unit) -> action.lineOfSight() && !isInSight(unit, view))
                                .thenComparingInt(unit -> unit.position().distanceTo(here))));
    }

    private boolean isInSight(Unit unit, View view) {
        Position here = client.own().map(OwnUnit::unit).orElse(view.self()).position();
        return sight.canSee(here, unit.position(), view, client.game().data());
    }

    /** A point ahead of the player that is well within the action's range, so that they need not walk. */
    private static Position ahead(Unit self, GameData.ActionKind action) {
        double radians = Math.toRadians(self.facing());
        double tiles = AIM_AHEAD_FRACTION * action.range();
        return Position.ofTiles(
                self.position().tileX() + tiles * Math.cos(radians),
                self.position().tileY() + tiles * Math.sin(radians));
    }

    /** Picks the nearest unit that an action can target. Repeated calls pick the next nearest, and finally none. */
    public void pickNext() {
        client.view().ifPresent(view -> {
            Position here = view.self().position();
            List<Unit> nearestFirst = view.units().stream()
                    .filter(unit -> unit.id() != view.self().id()
                            && isTarget(unit)
                            && unit.position().distanceTo(here) <= MAX_PICK_DISTANCE)
                    .sorted(Comparator.comparingInt(unit -> unit.position().distanceTo(here)))
                    .toList();
            int next = pickedIn(view).map(nearestFirst::indexOf).orElse(-1) + 1;
            if (next < nearestFirst.size()) {
                Unit unit = nearestFirst.get(next);
                String name = translator.get().nameOf(unit);
                picked = OptionalInt.of(unit.id());
                onHint.accept(tr("Target: %s", UntrustedText.isolated(name.isEmpty() ? unit.kind() : name)));
            } else {
                picked = OptionalInt.empty();
                onHint.accept(tr("No target."));
            }
        });
    }

    private boolean isTarget(Unit unit) {
        return client.game().data().actions().values().stream()
                .anyMatch(action -> action.target() == GameData.ActionTarget.UNIT && action.suits(unit));
    }

    /** The picked unit, unless the player has moved too far from it. */
    private Optional<Unit> pickedIn(View view) {
        return picked.isEmpty()
                ? Optional.empty()
                : view.unit(picked.getAsInt())
                        .filter(unit -> unit.position().distanceTo(view.self().position()) <= MAX_PICK_DISTANCE);
    }

    private void refused(UserMessage reason) {
        onHint.accept(translator.get().notice(reason));
    }

    /** Whether a click now would take an action. */
    public boolean isOverTarget() {
        return awaitingAim != null || hoveredUnit.apply(this::isClickable).isPresent();
    }

    private boolean isClickable(Unit unit) {
        return !unit.isProjectile()
                && !client.game().data().kind(unit.kind()).click().isEmpty();
    }

    /** Returns whether the click started an action. If it did not, it is a click to walk. */
    public boolean click() {
        picked = OptionalInt.empty();
        String waiting = awaitingAim;
        Optional<Unit> clicked = hoveredUnit.apply(this::isClickable);
        if (waiting != null) {
            use(waiting);
        } else {
            clicked.ifPresent(unit -> pursue(
                    client.game().data().kind(unit.kind()).click(),
                    Optional.empty(),
                    OptionalInt.of(unit.id()),
                    unit.position()));
        }
        return waiting != null || clicked.isPresent();
    }

    private void pursue(String name, Optional<String> item, OptionalInt unit, Position point) {
        GameData.ActionKind action = client.game().data().actions().get(name);
        if (action != null) {
            pursuit = new WalkIntoRangeAction(client, sight, name, action, unit, point, this::refused);
            item.ifPresent(pursuit::useItem);
        }
    }

    void cancel() {
        pursuit = null;
        awaitingAim = null;
        picked = OptionalInt.empty();
    }

    /** Call once in each render pass. */
    public void advance(View view, boolean steering) {
        if (pursuit != null && steering) {
            pursuit.yieldMovement();
        }
        if (pursuit != null && !pursuit.advance(view)) {
            pursuit = null;
        }
    }

    public Optional<Unit> target(View view) {
        return pickedIn(view)
                .or(() -> pursuit == null || pursuit.unit().isEmpty()
                        ? Optional.empty()
                        : view.unit(pursuit.unit().getAsInt()));
    }
}
