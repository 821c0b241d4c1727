package dev.ninegrid.simulation.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.server.testing.MarketGame;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatedWorldTest {
    @TempDir
    Path folder;

    /** Counts in a static field, which no game should do. */
    public static final class CountingRules implements Game {
        private static final AtomicInteger CALLS = new AtomicInteger();

        @Override
        public void define(Rules rules) {
            rules.command("count", "Counts.", (player, none) -> player.tell("call " + CALLS.incrementAndGet()));
            rules.command(
                    "slow",
                    "Misuses async.",
                    (player, none) -> player.zone().async(() -> player.count("gem"), count -> player.tell("done")));
        }
    }

    private TestWorld market(Game more) {
        return TestWorld.start(MarketGame.writeIn(folder, MarketGame.DATA), new MarketGame(), more);
    }

    private static String count(TestPlayer player) {
        player.command("count", "");
        return player.messages().get(player.messages().size() - 1);
    }

    private TestWorld isolated() {
        return TestWorld.startIsolated(MarketGame.writeIn(folder, MarketGame.DATA), 1, CountingRules.class);
    }

    @Test
    void staticFieldIsLostAtAReloadAndACrash() {
        TestWorld world = isolated();
        TestPlayer ada = world.join("Ada");
        assertEquals(List.of("call 1", "call 2"), List.of(count(ada), count(ada)));

        world.reload();
        assertEquals("call 1", count(ada));
        world.crash();
        ada.reconnect();
        assertEquals("call 1", count(ada));
        assertEquals(0, CountingRules.CALLS.get());
    }

    @Test
    void asyncWorkThatTouchesItsZoneFailsLater() {
        TestWorld world = isolated();
        world.join("Ada").command("slow", "");

        FailureError error = assertThrows(FailureError.class, () -> world.advance(Duration.ofSeconds(1)));
        assertEquals(Failure.Kind.HANDLER, error.failure().kind());
    }

    @Test
    void unitOutlivesItsLinkOnlyForTheGracePeriod() {
        TestWorld world = market(rules -> {});
        TestPlayer ada = world.join("Ada");
        Player first = ada.player();
        ada.dropLink();
        assertThrows(Refusal.class, () -> ada.command("open", "chest"));
        world.advance(Duration.ofSeconds(29));
        ada.reconnect();
        assertEquals(first, ada.player());

        ada.dropLink();
        world.advance(Duration.ofSeconds(31));
        assertFalse(first.exists());
        ada.reconnect();
        assertEquals(10, ada.player().count("gem"));
    }

    @Test
    void secondLoginTakesTheUnitOver() {
        TestWorld world = market(rules -> {});
        TestPlayer ada = world.join("Ada");
        ada.walkTo(new Point(6, 8));
        Player unit = ada.player();
        ada.logInAgain();
        ada.walkTo(new Point(3, 8));

        assertEquals(List.of(unit), world.zone("east").players());
        assertEquals(new Point(3, 8), unit.position());
    }

    @ParameterizedTest
    @CsvSource({"0, 10", "1, 11", "2, 12", "99, 12"})
    void crashKeepsOnlyTheCommitsThatLand(int landing, int gems) {
        TestWorld world = market(rules -> {});
        TestPlayer ada = world.join("Ada");
        world.advance(Duration.ofSeconds(2));
        world.delayCommits(Duration.ofMinutes(1));
        for (int commit = 0; commit < 2; commit++) {
            ada.player().give("gem", 1);
            world.advance(Duration.ofSeconds(2));
        }
        ada.player().give("gem", 100);
        world.crash(landing);

        assertEquals(gems, world.join("Ada").player().count("gem"));
    }

    @Test
    void brokenInvariantIsNamedWithItsLine() {
        TestWorld world = market(rules -> rules.invariant(
                "no debt", zone -> zone.players().stream().allMatch(player -> player.get(MarketGame.GOLD) >= 0)));
        world.join("Ada").player().add(MarketGame.GOLD, -51);

        FailureError error = assertThrows(FailureError.class, () -> world.advance(Duration.ofSeconds(1)));
        assertEquals("invariant 'no debt'", error.failure().signature());
        assertTrue(error.getMessage().contains("'no debt' from SimulatedWorldTest.java:"), error.getMessage());
    }

    @Test
    void invariantThatChangesSomethingIsUndoneAndReported() {
        TestWorld world = market(rules ->
                rules.invariant("greedy", zone -> zone.players().stream().allMatch(player -> player.take("gem", 1))));

        FailureError error = assertThrows(FailureError.class, () -> world.join("Ada"));
        assertTrue(error.getCause().getMessage().contains("may only read"), error::toString);
        assertEquals(10, world.zone("east").players().get(0).count("gem"));
    }

    @Test
    void twoInvariantsOfOneNameAreRefused() {
        Game twice = rules -> Stream.of(1, 2).forEach(again -> rules.invariant("same", zone -> true));

        String message = assertThrows(IllegalArgumentException.class, () -> market(twice))
                .getMessage();
        assertTrue(message.contains("two invariants called 'same'"), message);
    }

    @Test
    void changeThatClientsAreNotToldOfIsADesync() {
        TestWorld world = market(rules -> {});
        ((Entity) world.join("Ada").player()).loadItems(Map.of());

        FailureError error = assertThrows(FailureError.class, () -> world.advance(Duration.ofSeconds(1)));
        assertEquals("desync of items", error.failure().signature());
    }

    @Test
    void rulesOwnSetsOfUnitsHaveTheSameOrderInEveryRun() {
        TestWorld world = market(rules -> {});
        IntStream.range(0, 8).forEach(index -> world.zone("east").spawn("sack", new Point(3, 3)));

        assertEquals(
                world.zone("east").units(),
                List.copyOf(new HashSet<>(world.zone("east").units())));
    }
}
