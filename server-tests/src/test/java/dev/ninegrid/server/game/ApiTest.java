package dev.ninegrid.server.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rank;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** What the API promises, seen through the test kit. */
class ApiTest {
    private static final Attribute<Integer> GOLD = Attribute.integer("gold", 5).saved();
    private static final Attribute<String> MOOD = Attribute.text("mood", "calm");

    private final List<String> log = new ArrayList<>();

    @TempDir
    Path folder;

    private TestWorld start(Game game) {
        return TestWorld.start(TwoMapGame.writeIn(folder), rules -> rules.declare(GOLD, MOOD), game);
    }

    @Test
    void eventsComeInTheOrderOfWhatHappened() {
        TestWorld world = start(rules -> rules.on(Event.class, event -> {
            if (!(event instanceof Event.Frame) && event.zone().map().equals("east")) {
                log.add(event.getClass().getSimpleName()
                        + (event instanceof Event.AreaEntered entered
                                ? " " + entered.area().id() + " "
                                        + entered.area().name() + " "
                                        + entered.area().property("fish_count").orElseThrow()
                                : ""));
            }
        }));
        TestPlayer ada = world.join("Ada");
        Unit rat = world.zone("east").spawn("rat", new Point(5, 14));
        rat.walkTo(new Point(5, 11));
        world.advanceUntil(() -> !rat.isMoving());
        rat.startTimer("nap", Duration.ofSeconds(1));
        world.advance(Duration.ofSeconds(1));
        rat.remove();
        world.advance(Duration.ofSeconds(1));
        ada.leave();

        assertEquals(
                List.of(
                        "ZoneStarted",
                        "PlayerJoined",
                        "UnitSpawned",
                        "AreaEntered 17 deep 3",
                        "UnitArrived",
                        "Timer",
                        "AreaLeft",
                        "UnitRemoved",
                        "PlayerLeft"),
                log);
    }

    @Test
    void unitsWalkRoundWallsAndPushesAndTeleportsEndOnOpenGround() {
        TestWorld world = start(rules -> {});
        Unit rat = world.zone("east").spawn("rat", new Point(18, 2));

        rat.push(new Point(17, 2), 10);
        world.advance(Duration.ofSeconds(2));
        assertEquals(19.7, rat.position().x(), 0.01);
        rat.walkTo(new Point(23, 2));
        world.advanceUntil(() -> rat.position().y() > 10);
        world.advanceUntil(() -> !rat.isMoving());
        assertEquals(new Point(23, 2), rat.position());
        rat.teleport(new Point(20.8, 5));
        assertEquals(21.3, rat.position().x(), 0.01);
    }

    @Test
    void teleportIntoAWallDoesNotLandInTheSealedRoomBehindIt() throws IOException {
        Files.writeString(TwoMapGame.writeIn(folder).resolve("maps/east.tmx"), """
                <map orientation="orthogonal" width="30" height="10" tilewidth="10" tileheight="10">
                  <objectgroup name="Collision"><object x="200" y="0" width="10" height="100"/></objectgroup>
                </map>
                """);
        Zone zone = TestWorld.start(folder, rules -> rules.declare(GOLD, MOOD)).zone("east");
        Unit rat = zone.spawn("rat", new Point(20.9, 5));
        assertEquals(19.7, rat.position().x(), 0.01);

        rat.teleport(new Point(20.9, 2));
        assertEquals(19.7, rat.position().x(), 0.01);
        rat.teleport(new Point(25, 2));
        rat.teleport(new Point(20.1, 2));
        assertEquals(21.3, rat.position().x(), 0.01);
    }

    @Test
    void frozenPlayerMovesNeitherByClickNorByPush() {
        TestWorld world = start(rules -> {});
        TestPlayer ada = world.join("Ada");

        ada.player().setFrozen(true);
        ada.player().push(new Point(4, 5), 2);
        ada.walkTo(new Point(5, 8));
        world.advance(Duration.ofSeconds(1));
        assertEquals(new Point(5, 5), ada.player().position());

        ada.player().setFrozen(false);
        ada.walkTo(new Point(5, 8));
        assertEquals(new Point(5, 8), ada.player().position());
    }

    @Test
    void nearGivesWhatASearchOfAllWouldGive() {
        Zone zone = start(rules -> {}).zone("east");
        var random = new SplittableRandom(7);
        for (int count = 0; count < 300; count++) {
            zone.spawn("rat", new Point(random.nextDouble(40), random.nextDouble(40)));
        }
        for (int count = 0; count < 200; count++) {
            var point = new Point(random.nextDouble(-5, 45), random.nextDouble(-5, 45));
            double reach = random.nextDouble(count % 10 == 0 ? 1e7 : 9);
            assertEquals(
                    zone.units().stream()
                            .filter(unit -> unit.position().distanceTo(point) <= reach)
                            .sorted(Comparator.comparingDouble(
                                    unit -> unit.position().distanceTo(point)))
                            .toList(),
                    zone.near(point, reach));
        }
    }

    @Test
    void attributesItemsAndTimersGoThroughAPortalAndOnlyWhatIsSavedOutlastsALogout() {
        TestWorld world =
                start(rules -> rules.onTimer("ring", unit -> log.add(unit.zone().map())));
        TestPlayer ada = world.join("Ada");
        ada.player().add(GOLD, 2);
        ada.player().set(MOOD, "cross");
        ada.player().give("key", 3);
        ada.player().startTimer("ring", Duration.ofSeconds(5));

        ada.walkTo(new Point(10, 5));
        world.advance(Duration.ofSeconds(9));
        assertEquals(List.of("west"), log);
        assertEquals("cross", ada.player().get(MOOD));
        ada.leave();

        Player back = world.join("Ada").player();
        assertEquals(
                List.of("west", 7, "calm", 3),
                List.of(back.zone().map(), back.get(GOLD), back.get(MOOD), back.count("key")));
    }

    @Test
    void actionIsCheckedBeforeItsHandlerAndARefusalStartsNoCooldown() {
        TestWorld world = start(rules -> rules.action("bite", action -> {
            if (action.target().name().equals("Tough")) {
                throw new Refusal("Too tough.");
            }
            action.target().show("flash");
        }));
        TestPlayer ada = world.join("Ada");
        Zone zone = world.zone("east");
        Unit near = zone.spawn("rat", new Point(6, 5));

        assertRefused("too far", () -> ada.act("bite", zone.spawn("rat", new Point(5, 9))));
        assertRefused("needs a target: rat", () -> ada.act("bite", ada.player()));
        assertRefused("no action 'fly'", () -> ada.act("fly"));
        assertRefused("Too tough.", () -> ada.act("bite", zone.spawn("rat", new Point(5, 6), "Tough")));
        ada.act("bite", near);
        assertRefused("not ready", () -> ada.act("bite", near));
        world.advance(Duration.ofSeconds(1));
        ada.act("bite", near);

        assertEquals(List.of("flash", "flash"), ada.effects());
    }

    private static void assertRefused(String reason, Executable request) {
        String given = assertThrows(Refusal.class, request).getMessage();
        assertTrue(given.contains(reason), given);
    }

    @Test
    void rankingHasThoseWhoAreOnAndThoseWhoAreSaved() {
        TestWorld world = start(rules -> rules.command(
                "top",
                "",
                (player, typed) ->
                        player.zone().ranking(GOLD, Integer.parseInt(typed), ranks -> player.tell(ranks.toString()))));
        TestPlayer bo = world.join("Bo");
        bo.player().set(GOLD, 9);
        bo.leave();
        world.join("Cy").player().set(GOLD, 1);
        TestPlayer ada = world.join("Ada");
        ada.player().set(GOLD, 8);

        ada.command("top", "2");

        assertEquals(List.of(List.of(new Rank("Bo", 9), new Rank("Ada", 8)).toString()), ada.messages());
    }

    @Test
    void randomNumbersAreTheSameOnEachRun() {
        assertEquals(
                start(rules -> {}).zone("east").random().nextLong(),
                start(rules -> {}).zone("east").random().nextLong());
    }

    @Test
    void handlerThatThrowsFailsTheTestAndIsNamed() {
        TestWorld world = start(rules -> rules.onTimer("nap", unit -> unit.get(Attribute.flag("unknown"))));
        world.zone("east").spawn("rat", new Point(3, 3)).startTimer("nap", Duration.ZERO);

        AssertionError failure = assertThrows(AssertionError.class, () -> world.advance(Duration.ofSeconds(1)));

        assertLinesMatch(
                List.of(
                        "Game 'game', map 'east': the handler of the timer 'nap' from ApiTest.java:\\d+, on unit 1 \\(rat\\), failed."),
                List.of(failure.getMessage()));
        assertTrue(failure.getCause().getMessage().contains("rules.declare"));
    }

    @Test
    void zoneRefusesAnotherThread() {
        Zone zone = start(rules -> {}).zone("east");

        Throwable refusal = assertThrows(
                        CompletionException.class,
                        CompletableFuture.runAsync(zone::units, task -> new Thread(task).start())::join)
                .getCause();

        assertTrue(refusal.getMessage().contains("zone.async"));
    }

    @Test
    void noGameCanTakeAStockCommand() {
        for (String command : Protocol.STOCK_COMMANDS) {
            assertThrows(
                    IllegalArgumentException.class,
                    () -> start(rules -> rules.command(command, "", (player, typed) -> {})),
                    command);
        }
    }

    @Test
    void gameCanTakeEveryOtherBuiltInCommand() {
        List<String> later = TypedLine.COMMANDS.stream()
                .map(command -> command.substring(1))
                .filter(name -> !Protocol.STOCK_COMMANDS.contains(name))
                .toList();
        TestPlayer ada = start(
                        rules -> later.forEach(name -> rules.command(name, "", (player, typed) -> player.tell(name))))
                .join("Ada");

        later.forEach(name -> ada.command(name, ""));

        assertTrue(later.containsAll(List.of("choose", "trade")));
        assertEquals(later, ada.messages());
    }

    @Test
    void noSpeedCarriesAPlayerOverAPortal() {
        for (double start = 5; start < 6.2; start += 0.1) {
            TestPlayer ada = start(rules -> {}).join("Ada");
            ada.player().setSpeed(30);
            ada.player().teleport(new Point(start, 5));

            ada.walkTo(new Point(18, 5));

            assertEquals("west", ada.player().zone().map());
        }
    }

    @Test
    void playerIsReachedOnAnotherMapAndStateOutlastsAReload() {
        TestWorld world = start(rules -> rules.on(Event.Message.class, message -> {
            assertEquals("gift", message.subject());
            message.player().add(GOLD, Integer.parseInt(message.text()));
        }));
        TestPlayer ada = world.join("Ada");
        ada.walkTo(new Point(10, 5));

        world.zone("east").send("ADA", "gift", "1");
        world.advance(Duration.ofSeconds(1));
        world.reload(rules -> {
            rules.declare(GOLD);
            rules.on(Event.Reloaded.class, event -> event.zone().players().forEach(player -> player.add(GOLD, 10)));
        });

        assertEquals(16, ada.player().get(GOLD));
    }
}
