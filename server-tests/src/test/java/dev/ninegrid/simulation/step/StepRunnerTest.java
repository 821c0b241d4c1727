package dev.ninegrid.simulation.step;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rules;
import dev.ninegrid.game.GameException;
import dev.ninegrid.server.testing.MarketGame;
import dev.ninegrid.server.testing.SavedChestGame;
import dev.ninegrid.simulation.world.Failure;
import dev.ninegrid.simulation.world.SimulatedGame;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepRunnerTest {
    private static final String DATA = MarketGame.DATA.replace(
            "\"trade\":",
            "\"actions\": { \"hit\": { \"target\": \"unit\", \"range\": 1, \"cooldown\": 1 } }, \"trade\":");
    private static final Attribute<Integer> HITS = Attribute.integer("hits", 0);
    private static final Target FAR_SACK = new Target.Nearest("sack", new Point(30, 30));

    @TempDir
    Path folder;

    private SimulatedGame game;

    @BeforeEach
    void load() throws GameException {
        game = SimulatedGame.of(
                MarketGame.writeIn(folder, DATA), () -> List.of(new MarketGame(), StepRunnerTest::define));
    }

    private static void define(Rules rules) {
        rules.declare(HITS);
        rules.on(
                Event.ZoneStarted.class,
                started -> started.zone()
                        .spawn("sack", new Point(25 + started.zone().random().nextInt(10), 30)));
        rules.action("hit", hit -> {
            if (hit.target().add(HITS, 1) == 3) {
                hit.target().remove();
            }
        });
        rules.command("fail", "Throws.", (player, text) -> {
            throw new IllegalStateException(player.name() + " " + text);
        });
    }

    private static void assertAllDone(StepRunner runner, Step... steps) {
        for (Step step : steps) {
            assertEquals(Outcome.DONE, runner.run(step), () -> step.describe() + " " + runner.failure());
        }
    }

    private static Player unitOf(StepRunner runner, String name) {
        return runner.world().player(name).orElseThrow().unit();
    }

    @Test
    void playersFightShopTradeAndTravelUnderFaults() {
        var runner = new StepRunner(game, 1);
        assertAllDone(
                runner,
                new Step.Join("Ada"),
                new Step.Join("Bo"),
                new Step.Party(List.of("Ada", "Bo", "Nobody")),
                new Step.Command("Ada", "open", "smithy"),
                new Step.Buy("Ada", "sword", 1),
                new Step.Sell("Ada", "gem", 2),
                new Step.Command("Bo", "open", "chest"),
                new Step.Deposit("Bo", "coin", 7),
                new Step.Withdraw("Bo", "gem", 1),
                new Step.Dismiss("Bo"),
                new Step.Repeat("Ada", "hit", FAR_SACK, 10),
                new Step.Trade("Bo", "Ada"),
                new Step.Offer("Ada", "sword", 1),
                new Step.ConfirmTrade("Ada"),
                new Step.ConfirmTrade("Bo"),
                new Step.Reload(),
                new Step.SecondLogin("Bo"),
                new Step.Travel("Bo", "west"));
        assertEquals(
                1, SavedChestGame.ofKind(runner.world().zone("east"), "sack").size());
        assertEquals(unitOf(runner, "Ada").party(), unitOf(runner, "Bo").party());

        assertAllDone(runner, new Step.Crash(0), new Step.Reconnect("Bo"), new Step.Restart(60), new Step.Join("Bo"));
        assertEquals("west", unitOf(runner, "Bo").zone().map());
        assertEquals(
                Map.of("badge", 1, "coin", 93, "gem", 11, "sword", 1),
                unitOf(runner, "Bo").items());
    }

    @Test
    void stepThatDoesNotApplyChangesNothing() {
        var runner = new StepRunner(game, 1);
        assertAllDone(runner, new Step.Join("Ada"), new Step.Join("Cy"), new Step.DropLink("Cy"));
        String before = runner.world().digest();

        for (Step step : List.of(
                new Step.Join("Ada"),
                new Step.Leave("Bo"),
                new Step.Click("Cy", new Point(1, 1)),
                new Step.Reconnect("Ada"),
                new Step.Choose("Ada", "yes", ""),
                new Step.Buy("Ada", "sword", 1),
                new Step.Trade("Ada", "Cy"),
                new Step.Travel("Ada", "east"),
                new Step.Travel("Ada", "nowhere"),
                new Step.Use("Ada", "gem", new Target.None()),
                new Step.Act("Ada", "hit", new Target.Nearest("dragon", new Point(1, 1))),
                new Step.Act("Ada", "hit", new Target.Named("Bo")))) {
            assertEquals(Outcome.SKIPPED, runner.run(step), step::describe);
        }
        assertEquals(before, runner.world().digest());
        assertEquals(Outcome.REFUSED, runner.run(new Step.Act("Ada", "hit", new Target.None())));
    }

    @Test
    void signatureIgnoresWhoFailedAndWhen() {
        Failure first = StepRunner.failureOf(
                        game, 1, List.of(new Step.Join("Ada"), new Step.Command("Ada", "fail", "1")))
                .orElseThrow();
        Failure second = StepRunner.failureOf(
                        game,
                        2,
                        List.of(
                                new Step.Join("Bo"),
                                new Step.Travel("Bo", "west"),
                                new Step.Reload(),
                                new Step.Command("Bo", "fail", "2")))
                .orElseThrow();

        assertEquals(first.signature(), second.signature());
        assertTrue(first.signature().contains("IllegalStateException at StepRunnerTest.java:"), first.signature());
        assertNotEquals(first.zone(), second.zone());
    }

    @Test
    void digestFollowsTheSeed() {
        assertEquals(digestOf(1), digestOf(1));
        assertNotEquals(digestOf(1), digestOf(2));
    }

    private String digestOf(long seed) {
        var runner = new StepRunner(game, seed);
        assertAllDone(runner, new Step.Join("Ada"), new Step.Act("Ada", "hit", FAR_SACK));
        return runner.world().digest();
    }
}
