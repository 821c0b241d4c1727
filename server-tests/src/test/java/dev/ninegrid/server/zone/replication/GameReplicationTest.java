package dev.ninegrid.server.zone.replication;

import static dev.ninegrid.server.testing.Scenario.at;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.client.ChatLine;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What real clients get of a game. */
class GameReplicationTest {
    private static final Attribute<String> TITLE = Attribute.text("title", "").visibleToAll();
    private static final Attribute<String> DIARY = Attribute.text("diary", "").visibleToOwner();
    private static final Attribute<String> FATE = Attribute.text("fate", "SERVER default");

    @TempDir
    Path folder;

    private Scenario start(Game game) {
        return Scenario.playing(
                TwoMapGame.load(TwoMapGame.writeIn(folder), null, rules -> {
                    rules.declare(TITLE, DIARY, FATE);
                    game.define(rules);
                }),
                Scenario.newDatabase());
    }

    private static void await(Scenario world, CompletableFuture<?> request) {
        world.runUntil(request::isDone);
        request.join();
    }

    @ParameterizedTest
    @EnumSource
    void privateAttributesAreInNobodyElsesBytes(SyncMode mode) {
        TwoMapGame.write(
                TwoMapGame.writeIn(folder).resolve("game.json"),
                TwoMapGame.DATA.replace("\"speed\": 2", "\"attributes\": {\"fate\": \"SERVER kind\"}"));
        Game game = rules -> {
            rules.declare(TITLE, DIARY, FATE);
            rules.on(
                    Event.ZoneStarted.class,
                    started -> started.zone().spawn("rat", new Point(6, 6)).set(DIARY, "OWNER rat"));
            rules.on(
                    Event.Frame.class,
                    frame -> frame.zone().players().forEach(player -> {
                        String suffix = " " + player.name() + frame.zone().frame() / 10;
                        player.set(TITLE, "PUBLIC" + suffix);
                        player.set(DIARY, "OWNER" + suffix);
                        player.set(FATE, "SERVER" + suffix);
                    }));
        };
        LoadedGame loaded = TwoMapGame.load(folder, null, game);
        var world = Scenario.playing(loaded, Scenario.newDatabase());
        ScenarioPlayer ada = world.join("Ada", at(5, 5));
        ScenarioPlayer spy = world.beginJoining(
                "Spy",
                at(5, 5),
                ClientOptions.PLAIN.withSync(mode).withPredicting(true).withFramesByUdp(false));
        var bytes = new StringBuilder();
        spy.cable.onDown = sent -> bytes.append(new String(sent, ISO_8859_1));
        world.onDatagramSent =
                (sent, to) -> bytes.append(to.equals(spy.cable.udp.address) ? new String(sent, ISO_8859_1) : "");
        world.runUntil(() -> spy.client.view().isPresent());

        // Snapshots, changes, leaving and entering the view, a reload, and arriving on another map.
        world.walk(ada, at(5, 35));
        world.walk(ada, at(6, 5));
        world.components.play(TwoMapGame.load(folder, loaded, game));
        spy.client.walkTo(at(10, 5));
        world.runFor(Duration.ofSeconds(1));
        ada.client.walkTo(at(10, 5));
        world.runFor(Duration.ofSeconds(3));

        String heard = bytes.toString();
        assertEquals("west", spy.view().map().name());
        assertTrue(spy.view()
                .unit(ada.id())
                .orElseThrow()
                .attributes()
                .get("title")
                .toString()
                .startsWith("PUBLIC Ada"));
        assertTrue(heard.contains("PUBLIC Ada") && heard.contains("OWNER Spy"));
        for (String secret : List.of("OWNER Ada", "OWNER rat", "SERVER", "fate")) {
            assertFalse(heard.contains(secret), secret);
        }
    }

    @ParameterizedTest
    @EnumSource
    void effectsSpeechCardsAndItemsArriveOnceAndBeforeTheAnswer(SyncMode mode) {
        var world = start(rules -> rules.action("poke", action -> {
            Unit rat = action.player().zone().spawn("rat", new Point(6, 6));
            action.player().show("flash", "+1");
            action.player().say("Ha!");
            action.player().showCard("Loot", "Key\t1");
            action.player().give("key", 1);
            rat.set(TITLE, "King");
        }));
        ScenarioPlayer ada = world.join("Ada", at(5, 5), ClientOptions.PLAIN.withSync(mode));

        await(world, ada.client.act("poke"));

        assertEquals(Map.of("key", 1L), ada.view().items());
        assertTrue(ada.view().units().stream()
                .anyMatch(unit -> unit.kind().equals("rat") && unit.attributes().equals(Map.of("title", "King"))));
        world.runFor(Duration.ofSeconds(1));
        assertEquals(
                List.of("flash +1"),
                ada.heard(ClientEvent.Shown.class).stream()
                        .map(shown -> shown.effect() + " " + shown.text())
                        .toList());
        assertEquals(1, ada.heard(ClientEvent.Spoke.class).size());
        assertEquals(List.of(new ClientEvent.Card("Loot", "Key\t1")), ada.heard(ClientEvent.Card.class));
    }

    @Test
    void itemCanBeLinkedInChatOnlyOnceItIsOwned() {
        var world =
                start(rules -> rules.action("poke", action -> action.player().give("key", 1)));
        ChatPlayer ada = ChatPlayer.guest(world, "Ada");
        ada.isRefused("[item:old key]", "");

        await(world, ada.player.client.act("poke"));
        ada.type("[item:old key]");

        assertEquals(
                "Rusty.",
                assertInstanceOf(ChatLine.ItemLink.class, ada.lastLine().parts().get(0))
                        .description());
    }

    @Test
    void handlerThatThrowsInEveryFrameIsToldOnceAndTheWorldGoesOn() {
        var world = start(rules -> {
            rules.on(
                    Event.Frame.class,
                    frame -> frame.zone().players().stream()
                            .filter(Player::isMoving)
                            .forEach(player -> player.give("nothing", 1)));
            rules.on(
                    Event.Frame.class,
                    frame -> frame.zone()
                            .players()
                            .forEach(player ->
                                    player.set(DIARY, "at " + player.position().y())));
        });
        ScenarioPlayer ada = world.tryJoining(Login.owner("Ada", world.components.ownerKey), ClientOptions.PLAIN);

        world.walk(ada, at(5, 9));

        assertEquals("at 9.0", ada.view().ownAttributes().get("diary"));
        assertLinesMatch(
                List.of(
                        "The action 'bite' has no handler.*",
                        "The action 'poke' has no handler.*",
                        "Game 'game', map 'east': the handler of Frame from .* failed. .*'nothing' is not in \"items\".*"),
                ada.heard(ClientEvent.Notice.class).stream()
                        .map(ClientEvent.Notice::text)
                        .toList());
    }

    @Test
    void predictionAndReplicasAgreeWithTheServerWhateverTheRulesDoToUnits() {
        var world = start(rules -> rules.on(Event.Frame.class, frame -> {
            RandomGenerator random = frame.zone().random();
            var point = new Point(random.nextDouble(12, 40), random.nextDouble(12, 40));
            List<Unit> units = frame.zone().units();
            if (frame.zone().frame() > 500 || frame.zone().players().isEmpty()) {
                units.forEach(unit -> unit.setFrozen(false));
                return;
            }
            Unit unit = units.get(random.nextInt(units.size()));
            switch (random.nextInt(9)) {
                case 0 -> frame.zone().spawn("rat", point).walkTo(point.plus(3, 3));
                case 1 -> unit.teleport(point);
                case 2 -> unit.push(point, 2);
                case 3 -> unit.setFrozen(!unit.isFrozen());
                case 4 -> unit.setSpeed(random.nextDouble(1, 30));
                case 5 -> unit.set(TITLE, point.toString());
                case 6 -> unit.face(point);
                case 7 ->
                    frame.zone().near(point, 3).stream()
                            .filter(near -> !(near instanceof Player))
                            .forEach(Unit::remove);
                default -> unit.walkTo(point);
            }
        }));
        var random = new SplittableRandom(3);
        List<ScenarioPlayer> players = Stream.of(SyncMode.values())
                .map(mode -> world.join(
                        mode.name(),
                        at(5, 5),
                        ObstacleMap.FAR_AWAY.withSync(mode).withPredicting(true)))
                .toList();

        while (world.zone.frame() < 500) {
            players.forEach(player -> player.client.walkTo(at(random.nextDouble(12, 40), random.nextDouble(12, 40))));
            world.runFor(Duration.ofMillis(500));
        }
        world.runFor(Duration.ofSeconds(60));

        for (ScenarioPlayer player : players) {
            assertEquals(List.of(), player.heard(ClientEvent.Desynced.class));
            assertEquals(player.self().position(), player.drawn());
            assertEquals(
                    Optional.of(player.self().attributes().get("title")),
                    player.client
                            .game()
                            .attribute(
                                    player.view(),
                                    player.client.own().orElseThrow().unit(),
                                    "title"));
            world.assertMatchesServer(player.view());
        }
    }
}
