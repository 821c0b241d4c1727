package dev.ninegrid.simulation.audit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.testing.MarketGame;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.simulation.world.Failure;
import dev.ninegrid.simulation.world.FailureError;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrashAuditTest {
    private static final Duration UNTIL_SAVED = Duration.ofSeconds(2);
    private static final Attribute<Boolean> PAID = Attribute.flag("paid");
    private static final Attribute<Integer> VAULT = Attribute.integer("vault", 0);

    @TempDir
    Path folder;

    private TestWorld world;
    private TestPlayer ada;

    /** Starts the market with the commands {@code /put} and {@code /take}, which are given the player. */
    private void start(Consumer<Player> put, Consumer<Player> take, Attribute<?>... attributes) {
        start(rules -> {
            rules.declare(attributes);
            rules.command("put", "Puts.", (player, none) -> put.accept(player));
            rules.command("take", "Takes.", (player, none) -> take.accept(player));
        });
    }

    private void start(Game rules) {
        world = TestWorld.start(MarketGame.writeIn(folder, MarketGame.DATA), new MarketGame(), rules);
        ada = world.join("Ada");
    }

    private void type(String... commands) {
        Stream.of(commands).forEach(command -> ada.command(command, ""));
    }

    private void crashOnceSaved() {
        world.advance(UNTIL_SAVED);
        world.crash();
        ada = world.join("Ada");
    }

    private static void move(Unit from, Unit to) {
        if (from.take("gem", 1)) {
            to.give("gem", 1);
        }
    }

    private void startWithStash(String kind) {
        start(
                player -> move(player, MarketGame.unitOf(player.zone(), kind)),
                player -> move(MarketGame.unitOf(player.zone(), kind), player));
    }

    private static void assertFinds(String text, Executable call) {
        FailureError error = assertThrows(FailureError.class, call);
        assertEquals(Failure.Kind.CRASH, error.failure().kind());
        assertTrue(error.getMessage().contains(text), error.getMessage());
    }

    @Test
    void gemLeftInAnUnsavedUnitIsReported() {
        startWithStash("sack");
        type("put", "take", "put", "put");

        assertFinds("destroyed 1 gem. Ada had put that into a unit of the kind 'sack'", this::crashOnceSaved);
    }

    @Test
    void gemLeftInASavedUnitComesBack() {
        startWithStash("chest");
        type("put", "take", "put");
        crashOnceSaved();

        assertEquals(4, MarketGame.unitOf(world.zone("east"), "chest").count("gem"));
    }

    @Test
    void depositThatIsRolledBackIsNoLoss() {
        startWithStash("sack");
        world.advance(UNTIL_SAVED);
        world.delayCommits(Duration.ofMinutes(1));
        type("put", "take", "put");
        crashOnceSaved();

        assertEquals(10, ada.player().count("gem"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"put put", "put take"})
    void gemThatWasGivenForGoodOrTakenBackIsNoLoss(String commands) {
        startWithStash("sack");
        type(commands.split(" "));
        crashOnceSaved();

        assertEquals(commands.equals("put put") ? 8 : 10, ada.player().count("gem"));
    }

    @Test
    void goldLeftInAnUnsavedAttributeIsReported() {
        start(
                player -> {
                    player.add(MarketGame.GOLD, -5);
                    player.zone().add(VAULT, 5);
                },
                player -> {
                    player.zone().add(VAULT, -5);
                    player.add(MarketGame.GOLD, 5);
                },
                VAULT);
        type("put", "take", "put");

        assertFinds("5 gold. Ada had put that into the attribute 'vault' of the zone", this::crashOnceSaved);
    }

    private void startWithReward(Attribute<Boolean> flag, Predicate<Player> isPaid) {
        start(
                player -> {},
                player -> {
                    if (isPaid.test(player)) {
                        player.set(flag, true);
                        player.give("sword", 1);
                    }
                },
                flag);
    }

    @Test
    void rewardGuardedByAnUnsavedFlagIsReported() {
        startWithReward(PAID, player -> !player.get(PAID));
        type("take", "take");
        crashOnceSaved();

        assertFinds("the attribute 'paid' of a player was not", () -> type("take"));
    }

    @Test
    void rewardThatADialogOffersOnceIsReported() {
        start(rules -> {
            rules.declare(PAID);
            rules.command("talk", "Talks.", (player, none) -> {
                Dialog dialog = Dialog.of("smith", "Smith", "Well?").option("bye", "Bye");
                player.ask(player.get(PAID) ? dialog : dialog.option("gift", "A gift"));
            });
            rules.onChoice("smith", choice -> {
                choice.player().set(PAID, true);
                choice.player().give("sword", 1);
            });
        });
        type("talk");
        ada.choose("gift");
        type("talk");
        crashOnceSaved();
        type("talk");

        assertFinds("the option 'gift' of the dialog 'smith'", () -> ada.choose("gift"));
    }

    @Test
    void rewardThatWasRolledBackMayBePaidAgain() {
        startWithReward(PAID, player -> !player.get(PAID));
        type("take", "take");
        world.crash();
        ada = world.join("Ada");
        type("take");

        assertEquals(1, ada.player().count("sword"));
    }

    @Test
    void rewardThatDrawsRandomNumbersIsNotBlamedOnAFlag() {
        startWithReward(PAID, player -> player.zone().random().nextInt(1) == 0 && !player.get(PAID));
        type("take", "take");
        crashOnceSaved();
        type("take");

        assertEquals(2, ada.player().count("sword"));
    }

    @Test
    void unsavedUnitThatTheStartRefillsMayBeLootedAgain() {
        start(rules -> {});
        for (int round = 0; round < 2; round++) {
            ada.command("open", "sack");
            ada.withdrawAll();
            crashOnceSaved();
        }

        assertEquals(3, ada.player().count("badge"));
    }

    @Test
    void changeThatTheEngineFailsToSaveIsReported() {
        start(rules -> {});
        world.advance(UNTIL_SAVED);
        var chest = (Entity) MarketGame.unitOf(world.zone("east"), "chest");
        chest.loadItems(Map.of());
        ada.player().give("gem", 3);

        assertFinds("had {} at the last commit, but comes back with {gem=3}", this::crashOnceSaved);
    }
}
