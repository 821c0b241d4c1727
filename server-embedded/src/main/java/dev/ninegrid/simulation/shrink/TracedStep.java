package dev.ninegrid.simulation.shrink;

import dev.ninegrid.api.Point;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.Target;
import java.util.List;

/**
 * A step, with the circumstances in which it last ran. They let it keep its purpose when earlier steps are removed.
 *
 * @param map where its player was; empty if they were not in the game, or the step has no player
 * @param goalKind the kind of the unit that lay at the goal of a walk; empty if there was none
 * @param wholeStack whether it gave away all that the player had of an item
 * @param effective whether it changed its player or its target, other than by what was picked up on the way
 * @param pickups a walk to each unit that vanished while the player gained something, as a gem on the way does
 * @param frames how long it took
 */
record TracedStep(
        Step step,
        String map,
        String goalKind,
        boolean wholeStack,
        boolean refused,
        boolean effective,
        List<TracedStep> pickups,
        int frames) {
    /** A step that has not run yet, and will run exactly as it is. */
    static TracedStep of(Step step) {
        return new TracedStep(step, "", "", false, false, false, List.of(), 0);
    }

    /** Another step in the same place. Its amount is meant literally. */
    TracedStep replacedBy(Step other) {
        return new TracedStep(other, map, goalKind, false, refused, effective, pickups, frames);
    }

    static TracedStep walkTo(String player, String map, String kind, Point point) {
        return new TracedStep(new Step.WalkTo(player, point), map, kind, false, false, false, List.of(), 0);
    }

    /** The players who take part, with the one who acts first. */
    List<String> players() {
        if (step instanceof Step.Party party) {
            return party.players();
        }
        if (step instanceof Step.Trade trade) {
            return List.of(trade.player(), trade.other());
        }
        if (step instanceof Step.ByPlayer own) {
            return target() instanceof Target.Named named
                    ? List.of(own.player(), named.player())
                    : List.of(own.player());
        }
        return List.of();
    }

    Target target() {
        if (step instanceof Step.Act act) {
            return act.target();
        }
        if (step instanceof Step.Repeat repeat) {
            return repeat.target();
        }
        return step instanceof Step.Use use ? use.target() : new Target.None();
    }

    /** Whether the step only moves its player or lets time pass. */
    boolean isWalkOrWait() {
        return step instanceof Step.WalkTo
                || step instanceof Step.Click
                || step instanceof Step.Travel
                || step instanceof Step.Wait;
    }

    /** Steps of one category, such as all reloads or all uses of one action, often matter or not together. */
    String category() {
        String type = step.getClass().getSimpleName();
        if (step instanceof Step.Act act) {
            return type + " " + act.action();
        }
        return type + " " + goalKind;
    }
}
