package dev.ninegrid.diagnostics;

import static dev.ninegrid.server.testing.DebuggingPlayer.assertSays;
import static dev.ninegrid.server.testing.Scenario.at;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.journal.Recording;
import dev.ninegrid.journal.RecordingException;
import dev.ninegrid.server.testing.DebuggingPlayer;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestWorld;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingExportTest {
    private static final Attribute<Integer> MANA = Attribute.integer("mana", 0).visibleToOwner();
    private static final Attribute<Integer> FUR = Attribute.integer("fur", 0).visibleToAll();

    @TempDir
    Path folder;

    private Scenario world;
    private DebuggingPlayer ada;

    /** A poke moves its player, and a bite draws them to the rat. */
    private static Game game(int hop) {
        return rules -> {
            rules.declare(MANA, FUR);
            rules.command("vault", "Moves you by what you have.", (player, unused) -> {
                int rats = player.zone().near(player.position(), 6).stream()
                        .mapToInt(unit -> unit.get(FUR))
                        .sum();
                player.teleport(new Point(20 + player.count("key") + rats, 20 + player.get(MANA)));
            });
            rules.on(Event.ZoneStarted.class, started -> started.zone().spawn("rat", new Point(14, 24)));
            rules.action(
                    "poke",
                    poke -> poke.player()
                            .teleport(new Point(
                                    poke.player().position().x() + hop,
                                    poke.player().position().y())));
            rules.action("bite", bite -> bite.player().teleport(bite.target().position()));
            rules.command(
                    "south",
                    "Moves you.",
                    (player, tiles) -> player.teleport(
                            new Point(player.position().x(), player.position().y() + Integer.parseInt(tiles))));
        };
    }

    @BeforeEach
    void record() {
        world = Scenario.playing(TwoMapGame.load(TwoMapGame.writeIn(folder), null, game(2)), Scenario.newDatabase());
        ada = DebuggingPlayer.owning(world, at(5, 5), ObstacleMap.FAR_AWAY.withPredicting(true));
        ada.debugger.traceClicks(true);
        ada.await(ada.debugger.record(folder.resolve("play.ngrec")));
        world.runFor(ofSeconds(1));
    }

    private Recording finish() throws RecordingException {
        world.runFor(ofSeconds(1));
        ada.await(ada.debugger.stopRecording());
        return Recording.open(folder.resolve("play.ngrec"));
    }

    /** Compiles and runs it, with these rules in place of a project's. */
    private String runExported(RecordingRange range, Game rules) throws Throwable {
        Path file = folder.resolve("RecordedTest.java");
        range.exportTest(file);
        String source = Files.readString(file);
        Files.writeString(
                file,
                // A command's text is not recorded, so the test's reader fills it in.
                source.replace("command(\"south\", \"\"", "command(\"south\", \"3\"")
                        .replace("TestWorld.start(Path.of(\".\"))", "given")
                        .replace("class RecordedTest {", "public class RecordedTest { public TestWorld given;")
                        .replace("void frames", "public void frames"));
        assertEquals(
                0,
                ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-encoding",
                                "UTF-8",
                                "-cp",
                                System.getProperty("java.class.path"),
                                file.toString()),
                source);
        try (var loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Class<?> type = loader.loadClass("RecordedTest");
            Object test = type.getConstructor().newInstance();
            type.getField("given").set(test, TestWorld.start(folder, rules));
            type.getDeclaredMethods()[0].invoke(test);
        } catch (InvocationTargetException failed) {
            throw failed.getCause();
        }
        return source;
    }

    @Test
    void hitThatCountedByRewindIsNotRefusedInTheExportedTest() throws Throwable {
        var rat = world.zone.api().spawn("rat", new Point(5, 6));
        rat.setSpeed(5);
        rat.walkTo(new Point(5, 30));
        world.runUntil(() -> rat.position().y() > 8.1);
        ada.await(ada.player.client.act("bite", rat.id()));
        ada.teleport(ada.player, at(5, 5));

        assertSays(runExported(RecordingRange.allOf(finish()), game(2)), ".act(\"bite\", rat");
    }

    @Test
    void exportedTestDoesWhatThePlayerDidAndFailsWhenTheRulesChange() throws Throwable {
        GameClient client = ada.player.client;
        world.walk(ada.player, at(5, 12));
        client.run(true);
        client.steer(0);
        world.runFor(ofMillis(900));
        client.stop();
        world.runFor(ofSeconds(1));
        ada.teleport(ada.player, at(13, 23));
        ada.await(client.act(
                "bite",
                ada.player.view().units().stream()
                        .filter(unit -> !unit.isPlayer())
                        .findAny()
                        .orElseThrow()
                        .id()));
        ada.await(client.command("south", "3"));
        client.walkTo(at(30, 30));
        world.runFor(ofSeconds(1));
        client.stop();
        world.runFor(ofSeconds(1));
        ada.await(client.act("poke"));
        RecordingRange all = RecordingRange.allOf(finish());

        String source = runExported(all, game(2));

        assertSays(
                source,
                ".click(new Point(5.0, 12.0))",
                ".steer(0)",
                ".teleport(new Point(13.0, 23.0))",
                ".act(\"bite\", rat",
                ".command(\"south\", \"\"");
        assertThrows(AssertionError.class, () -> runExported(all, game(3)));
    }

    @Test
    void testOfAViewStartsWithTheItemsAttributesAndUnitsThatItShowed() throws Throwable {
        var player = world.zone.api().players().get(0);
        player.give("key", 2);
        player.set(MANA, 4);
        world.zone.api().spawn("rat", new Point(6, 7)).set(FUR, 3);
        world.runFor(ofSeconds(3));
        ada.await(ada.player.client.command("vault", ""));
        Recording recording = finish();

        String source =
                runExported(new RecordingRange(recording, recording.start() + 3_000_000, recording.end()), game(2));

        assertSays(source, "distanceTo(new Point(25.0, 24.0))");
    }

    @Test
    void stretchMayBeginAndEndInMidWalk() throws Throwable {
        ada.player.client.walkTo(at(5, 38));
        world.runFor(ofSeconds(6));
        Recording recording = finish();

        String source = runExported(
                new RecordingRange(recording, recording.start() + 3_000_000, recording.start() + 5_000_000), game(2));

        assertSays(source, "Duration.ofMillis(");
        assertFalse(source.contains("new Point(5.0, 5.0)"), source);
    }

    @Test
    void traceHasEachClicksStagesEndToEndAndNoSpansThatCross() throws IOException {
        world.walk(ada.player, at(5, 8));
        ada.player.client.walkTo(at(5, 12));
        world.runFor(ofMillis(80));
        world.walk(ada.player, at(8, 12));
        Path file = folder.resolve("trace.json");

        RecordingRange.allOf(finish()).exportTrace(file);

        List<JsonObject> spans =
                JsonParser.parseString(Files.readString(file))
                        .getAsJsonObject()
                        .getAsJsonArray("traceEvents")
                        .asList()
                        .stream()
                        .map(JsonElement::getAsJsonObject)
                        .filter(event -> event.get("ph").getAsString().equals("X"))
                        .toList();
        List<JsonObject> clicks = spans.stream()
                .filter(span -> span.get("name").getAsString().equals("Click"))
                .toList();
        assertEquals(3, clicks.size());
        assertEquals(
                ClickLatency.ofLast(ada.journal()).total(),
                clicks.get(2).get("dur").getAsLong());
        for (JsonObject click : clicks) {
            long start = click.get("ts").getAsLong();
            long length = click.get("dur").getAsLong();
            assertEquals(
                    2 * length,
                    spans.stream()
                            .filter(span -> span.get("tid").equals(click.get("tid"))
                                    && span.get("ts").getAsLong() >= start
                                    && span.get("ts").getAsLong() < start + length)
                            .mapToLong(span -> span.get("dur").getAsLong())
                            .sum());
        }
    }

    @Test
    void exportNeverOverwritesARecording() throws IOException {
        Recording recording = finish();

        assertSays(
                assertThrows(
                                IOException.class,
                                () -> RecordingRange.allOf(recording).exportTrace(recording.file()))
                        .getMessage(),
                "would overwrite");
    }
}
