package dev.ninegrid.simulation.shrink;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.game.GameException;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.StepRunner;
import dev.ninegrid.simulation.step.Target;
import dev.ninegrid.simulation.world.SimulatedGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShrinkerTest {
    private static final long SEED = 7;

    /** A second key breaks the invariant, but only in the west. */
    private static final Game SECOND_KEY = rules -> {
        rules.action("poke", action -> action.player().give("key", 1));
        rules.invariant(
                "one key in the west",
                zone -> !zone.map().equals("west")
                        || zone.players().stream().allMatch(player -> player.count("key") < 2));
    };

    @TempDir
    Path folder;

    @Test
    void keepsOnlyTheStepsThatTheFailureNeeds() throws GameException {
        SimulatedGame game = gameOf(SECOND_KEY);
        Reproduction found = failing(game, noisy(poke("Bo"), new Step.Travel("Bo", "west"), poke("Bo")));

        Shrinker.Result result = Shrinker.shrink(game, found, progress -> {});

        assertEquals(
                List.of(new Step.Join("Bo"), poke("Bo"), new Step.Travel("Bo", "west"), poke("Bo")),
                result.smallest().steps());
        assertEquals(Shrinker.End.MINIMAL, result.end());
        assertEquals(result, Shrinker.shrink(game, found, progress -> {}));
    }

    @Test
    void doesNotSlipToAnotherBugThatFewerStepsCause() throws GameException {
        SimulatedGame game = gameOf(rules -> {
            rules.command("key", "gives a key.", (player, typed) -> player.give("key", 1));
            rules.action("poke", action -> {
                if (action.player().count("key") == 0) {
                    throw new IllegalStateException("The shallow bug");
                }
                throw new IllegalStateException("The deep bug");
            });
        });
        Reproduction found = failing(game, noisy(new Step.Command("Bo", "key", "some text"), poke("Bo")));

        Reproduction smallest = Shrinker.shrink(game, found, progress -> {}).smallest();

        assertEquals(List.of(new Step.Join("Bo"), new Step.Command("Bo", "key", ""), poke("Bo")), smallest.steps());
        assertEquals(found.failure().signature(), smallest.failure().signature());
    }

    @Test
    void stepsThatOnlyPassTimeBecomeOneWait() throws GameException {
        SimulatedGame game = gameOf(rules -> {
            rules.action("poke", action -> action.player().zone().startTimer("fuse", Duration.ofSeconds(8)));
            rules.onZoneTimer("fuse", zone -> zone.spawn("no such kind", new Point(1, 1)));
        });
        List<Step> steps = noisy(poke("Bo"));
        steps.addAll(noisy(new Step.Wait(60), new Step.Wait(60), new Step.Wait(600)));

        List<Step> smallest = Shrinker.shrink(game, failing(game, steps), progress -> {})
                .smallest()
                .steps();

        assertEquals(List.of(new Step.Join("Bo"), poke("Bo")), smallest.subList(0, 2));
        assertEquals(3, smallest.size());
        assertEquals(200, ((Step.Wait) smallest.get(2)).frames(), 1);
    }

    @Test
    void resultStillFailsWhenTheBudgetRunsOut() throws GameException {
        SimulatedGame game = gameOf(SECOND_KEY);
        Reproduction found = failing(game, noisy(poke("Bo"), new Step.Travel("Bo", "west"), poke("Bo")));

        Shrinker.Result result = Shrinker.shrink(game, found, 1_000, progress -> {});

        assertEquals(Shrinker.End.OUT_OF_BUDGET, result.end());
        assertTrue(result.runs() <= 5, result.runs() + " runs");
        assertEquals(result.smallest(), failing(game, result.smallest().steps()));
    }

    @Test
    void failureThatDoesNotRepeatIsLeftAsItIs() throws GameException {
        var calls = new AtomicInteger();
        SimulatedGame game = gameOf(rules -> rules.action("poke", action -> {
            if (calls.incrementAndGet() == 1) {
                throw new IllegalStateException("Only once");
            }
        }));
        Reproduction found = failing(game, noisy(poke("Bo")));

        assertEquals(
                new Shrinker.Result(found, 1, Shrinker.End.NOT_REPEATABLE),
                Shrinker.shrink(game, found, progress -> {}));
    }

    @Test
    void firstRecordingIsOfTheZoneThatFailedAfterTheCrash() throws GameException, IOException {
        SimulatedGame game = gameOf(SECOND_KEY);
        var join = new Step.Join("Bo");
        Reproduction found = failing(
                game,
                List.of(
                        join,
                        new Step.Wait(50),
                        new Step.Crash(0),
                        join,
                        poke("Bo"),
                        poke("Bo"),
                        new Step.Travel("Bo", "west")));
        Path out = Files.createDirectory(folder.resolve("out"));
        Path foreign = Files.writeString(out.resolve("seed7-west.ngrec"), "Not ours");

        List<Path> files = FailureRecorder.record(game, found, out);

        List<String> maps = new ArrayList<>();
        for (Path file : files) {
            maps.add(Recording.open(file).checkpoint(0).getMap());
        }
        assertEquals(List.of("west", "east", "east"), maps);
        assertEquals("seed7-west-2.ngrec", files.get(0).getFileName().toString());
        assertEquals("Not ours", Files.readString(foreign));
    }

    private SimulatedGame gameOf(Game rules) throws GameException {
        return SimulatedGame.of(TwoMapGame.writeIn(folder), () -> List.of(rules));
    }

    private static Reproduction failing(SimulatedGame game, List<Step> steps) {
        return new Reproduction(
                SEED, steps, StepRunner.failureOf(game, SEED, steps).orElseThrow());
    }

    /** The steps, each after some that do not matter. */
    private static List<Step> noisy(Step... needed) {
        List<Step> steps = new ArrayList<>(List.of(new Step.Join("Ada"), new Step.Join("Bo"), new Step.Join("Cy")));
        for (Step step : needed) {
            steps.addAll(List.of(
                    new Step.Click("Ada", new Point(3, 8)),
                    new Step.Wait(5),
                    new Step.SecondLogin("Bo"),
                    new Step.Reload(),
                    new Step.DropLink("Cy"),
                    new Step.Reconnect("Cy"),
                    step));
        }
        return steps;
    }

    private static Step poke(String player) {
        return new Step.Act(player, "poke", new Target.None());
    }
}
