package dev.ninegrid.server.zone.state;

import static dev.ninegrid.server.testing.SavedChestGame.BANK;
import static dev.ninegrid.server.testing.SavedChestGame.LABEL;
import static dev.ninegrid.server.testing.SavedChestGame.MOOD;
import static dev.ninegrid.server.testing.SavedChestGame.ofKind;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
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
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What comes back after a restart or a login. */
class SavedWorldTest {
    private final List<String> log = new ArrayList<>();

    @TempDir
    Path folder;

    /** Rules that know nothing of saving. */
    private static Game stocking(Point... chests) {
        return rules -> rules.on(Event.ZoneStarted.class, started -> {
            started.zone().set(BANK, 100);
            started.zone().spawn("rat", new Point(2, 2));
            Stream.of(chests)
                    .forEach(point -> started.zone().spawn("chest", point).give("coin", 10));
        });
    }

    @Test
    void savedUnitsAndAttributesComeBackAndNothingIsSpawnedTwice() {
        TestWorld world = SavedChestGame.start(folder, stocking(new Point(3, 3), new Point(4, 4)));
        Zone before = world.zone("east");
        Unit chest = ofKind(before, "chest").get(0);
        chest.take("coin", 3);
        chest.give("gem", 1);
        chest.set(LABEL, "Ada's");
        chest.set(MOOD, 5);
        chest.walkTo(new Point(3, 9));
        ofKind(before, "chest").get(1).remove();
        before.add(BANK, 7);
        world.advance(Duration.ofSeconds(3));
        chest.setFrozen(true);

        world.restart();
        world.restart();

        Zone zone = world.zone("east");
        assertEquals(107, zone.get(BANK));
        assertEquals(
                List.of("rat", "chest"), zone.units().stream().map(Unit::kind).toList());
        Unit back = zone.unit(chest.id()).orElseThrow();
        assertEquals(
                List.of(new Point(3, 9), 90, Map.of("coin", 7, "gem", 1), "Ada's", 0, true),
                List.of(
                        back.position(),
                        back.facing(),
                        back.items(),
                        back.get(LABEL),
                        back.get(MOOD),
                        back.isFrozen()));
    }

    @Test
    void chestThatTheRulesAddLaterAppearsOnceAndBringsNoLootedOneBack() {
        TestWorld world = SavedChestGame.start(folder, stocking(new Point(3, 3), new Point(4, 4)));
        ofKind(world.zone("east"), "chest").get(0).take("coin", 10);
        ofKind(world.zone("east"), "chest").get(1).remove();

        world.reload(SavedChestGame.with(stocking(new Point(9, 9), new Point(4, 4), new Point(3, 3))));
        world.restart();
        world.restart();

        assertEquals(
                Map.of(new Point(3, 3), 0, new Point(9, 9), 10),
                ofKind(world.zone("east"), "chest").stream()
                        .collect(Collectors.toMap(Unit::position, chest -> chest.count("coin"))));
    }

    @Test
    void unitsSpawnedAtRandomAreNotDoubledAndKeepTheirSetUp() {
        var random = new SplittableRandom(1);
        TestWorld world = SavedChestGame.start(
                folder,
                rules -> rules.on(
                        Event.ZoneStarted.class,
                        started -> IntStream.rangeClosed(1, 3)
                                .forEach(mood -> started.zone()
                                        .spawn("chest", new Point(random.nextDouble(9), 20))
                                        .set(MOOD, mood))));

        world.restart();
        world.restart();

        assertEquals(
                List.of(1, 2, 3),
                world.zone("east").units().stream()
                        .map(chest -> chest.get(MOOD))
                        .toList());
    }

    @Test
    void zonesOwnTimersStartAnewSoThatNoRespawnComesTwice() {
        TestWorld world = SavedChestGame.start(folder, rules -> {
            rules.on(Event.ZoneStarted.class, started -> started.zone().spawn("rat", new Point(2, 2)));
            rules.on(Event.UnitRemoved.class, removed -> {
                removed.zone().add(BANK, 1);
                removed.zone().startTimer("respawn", Duration.ofSeconds(30));
            });
            rules.onZoneTimer("respawn", zone -> zone.spawn("rat", new Point(2, 2)));
        });
        world.zone("east").units().get(0).remove();
        world.advance(Duration.ofSeconds(1));

        world.restart();
        world.advance(Duration.ofMinutes(1));

        assertEquals(
                List.of(1, 1),
                List.of(world.zone("east").get(BANK), world.zone("east").units().size()));
    }

    @Test
    void messageWaitsUntilTheRulesHaveAHandlerForIt() {
        TestWorld world = SavedChestGame.start(folder, rules -> {});
        TestPlayer bo = world.join("Bo");
        world.zone("east").send("Bo", "coin", "");
        world.advance(Duration.ofSeconds(1));

        world.reload(SavedChestGame.with(rules ->
                rules.on(Event.Message.class, message -> message.player().give("coin", 1))));

        assertEquals(1, bo.player().count("coin"));
    }

    @Test
    void rulesCanTellARestoredZoneFromANewOne() {
        TestWorld world = SavedChestGame.start(folder, rules -> {
            rules.on(
                    Event.ZoneStarted.class,
                    started -> log.add(started.zone().map() + " " + started.isRestored() + " "
                            + started.zone().get(BANK)));
            rules.on(
                    Event.ZoneRestored.class,
                    restored -> log.add("with " + restored.zone().units().size()));
            rules.on(Event.UnitSpawned.class, spawned -> log.add("spawned"));
            rules.on(Event.AreaEntered.class, entered -> log.add("entered"));
        });
        world.zone("east").spawn("chest", new Point(5, 11));
        world.zone("east").set(BANK, 4);
        world.advance(Duration.ofSeconds(1));
        log.clear();

        world.restart();
        world.advance(Duration.ofSeconds(1));

        assertEquals(List.of("east true 4", "with 1", "west false 0"), log);
    }

    @Test
    void timersRunOnWhileTheServerIsDownAndFireOnceInOrder() {
        TestWorld world = SavedChestGame.start(folder, rules -> {
            rules.on(Event.Timer.class, timer -> log.add(timer.zone().map() + " " + timer.name()));
        });
        Unit chest = world.zone("east").spawn("chest", new Point(3, 3));
        chest.startTimer("second", Duration.ofMinutes(2));
        chest.startTimer("first", Duration.ofMinutes(1));
        chest.startTimer("third", Duration.ofMinutes(6));

        world.restartAfter(Duration.ofMinutes(5));
        world.advance(Duration.ofSeconds(59));
        assertEquals(List.of("east first", "east second"), log);
        world.advance(Duration.ofSeconds(2));

        assertEquals(List.of("east first", "east second", "east third"), log);
    }

    @Test
    void playerKeepsCooldownsTimersAndFreezingAcrossLoginsAndRestarts() {
        TestWorld world = SavedChestGame.start(folder, rules -> {
            rules.action("wish", wish -> {});
            rules.onTimer("jail", unit -> unit.setFrozen(false));
        });
        TestPlayer first = world.join("Ada");
        first.act("wish");
        first.player().setFrozen(true);
        first.player().startTimer("jail", Duration.ofMinutes(40));
        first.leave();

        world.restartAfter(Duration.ofMinutes(30));
        TestPlayer second = world.join("Ada");
        assertThrows(Refusal.class, () -> second.act("wish"));
        assertTrue(second.player().isFrozen());

        world.restartAfter(Duration.ofMinutes(30));
        TestPlayer third = world.join("Ada");
        third.act("wish");
        assertFalse(third.player().isFrozen());
    }

    @Test
    void messageReachesAnAbsentPlayerOnceAndOneForNobodyComesBack() {
        TestWorld world = SavedChestGame.start(folder, rules -> {
            rules.on(Event.Message.class, message -> message.player().give("coin", Integer.parseInt(message.text())));
            rules.on(
                    Event.MessageReturned.class,
                    back -> log.add(back.recipient() + " " + back.subject() + " " + back.text()));
        });
        world.join("Bo").leave();
        IntStream.range(0, 250).forEach(count -> world.zone("east").send("bo", "coins", "2"));
        world.zone("east").send("Nobody", "coins", "5");
        world.advance(Duration.ofMillis(40));
        assertEquals(List.of("Nobody coins 5"), log);

        world.restart();
        world.join("Bo").leave();

        assertEquals(500, world.join("Bo").player().count("coin"));
    }

    @Test
    void messageWhoseHandlerThrowsWaitsWithItsPlayerAndHoldsUpNoOther() {
        Game paying = rules ->
                rules.on(Event.Message.class, message -> message.player().give("coin", 1));
        TestWorld world = SavedChestGame.start(folder, rules -> {
            paying.define(rules);
            rules.on(Event.Message.class, message -> message.player().give(message.text(), 1));
        });
        TestPlayer bo = world.join("Bo");
        world.zone("east").send("Bo", "gift", "no_such_item");
        world.zone("east").send("Bo", "gift", "gem");

        assertThrows(AssertionError.class, () -> world.advance(Duration.ofSeconds(1)));
        assertEquals(Map.of("coin", 1, "gem", 1), bo.player().items());

        bo.leave();
        world.reload(SavedChestGame.with(paying));
        world.restart();
        assertEquals(Map.of("coin", 2, "gem", 1), world.join("Bo").player().items());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void changesFollowAPlayerWhoHasLeft(boolean loggedOut) {
        TestWorld world = SavedChestGame.start(folder, rules -> {});
        TestPlayer ada = world.join("Ada");
        Player stale = ada.player();
        stale.give("gem", 1);
        stale.moveTo("west");
        world.advance(Duration.ofSeconds(1));
        ada.player().add(BANK, 10);
        if (loggedOut) {
            ada.leave();
        }

        stale.give("coin", 3);
        stale.add(BANK, 5);
        stale.set(LABEL, "late");
        stale.setFrozen(true);
        stale.teleport(new Point(7, 20));
        stale.startTimer("tick", Duration.ofMinutes(1));
        stale.tell("Here you are.");
        assertFalse(stale.take("gem", 1));
        world.advance(Duration.ofSeconds(1));
        TestPlayer now = loggedOut ? world.join("Ada") : ada;

        world.advance(Duration.ofSeconds(1));
        Player player = now.player();
        assertEquals(List.of("east", new Point(7, 20)), List.of(player.zone().map(), player.position()));
        assertEquals(
                List.of(Map.of("coin", 3, "gem", 1), 15, "late", true, true, List.of("Here you are.")),
                List.of(
                        player.items(),
                        player.get(BANK),
                        player.get(LABEL),
                        player.isFrozen(),
                        player.hasTimer("tick"),
                        now.messages()));
    }

    @Test
    void slowWorkThatLeavingStartsEndsBeforeTheStop() {
        TestWorld world = SavedChestGame.start(
                folder,
                rules -> rules.on(
                        Event.PlayerLeft.class,
                        left -> left.zone()
                                .async(() -> 4, coins -> left.player().give("coin", coins))));
        world.join("Ada");

        world.restart();

        assertEquals(4, world.join("Ada").player().count("coin"));
    }
}
