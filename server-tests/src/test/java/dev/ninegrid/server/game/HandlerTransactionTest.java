package dev.ninegrid.server.game;

import static dev.ninegrid.server.testing.SavedChestGame.BANK;
import static dev.ninegrid.server.testing.SavedChestGame.LABEL;
import static dev.ninegrid.server.testing.SavedChestGame.MOOD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.SavedChestGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A handler that throws has done nothing. */
class HandlerTransactionTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    @TempDir
    Path folder;

    /** Each thing that rules can do, to one of the zone's units. */
    private static final List<BiConsumer<Player, Unit>> CHANGES = List.of(
            (player, unit) -> unit.give("coin", 3),
            (player, unit) -> unit.take("coin", 2),
            (player, unit) -> unit.set(LABEL, "label " + unit.add(MOOD, 1)),
            (player, unit) -> unit.zone().add(BANK, 1),
            (player, unit) -> unit.startTimer("tick", SECOND),
            (player, unit) -> unit.cancelTimer("tick"),
            (player, unit) -> unit.zone().startTimer("bell", SECOND),
            (player, unit) -> unit.walkTo(new Point(8, 20)),
            (player, unit) -> unit.stop(),
            (player, unit) -> unit.face(new Point(0, 0)),
            (player, unit) -> unit.push(new Point(0, 0), 2),
            (player, unit) -> unit.teleport(new Point(3, 30)),
            (player, unit) -> unit.setFrozen(!unit.isFrozen()),
            (player, unit) -> unit.setSpeed(9),
            (player, unit) -> unit.say("Hello"),
            (player, unit) -> unit.show("flash"),
            (player, unit) -> unit.zone().spawn("chest", unit.position()).give("gem", 1),
            (player, unit) ->
                    Optional.of(unit).filter(any -> !(any instanceof Player)).ifPresent(Unit::remove),
            (player, unit) -> player.tell("A line"),
            (player, unit) -> player.showCard("A card", ""),
            (player, unit) -> player.zone().send("Ada", "gift", ""),
            (player, unit) -> player.zone().async(() -> 5, coins -> player.give("coin", coins)),
            (player, unit) -> player.moveTo("west"),
            (player, unit) -> player.moveToInstance("west", "own"));

    /** Plays seeded changes, with or without refused ones in between, and returns all that could be seen of the world. */
    private List<String> play(long seed, boolean withRefusals) {
        var seen = new ArrayList<String>();
        TestWorld world = SavedChestGame.start(folder, rules -> {
            rules.on(
                    Event.ZoneStarted.class,
                    started -> Stream.of("rat", "chest", "rat")
                            .forEach(kind ->
                                    started.zone().spawn(kind, new Point(4, 8)).walkTo(new Point(4, 35))));
            rules.on(Event.class, event -> seen.add(event.getClass().getSimpleName()));
            rules.command("change", "Makes changes.", (player, typed) -> {
                String[] words = typed.split(" ", -1);
                var random = new SplittableRandom(Long.parseLong(words[0]));
                boolean refuses = words[1].equals("refuse");
                for (int count = words[1].equals("nothing") ? 0 : random.nextInt(1, 12); count > 0; count--) {
                    List<Unit> units = player.zone().units();
                    CHANGES.get(random.nextInt(CHANGES.size() - (refuses ? 0 : 2)))
                            .accept(player, units.get(random.nextInt(units.size())));
                }
                if (refuses) {
                    throw new Refusal("No.");
                }
            });
        });
        TestPlayer ada = world.join("Ada");
        var random = new SplittableRandom(seed);
        for (int round = 0; round < 30; round++) {
            ada.command("change", random.nextLong() + " keep");
            long other = random.nextLong();
            if (withRefusals) {
                assertEquals(
                        "No.",
                        assertThrows(Refusal.class, () -> ada.command("change", other + " refuse"))
                                .getMessage());
            } else {
                ada.command("change", other + " nothing");
            }
            world.advance(Duration.ofMillis(200));
            seen.add(describe(ada.player().zone()) + ada.messages() + ada.effects());
        }
        world.restart();
        seen.add(describe(world.join("Ada").player().zone()));
        return seen;
    }

    private static String describe(Zone zone) {
        return List.of(
                        zone.map(),
                        zone.get(BANK),
                        zone.hasTimer("bell"),
                        zone.near(new Point(3, 30), 5).size())
                + zone.units().stream()
                        .map(unit -> List.of(
                                unit.kind(),
                                unit.position(),
                                unit.facing(),
                                unit.isMoving(),
                                unit.isFrozen(),
                                unit.items(),
                                unit.get(LABEL),
                                unit.get(MOOD),
                                unit.hasTimer("tick")))
                        .toList()
                        .toString();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void worldWithRefusedHandlersIsTheWorldWithoutThem(long seed) {
        assertEquals(play(seed, false), play(seed, true));
    }

    @Test
    void bugUndoesTheHandlerAndStartsNoCooldown() {
        var broken = new AtomicBoolean(true);
        TestWorld world = SavedChestGame.start(
                folder,
                rules -> rules.action("wish", wish -> {
                    wish.player().take("coin", 10);
                    wish.player().give(broken.getAndSet(false) ? "no_such_item" : "gem", 1);
                }));
        TestPlayer ada = world.join("Ada");
        ada.player().give("coin", 10);

        assertThrows(AssertionError.class, () -> ada.act("wish"));
        assertEquals(Map.of("coin", 10), ada.player().items());

        ada.leave();
        TestPlayer again = world.join("Ada");
        again.act("wish");
        assertEquals(Map.of("gem", 1), again.player().items());
    }

    @Test
    void whatWouldBeClampedOrDroppedThrows() {
        Player ada = SavedChestGame.start(folder, rules -> {}).join("Ada").player();
        Unit gone = ada.zone().spawn("chest", ada.position());
        gone.give("gem", 2);
        gone.remove();
        ada.give("coin", 999_999_999);

        Stream.<Executable>of(
                        () -> ada.give("coin", 1),
                        () -> ada.tell("x".repeat(4_001)),
                        () -> ada.showCard("x".repeat(101), ""),
                        () -> ada.say("x".repeat(301)),
                        () -> ada.zone().spawn("rat", ada.position(), "x".repeat(41)),
                        () -> ada.zone().ranking(BANK, 1_001, ranks -> {}),
                        () -> ada.moveToInstance("west", ""))
                .forEach(call -> assertThrows(IllegalArgumentException.class, call));
        assertThrows(IllegalStateException.class, () -> gone.give("gem", 1));
        assertThrows(
                IllegalStateException.class, () -> IntStream.range(0, 1_001).forEach(line -> ada.tell("")));
        assertTrue(gone.take("gem", 2));
    }
}
