package dev.ninegrid.simulation.explore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Zone;
import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.StepRunner;
import dev.ninegrid.simulation.world.Failure;
import dev.ninegrid.simulation.world.SimulatedGame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SeedSearchTest {
    private static final Attribute<Integer> GOLD = Attribute.integer("gold", 10).saved();
    private static final Attribute<String> FOE = Attribute.text("foe", "");
    private static final Duration NO_LIMIT = Duration.ofMinutes(10);
    private static final RunSettings SHORT_RUNS = new RunSettings(OptionalInt.of(2), OptionalInt.of(60));

    @TempDir
    Path folder;

    @Test
    void findsANegativeAmountInACommand() throws Exception {
        Failure failure = failureIn(rules -> {
            rules.declare(GOLD);
            rules.invariant("no debt", zone -> zone.players().stream().allMatch(player -> player.get(GOLD) >= 0));
            rules.command("pay", "NAME AMOUNT: pays a player.", (payer, typed) -> {
                String[] words = typed.split(" ", -1);
                if (words.length != 2
                        || !words[1].matches("-?\\d{1,6}")
                        || Integer.parseInt(words[1]) > payer.get(GOLD)) {
                    throw new Refusal("You cannot pay that.");
                }
                named(payer.zone(), words[0])
                        .orElseThrow(() -> new Refusal("They are not here."))
                        .add(GOLD, Integer.parseInt(words[1]));
                payer.add(GOLD, -Integer.parseInt(words[1]));
            });
        });

        assertTrue(failure.message().contains("no debt"), failure.message());
    }

    @Test
    void findsATargetWhoHasLeft() throws Exception {
        Failure failure = failureIn(rules -> {
            rules.declare(FOE);
            rules.command("curse", "Curses someone.", (player, typed) -> {
                Player foe = named(player.zone(), typed).orElseThrow(() -> new Refusal("They are not here."));
                player.zone().set(FOE, foe.name());
                player.zone().startTimer("curse", Duration.ofSeconds(1));
            });
            rules.onZoneTimer(
                    "curse", zone -> named(zone, zone.get(FOE)).orElseThrow().tell("You are cursed."));
        });

        assertTrue(failure.message().contains("the timer 'curse'"), failure.message());
    }

    @Test
    void findsTwoPlayersWhoAnswerTheSameOffer() throws Exception {
        Failure failure = failureIn(rules -> {
            rules.declare(GOLD);
            rules.invariant("the pot is never overdrawn", zone -> zone.get(GOLD) >= 0);
            rules.action("poke", action -> {
                if (action.player().zone().get(GOLD) > 0) {
                    action.player().ask(Dialog.of("pot", "Pot", "").option("take", "Take it"));
                }
            });
            rules.onChoice("pot", choice -> {
                choice.player().zone().add(GOLD, -10);
                choice.player().add(GOLD, 10);
            });
        });

        assertTrue(failure.message().contains("overdrawn"), failure.message());
    }

    @Test
    void findsARewardThatOnlyAFieldRemembers() throws Exception {
        Failure failure = failureIn(rules -> {
            var paid = new HashSet<String>();
            rules.declare(GOLD);
            rules.invariant("one gift", zone -> zone.players().stream().allMatch(player -> player.get(GOLD) <= 11));
            rules.action(
                    "poke",
                    action -> action.player().add(GOLD, paid.add(action.player().name()) ? 1 : 0));
        });

        assertTrue(failure.message().contains("one gift"), failure.message());
    }

    @Test
    void runDependsOnItsSeedAlone() throws Exception {
        SimulatedGame game = gameWith(rules -> {
            rules.declare(GOLD);
            rules.action(
                    "poke",
                    action -> action.player()
                            .add(GOLD, action.player().zone().random().nextInt(9)));
            rules.onTimer("never", unit -> {});
        });

        SearchTotals both = search(game, 1, 2, 2, NO_LIMIT);
        SearchTotals first = search(game, 1, 1, 1, NO_LIMIT);
        SearchTotals second = search(game, 2, 1, 1, NO_LIMIT);

        assertEquals(31 * first.digest() + second.digest(), both.digest());
        assertNotEquals(first.digest(), second.digest());
        assertEquals(
                List.of("timer 'never'"),
                both.unreached().stream().map(HandlerId::description).toList());
    }

    @Test
    void longSeedShowsItsProgressAndEndsWhenTimeIsUp() throws Exception {
        var endless = new RunSettings(OptionalInt.of(1), OptionalInt.of(Integer.MAX_VALUE));
        var progressed = new AtomicBoolean();

        SearchTotals totals = new SeedSearch(gameWith(rules -> {}), endless, 1, NO_LIMIT)
                .run(1, 5, progressed::get, soFar -> progressed.compareAndSet(false, soFar.frames() > 0));

        assertEquals(1, totals.seeds());
        assertEquals(Optional.empty(), totals.failed());
    }

    @Test
    void namesAHandlerThatNeverReturns() throws Exception {
        var never = new Semaphore(0);
        SimulatedGame game = gameWith(rules -> rules.action("poke", action -> never.acquireUninterruptibly()));
        try {
            SeedResult result =
                    search(game, 1, 20, 1, Duration.ofSeconds(1)).failed().orElseThrow();

            assertTrue(result.hung());
            assertTrue(result.failure().orElseThrow().message().contains("action 'poke' (SeedSearchTest.java:"));
            assertTrue(result.steps().get(result.steps().size() - 1) instanceof Step.Act);
        } finally {
            never.release(1_000_000);
        }
    }

    /** The first failure, after checking that its steps repeat it. */
    private Failure failureIn(Game rules) throws Exception {
        SimulatedGame game = gameWith(rules);
        SeedResult result = search(game, 1, 40, 1, NO_LIMIT).failed().orElseThrow();
        assertEquals(
                result.failure().map(Failure::signature),
                StepRunner.failureOf(game, result.seed(), result.steps()).map(Failure::signature));
        return result.failure().orElseThrow();
    }

    private SimulatedGame gameWith(Game rules) throws GameException {
        return SimulatedGame.of(TwoMapGame.writeIn(folder), () -> List.of(rules));
    }

    private static SearchTotals search(SimulatedGame game, long first, int seeds, int threads, Duration handlerLimit)
            throws InterruptedException {
        return new SeedSearch(game, SHORT_RUNS, threads, handlerLimit).run(first, seeds, () -> false, totals -> {});
    }

    private static Optional<Player> named(Zone zone, String name) {
        return zone.players().stream()
                .filter(player -> player.name().equals(name))
                .findFirst();
    }
}
