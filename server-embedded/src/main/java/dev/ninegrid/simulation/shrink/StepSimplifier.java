package dev.ninegrid.simulation.shrink;

import dev.ninegrid.simulation.step.Step;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Offers simpler forms of one step: smaller amounts, shorter waits and texts, and milder faults. */
final class StepSimplifier {
    /** Outweighs any wait, so that a wait or a milder step is always preferred to another step. */
    private static final long STEP = 1L << 32;

    private StepSimplifier() {}

    /** The simplest come first. Each has a lower {@link #complexityOf complexity} than the step. */
    static List<Step> simplerThan(Step step) {
        if (step instanceof Step.Wait wait) {
            return below(wait.frames(), 1, Step.Wait::new);
        } else if (step instanceof Step.DelayCommits delay) {
            return below(delay.frames(), 1, Step.DelayCommits::new);
        } else if (step instanceof Step.Restart restart) {
            return below(restart.downtimeSeconds(), 0, Step.Restart::new);
        } else if (step instanceof Step.Crash) {
            return List.of(new Step.Restart(0));
        } else if (step instanceof Step.Click click) {
            return List.of(new Step.WalkTo(click.player(), click.point()));
        } else if (step instanceof Step.Repeat repeat) {
            return repeat.times() == 1
                    ? List.of(new Step.Act(repeat.player(), repeat.action(), repeat.target()))
                    : below(
                            repeat.times(),
                            1,
                            times -> new Step.Repeat(repeat.player(), repeat.action(), repeat.target(), times));
        } else if (step instanceof Step.Buy buy) {
            return below(buy.count(), 1, count -> new Step.Buy(buy.player(), buy.item(), count));
        } else if (step instanceof Step.Sell sell) {
            return below(sell.count(), 1, count -> new Step.Sell(sell.player(), sell.item(), count));
        } else if (step instanceof Step.Deposit put) {
            return below(put.count(), 1, count -> new Step.Deposit(put.player(), put.item(), count));
        } else if (step instanceof Step.Withdraw take) {
            return below(take.count(), 1, count -> new Step.Withdraw(take.player(), take.item(), count));
        } else if (step instanceof Step.Offer offer) {
            return below(offer.count(), 1, count -> new Step.Offer(offer.player(), offer.item(), count));
        } else if (step instanceof Step.Command typed) {
            return shorter(typed.arguments()).stream()
                    .<Step>map(text -> new Step.Command(typed.player(), typed.command(), text))
                    .toList();
        } else if (step instanceof Step.Choose choice) {
            return shorter(choice.text()).stream()
                    .<Step>map(text -> new Step.Choose(choice.player(), choice.option(), text))
                    .toList();
        }
        return List.of();
    }

    static long complexityOf(Step step) {
        if (step instanceof Step.Wait wait) {
            return wait.frames();
        }
        boolean hasMilderForm = step instanceof Step.Crash || step instanceof Step.Click || step instanceof Step.Repeat;
        return (hasMilderForm ? 2 * STEP : STEP) + Math.abs((long) amountOf(step));
    }

    private static int amountOf(Step step) {
        if (step instanceof Step.DelayCommits delay) {
            return delay.frames();
        } else if (step instanceof Step.Restart restart) {
            return restart.downtimeSeconds();
        } else if (step instanceof Step.Repeat repeat) {
            return repeat.times();
        } else if (step instanceof Step.Buy buy) {
            return buy.count();
        } else if (step instanceof Step.Sell sell) {
            return sell.count();
        } else if (step instanceof Step.Deposit put) {
            return put.count();
        } else if (step instanceof Step.Withdraw take) {
            return take.count();
        } else if (step instanceof Step.Offer offer) {
            return offer.count();
        } else if (step instanceof Step.Command typed) {
            return typed.arguments().length();
        }
        return step instanceof Step.Choose choice ? choice.text().length() : 0;
    }

    private static List<Step> below(int amount, int least, IntFunction<Step> withAmount) {
        return smaller(amount, least).mapToObj(withAmount).toList();
    }

    /** Cuts between code points, so that the text stays valid. */
    private static List<String> shorter(String text) {
        return smaller(text.codePointCount(0, text.length()), 0)
                .mapToObj(length -> text.substring(0, text.offsetByCodePoints(0, length)))
                .toList();
    }

    /** The least value, then a half, three quarters and seven eighths of the amount. */
    private static IntStream smaller(int amount, int least) {
        return IntStream.of(least, amount / 2, amount - Math.max(1, amount / 4), amount - Math.max(1, amount / 8))
                .filter(value -> value >= least && value < amount)
                .distinct();
    }
}
