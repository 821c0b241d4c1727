package dev.ninegrid.simulation.explore;

import dev.ninegrid.game.GameData;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.Target;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads and copies the parts that several kinds of step share. */
final class StepFields {
    private StepFields() {}

    /** The action that the step takes, directly or through an item. */
    static Optional<String> actionOf(Step step, GameData data) {
        if (step instanceof Step.Use use) {
            return Optional.ofNullable(data.items().get(use.item())).map(GameData.ItemKind::use);
        }
        if (step instanceof Step.Repeat repeat) {
            return Optional.of(repeat.action());
        }
        return step instanceof Step.Act act ? Optional.of(act.action()) : Optional.empty();
    }

    static Target targetOf(Step step) {
        if (step instanceof Step.Use use) {
            return use.target();
        }
        if (step instanceof Step.Repeat repeat) {
            return repeat.target();
        }
        return step instanceof Step.Act act ? act.target() : new Target.None();
    }

    /** The name at which the step was aimed, or the words that were typed or chosen. */
    static Stream<String> wordsOf(Step step) {
        String text = "";
        if (targetOf(step) instanceof Target.Named named) {
            text = named.player();
        } else if (step instanceof Step.Command command) {
            text = command.arguments();
        } else if (step instanceof Step.Choose choose) {
            text = choose.option() + " " + choose.text();
        } else if (step instanceof Step.Trade trade) {
            text = trade.other();
        }
        return Stream.of(text.split("[^\\p{Alnum}]", -1));
    }

    /** The same step by another player. Empty for a step in which two players cannot compete for anything. */
    static Optional<Step> copyFor(String player, Step step) {
        if (step instanceof Step.Act act) {
            return Optional.of(new Step.Act(player, act.action(), act.target()));
        }
        if (step instanceof Step.Use use) {
            return Optional.of(new Step.Use(player, use.item(), use.target()));
        }
        if (step instanceof Step.Command command) {
            return Optional.of(new Step.Command(player, command.command(), command.arguments()));
        }
        if (step instanceof Step.Choose choose) {
            return Optional.of(new Step.Choose(player, choose.option(), choose.text()));
        }
        if (step instanceof Step.Buy buy) {
            return Optional.of(new Step.Buy(player, buy.item(), buy.count()));
        }
        if (step instanceof Step.Withdraw withdraw) {
            return Optional.of(new Step.Withdraw(player, withdraw.item(), withdraw.count()));
        }
        if (step instanceof Step.WithdrawAll) {
            return Optional.of(new Step.WithdrawAll(player));
        }
        return step instanceof Step.WalkTo walk ? Optional.of(new Step.WalkTo(player, walk.point())) : Optional.empty();
    }
}
