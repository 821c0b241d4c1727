package dev.ninegrid.simulation.shrink;

import dev.ninegrid.api.Point;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.Target;
import dev.ninegrid.world.FrameRate;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns the steps of one test, in order, into the test kit's calls that do the same. */
final class StepSource {
    /** Java's keywords, and the test's own variable. The packaged app has no {@code java.compiler} module to ask. */
    private static final Set<String> RESERVED = Set.of("""
            abstract assert boolean break byte case catch char class const continue default do double else enum extends
            false final finally float for goto if implements import instanceof int interface long native new null
            package private protected public return short static strictfp super switch synchronized this throw throws
            transient true try void volatile while world""".split("\\s"));

    private final Map<String, String> variables = new HashMap<>();

    /** Requests are wrapped in the test's {@code attempt}, since corrected rules may refuse them. */
    String statementOf(Step step) {
        if (step instanceof Step.Join join) {
            return variableOf(join.player()) + " = world.join(" + literal(join.player()) + ");";
        }
        if (step instanceof Step.ByPlayer own) {
            return "attempt(() -> " + variableOf(own.player()) + "." + callOf(own) + ");";
        }
        return "world." + worldCallOf(step) + ";";
    }

    /** The names of the variables so far, each of which holds a {@code TestPlayer}. */
    List<String> variables() {
        return variables.values().stream().sorted().toList();
    }

    private String worldCallOf(Step step) {
        if (step instanceof Step.Wait wait) {
            return call("advance", durationOf(wait.frames()));
        } else if (step instanceof Step.Party party) {
            return call("party", party.players().stream().map(this::variableOf).toArray());
        } else if (step instanceof Step.Reload) {
            return call("reload");
        } else if (step instanceof Step.Restart restart) {
            return restart.downtimeSeconds() == 0
                    ? call("restart")
                    : call("restartAfter", call("Duration.ofSeconds", restart.downtimeSeconds()));
        } else if (step instanceof Step.DelayCommits delay) {
            return call("delayCommits", durationOf(delay.frames()));
        } else if (step instanceof Step.Crash crash) {
            return call("crash", crash.commitsThatLand());
        }
        throw new IllegalArgumentException("No call of the test kit is known for " + step + ".");
    }

    private String callOf(Step.ByPlayer step) {
        if (step instanceof Step.Leave) {
            return call("leave");
        } else if (step instanceof Step.Click click) {
            return call("click", pointOf(click.point()));
        } else if (step instanceof Step.WalkTo walk) {
            return call("approach", pointOf(walk.point()));
        } else if (step instanceof Step.Travel travel) {
            return call("travelTo", literal(travel.map()));
        } else if (step instanceof Step.Act act) {
            return aimedCall(step, "act", "approachAndAct", act.action(), act.target());
        } else if (step instanceof Step.Repeat repeat) {
            return call("repeat", literal(repeat.action()), targetOf(step, repeat.target()), repeat.times());
        } else if (step instanceof Step.Use use) {
            return aimedCall(step, "use", "approachAndUse", use.item(), use.target());
        } else if (step instanceof Step.Command typed) {
            return call("command", literal(typed.command()), literal(typed.arguments()));
        } else if (step instanceof Step.Trade trade) {
            return call("openTradeWith", variableOf(trade.other()));
        } else if (step instanceof Step.DropLink) {
            return call("dropLink");
        } else if (step instanceof Step.Reconnect) {
            return call("reconnect");
        } else if (step instanceof Step.SecondLogin) {
            return call("logInAgain");
        }
        return interactionCallOf(step);
    }

    private static String interactionCallOf(Step step) {
        if (step instanceof Step.Choose choice) {
            return choice.text().isEmpty()
                    ? call("choose", literal(choice.option()))
                    : call("choose", literal(choice.option()), literal(choice.text()));
        } else if (step instanceof Step.Dismiss) {
            return call("dismiss");
        } else if (step instanceof Step.Buy buy) {
            return call("buy", literal(buy.item()), buy.count());
        } else if (step instanceof Step.Sell sell) {
            return call("sell", literal(sell.item()), sell.count());
        } else if (step instanceof Step.Deposit put) {
            return call("deposit", literal(put.item()), put.count());
        } else if (step instanceof Step.Withdraw take) {
            return call("withdraw", literal(take.item()), take.count());
        } else if (step instanceof Step.WithdrawAll) {
            return call("withdrawAll");
        } else if (step instanceof Step.Offer offer) {
            return call("offer", literal(offer.item()), offer.count());
        } else if (step instanceof Step.ConfirmTrade) {
            return call("confirmTrade");
        }
        throw new IllegalArgumentException("No call of the test kit is known for " + step + ".");
    }

    private String aimedCall(Step.ByPlayer step, String unaimed, String aimed, String name, Target target) {
        return target instanceof Target.None
                ? call(unaimed, literal(name))
                : call(aimed, literal(name), targetOf(step, target));
    }

    private String targetOf(Step.ByPlayer step, Target target) {
        if (target instanceof Target.Named named) {
            return variableOf(named.player()) + ".player()";
        } else if (target instanceof Target.Nearest nearest) {
            return variableOf(step.player()) + "." + call("nearest", literal(nearest.kind()), pointOf(nearest.point()));
        }
        return pointOf(((Target.At) target).point());
    }

    private String variableOf(String player) {
        String name = player.toLowerCase(Locale.ROOT);
        boolean usable = name.matches("[a-z][a-z0-9]*") && !RESERVED.contains(name) && !variables.containsValue(name);
        String variable = usable ? name : "player_" + (variables.size() + 1);
        return variables.computeIfAbsent(player, first -> variable);
    }

    private static String call(String method, Object... arguments) {
        return List.of(arguments).stream().map(String::valueOf).collect(Collectors.joining(", ", method + "(", ")"));
    }

    private static String durationOf(int frames) {
        return frames % FrameRate.PER_SECOND == 0
                ? call("Duration.ofSeconds", frames / FrameRate.PER_SECOND)
                : call(
                        "Duration.ofMillis",
                        FrameRate.PERIOD.multipliedBy(frames).toMillis());
    }

    private static String pointOf(Point point) {
        return call("new Point", numberOf(point.x()), numberOf(point.y()));
    }

    private static String numberOf(double tiles) {
        return BigDecimal.valueOf(tiles).toPlainString();
    }

    /** A string literal in ASCII, which means the same whatever encoding the compiler assumes. */
    static String literal(String text) {
        var source = new StringBuilder("\"");
        for (int index = 0; index < text.length(); index++) {
            char letter = text.charAt(index);
            if (letter == '"' || letter == '\\') {
                source.append('\\').append(letter);
            } else if (letter < ' ') {
                // The compiler would turn a Unicode escape of a line break back into one.
                source.append("\\%03o".formatted((int) letter));
            } else if (letter > '~') {
                source.append("\\u%04x".formatted((int) letter));
            } else {
                source.append(letter);
            }
        }
        return source.append('"').toString();
    }
}
