package dev.ninegrid.simulation.step;

import dev.ninegrid.api.Point;
import dev.ninegrid.world.FrameRate;
import java.math.BigDecimal;
import java.util.List;

/**
 * One thing that happens in a simulated run. A step is plain data, and keeps its meaning when other steps are removed.
 * Each matches one call of the testkit, frame for frame, so a list of steps can be written as a unit test.
 */
public sealed interface Step {
    /** An English clause, such as "Ada chooses buy". */
    String describe();

    /** Whether the step is taken in a dialog, a shop, a container or a trade. */
    default boolean isAnswer() {
        return this instanceof Choose
                || this instanceof Buy
                || this instanceof Sell
                || this instanceof Deposit
                || this instanceof Withdraw
                || this instanceof WithdrawAll
                || this instanceof Offer
                || this instanceof ConfirmTrade;
    }

    /** A step that one player takes. */
    sealed interface ByPlayer extends Step {
        String player();
    }

    /** Logs in, unless the player is in the game. */
    record Join(String player) implements ByPlayer {
        @Override
        public String describe() {
            return player + " joins";
        }
    }

    /** Logs out. */
    record Leave(String player) implements ByPlayer {
        @Override
        public String describe() {
            return player + " logs out";
        }
    }

    /** Starts a walk. No time passes, so that many players can walk at once. */
    record Click(String player, Point point) implements ByPlayer {
        @Override
        public String describe() {
            return player + " sets off for " + new Target.At(point).describe();
        }
    }

    /** Walks until the player stands still. */
    record WalkTo(String player, Point point) implements ByPlayer {
        @Override
        public String describe() {
            return player + " walks to " + new Target.At(point).describe();
        }
    }

    /** Walks through the portals that lead to a map. */
    record Travel(String player, String map) implements ByPlayer {
        @Override
        public String describe() {
            return player + " travels to the map '" + map + "'";
        }
    }

    /** Takes an action. If it has a target, the player first walks into range and waits for the cooldown. */
    record Act(String player, String action, Target target) implements ByPlayer {
        @Override
        public String describe() {
            return player + goesTo(target) + " uses " + action;
        }
    }

    /** Takes an action on a unit until it is gone, the action is refused, or it has been taken so many times. */
    record Repeat(String player, String action, Target target, int times) implements ByPlayer {
        @Override
        public String describe() {
            return player + goesTo(target) + " uses " + action + " up to " + times + " times";
        }
    }

    /** Uses an item, as {@link Act} takes an action. */
    record Use(String player, String item, Target target) implements ByPlayer {
        @Override
        public String describe() {
            return player + goesTo(target) + " uses the item " + item;
        }
    }

    /** Types a slash command. */
    record Command(String player, String command, String arguments) implements ByPlayer {
        @Override
        public String describe() {
            return (player + " types /" + command + " " + arguments).strip();
        }
    }

    /** Answers the open dialog. The text is for its text field, if it has one. */
    record Choose(String player, String option, String text) implements ByPlayer {
        @Override
        public String describe() {
            return player + " chooses " + option + (text.isEmpty() ? "" : " with the text '" + text + "'");
        }
    }

    /** Closes whatever is open. */
    record Dismiss(String player) implements ByPlayer {
        @Override
        public String describe() {
            return player + " closes what is open";
        }
    }

    /** Buys from the open shop. */
    record Buy(String player, String item, int count) implements ByPlayer {
        @Override
        public String describe() {
            return player + " buys " + count + " " + item;
        }
    }

    /** Sells to the open shop. */
    record Sell(String player, String item, int count) implements ByPlayer {
        @Override
        public String describe() {
            return player + " sells " + count + " " + item;
        }
    }

    /** Puts items into the open container or storage. */
    record Deposit(String player, String item, int count) implements ByPlayer {
        @Override
        public String describe() {
            return player + " deposits " + count + " " + item;
        }
    }

    /** Takes items out of the open container or storage. */
    record Withdraw(String player, String item, int count) implements ByPlayer {
        @Override
        public String describe() {
            return player + " withdraws " + count + " " + item;
        }
    }

    /** Empties the open container or storage. */
    record WithdrawAll(String player) implements ByPlayer {
        @Override
        public String describe() {
            return player + " withdraws everything";
        }
    }

    /** Walks to another player, and both ask to trade. */
    record Trade(String player, String other) implements ByPlayer {
        @Override
        public String describe() {
            return player + " opens a trade with " + other;
        }
    }

    /** Sets what the player offers in the open trade. */
    record Offer(String player, String item, int count) implements ByPlayer {
        @Override
        public String describe() {
            return player + " offers " + count + " " + item;
        }
    }

    /** Confirms the open trade. */
    record ConfirmTrade(String player) implements ByPlayer {
        @Override
        public String describe() {
            return player + " confirms the trade";
        }
    }

    /** Loses the connection. The unit stays for the grace period. */
    record DropLink(String player) implements ByPlayer {
        @Override
        public String describe() {
            return player + "'s link drops";
        }
    }

    /** Connects again: to the same unit within the grace period, and otherwise as a new login. */
    record Reconnect(String player) implements ByPlayer {
        @Override
        public String describe() {
            return player + " reconnects";
        }
    }

    /** Logs in on a second connection, which takes the unit over. */
    record SecondLogin(String player) implements ByPlayer {
        @Override
        public String describe() {
            return player + " logs in a second time";
        }
    }

    /** Puts those of the players who are in the game into a new party. */
    record Party(List<String> players) implements Step {
        public Party {
            players = List.copyOf(players);
        }

        @Override
        public String describe() {
            return String.join(" and ", players) + (players.size() == 1 ? " forms" : " form") + " a party";
        }
    }

    /** Lets time pass. */
    record Wait(int frames) implements Step {
        @Override
        public String describe() {
            return "wait " + seconds(frames);
        }
    }

    /** Replaces the rules with new objects, in a new class loader. */
    record Reload() implements Step {
        @Override
        public String describe() {
            return "the rules are reloaded";
        }
    }

    /** Stops the server cleanly, and starts it again. */
    record Restart(int downtimeSeconds) implements Step {
        @Override
        public String describe() {
            return "the server restarts" + (downtimeSeconds == 0 ? "" : " after " + downtimeSeconds + " s");
        }
    }

    /** Makes each later commit take that long to reach the database. */
    record DelayCommits(int frames) implements Step {
        @Override
        public String describe() {
            return "commits now take " + seconds(frames);
        }
    }

    /** Crashes the server, and starts it again. Only so many of the commits in flight land, oldest first. */
    record Crash(int commitsThatLand) implements Step {
        @Override
        public String describe() {
            return "the server crashes"
                    + (commitsThatLand == 0 ? "" : " after up to " + commitsThatLand + " more commits");
        }
    }

    private static String goesTo(Target target) {
        return target instanceof Target.None ? "" : " goes to " + target.describe() + " and";
    }

    private static String seconds(int frames) {
        return BigDecimal.valueOf(frames * FrameRate.PERIOD.toMillis(), 3)
                        .stripTrailingZeros()
                        .toPlainString() + " s";
    }
}
