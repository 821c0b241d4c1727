package dev.ninegrid.server;

import static dev.ninegrid.server.testing.Scenario.at;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.text.UserMessage;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real jars and files, swapped under real clients. */
@Tag("slow")
class GameReloadTest implements GameReloader.ReloadTarget {
    private static final String RULES = """
            import dev.ninegrid.api.*;
            import java.time.Duration;

            public class Mine implements Game {
                static final Attribute<Integer> POKES = Attribute.integer("pokes", 0).visibleToAll();
                static final Attribute<String> BUILD = Attribute.text("build", "").visibleToAll();

                public void define(Rules rules) {
                    rules.declare(POKES, BUILD);
                    rules.on(Event.ZoneStarted.class, started -> started.zone().spawn("rat", new Point(5, 20)).startTimer("stroll", Duration.ZERO));
                    rules.onTimer("stroll", rat -> {
                        rat.startTimer("stroll", Duration.ofMillis(300));
                        rat.zone().async(() -> "BUILD_NAME", name -> rat.set(BUILD, name));
                        rat.walkTo(new Point(rat.zone().random().nextDouble(9), 12));
                    });
                    rules.action("poke", action -> action.player().add(POKES, 1));
                    rules.action("bite", action -> {});
                }
            }""";

    private final List<String> told = new ArrayList<>();
    private GameReloader reloader;
    private Scenario world;
    private int builds;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws Exception {
        TwoMapGame.write(TwoMapGame.writeIn(folder).resolve("pom.xml"), "");
        build(compile(RULES), "Mine");
        reloader = new GameReloader(GameSource.folder(folder, null));
        world = Scenario.playing(reloader.game(), Scenario.newDatabase());
    }

    @Override
    public void play(LoadedGame game) {
        world.components.play(game);
    }

    @Override
    public void tellPlayers(UserMessage text) {
        told.add(text.english());
    }

    @Override
    public void tellDevelopers(UserMessage problem) {
        told.add(problem.english());
    }

    private byte[] compile(String source) throws IOException {
        Path file = folder.resolve("src/Mine.java");
        TwoMapGame.write(file, source);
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
                                file.toString()));
        return Files.readAllBytes(file.resolveSibling("Mine.class"));
    }

    private Path jar() {
        return folder.resolve("target/mine-1.0.jar");
    }

    private void build(byte[] rules, String named) throws IOException {
        Files.createDirectories(jar().getParent());
        try (var jar = new JarOutputStream(Files.newOutputStream(jar()))) {
            jar.putNextEntry(new JarEntry("Mine.class"));
            jar.write(rules);
            jar.putNextEntry(new JarEntry("META-INF/services/dev.ninegrid.api.Game"));
            jar.write(named.getBytes(UTF_8));
        }
        Files.setLastModifiedTime(jar(), FileTime.fromMillis(++builds * 10_000L));
    }

    private String news() {
        told.clear();
        for (int poll = 0; poll < 5; poll++) {
            reloader.poll(this);
        }
        world.runFor(Duration.ofMillis(400));
        return String.join("\n", told);
    }

    private static Object buildSeenBy(ScenarioPlayer player) {
        return player.view().units().stream()
                .filter(unit -> unit.kind().equals("rat"))
                .findFirst()
                .orElseThrow()
                .attributes()
                .get("build");
    }

    @Test
    void hundredReloadsUnderBotsLoseNoStateCauseNoDesyncAndLeakNoLoader() throws Exception {
        var random = new SplittableRandom(9);
        List<ScenarioPlayer> bots = IntStream.range(0, 6)
                .mapToObj(index -> world.join(
                        "Bot" + index,
                        at(5, 5),
                        ClientOptions.PLAIN
                                .withSync(index % 2 == 0 ? SyncMode.FRAMES : SyncMode.STATE)
                                .withPredicting(true)))
                .toList();
        bots.get(0).client.debug(true, false);
        world.runFor(Duration.ofSeconds(6));
        String compiled = new String(compile(RULES), ISO_8859_1);
        var loaders = new ArrayList<WeakReference<ClassLoader>>();

        for (int round = 0; round < 100; round++) {
            loaders.add(new WeakReference<>(reloader.game()
                    .gameVersion()
                    .rules()
                    .actions()
                    .get("poke")
                    .code()
                    .getClass()
                    .getClassLoader()));
            for (ScenarioPlayer bot : bots) {
                bot.client.walkTo(at(random.nextDouble(8), random.nextDouble(15)));
                var unused = bot.client.act("poke");
            }
            String name = "build %4d".formatted(round);
            build(compiled.replace("BUILD_NAME", name).getBytes(ISO_8859_1), "Mine");
            assertEquals("The game has been reloaded.", news());
            world.runUntil(() -> name.equals(buildSeenBy(bots.get(0))));
        }

        for (ScenarioPlayer bot : bots) {
            assertEquals(100, bot.self().attributes().get("pokes"));
            assertEquals(List.of(), bot.heard(ClientEvent.Desynced.class));
            assertTrue(bot.isConnected()
                    && bot.heard(ClientEvent.Reconnecting.class).isEmpty()
                    && bot.heard(ClientEvent.MapChanged.class).isEmpty());
        }
        for (int collection = 0;
                collection < 5 && loaders.stream().anyMatch(loader -> loader.get() != null);
                collection++) {
            System.gc();
        }
        assertEquals(0, loaders.stream().filter(loader -> loader.get() != null).count());
    }

    @Test
    void brokenSavesKeepTheOldGameAndSayWhy() throws Exception {
        ScenarioPlayer ada = world.join("Ada", at(5, 5));

        build(compile(RULES.replace("rules.action(\"bite\"", "rules.action(\"Bite!\"")), "Mine");
        assertKept("Mine.define failed", "'Bite!' cannot be a name", "Mine.java:");
        build(
                compile(RULES.replace(
                        "rules.declare(", "if (rules != null) throw new Error(\"todo\"); rules.declare(")),
                "Mine");
        assertKept("Error: todo");
        build(compile(RULES), "Missing");
        assertKept("Missing not found");
        Files.write(jar(), Arrays.copyOf(Files.readAllBytes(jar()), 900));
        assertKept("target/mine-1.0.jar is not a whole jar".replace('/', File.separatorChar));
        Files.delete(jar());
        TwoMapGame.write(folder.resolve("game.json"), TwoMapGame.DATA.replace("\"range\"", "\"rnage\""));
        assertKept("actions.bite.rnage", "range");

        CompletableFuture<Void> poke = ada.client.act("poke");
        world.runUntil(poke::isDone);
        assertEquals(1, ada.self().attributes().get("pokes"));
        TwoMapGame.write(folder.resolve("game.json"), TwoMapGame.DATA);
        assertEquals("The game has been reloaded.", news());
    }

    private void assertKept(String... parts) {
        String news = news();
        assertTrue(
                news.startsWith("The saved game did not load, so the old one stays.")
                        && Stream.of(parts).allMatch(news::contains)
                        && !news.contains(folder.toString()),
                news);
    }

    @Test
    void cleanBuildIsSilentUntilItsJarIsThere() throws Exception {
        Files.delete(jar());
        assertEquals("", news());
        Files.delete(folder.resolve("pom.xml"));
        TwoMapGame.write(folder.resolve("game.json"), TwoMapGame.DATA);
        assertEquals("", news());

        build(compile(RULES), "Mine");
        assertEquals("The game has been reloaded.", news());
    }

    @Test
    void changedDataReachesClientsAndANewMapOpens() {
        ScenarioPlayer ada = world.join("Ada", at(5, 5));

        TwoMapGame.write(
                folder.resolve("game.json"), TwoMapGame.DATA.replace("\"poke\": {}", "\"poke\": {}, \"prod\": {}"));
        assertTrue(news().contains("'prod' has no handler"));
        assertTrue(ada.client.game().actions().contains("prod"));
        TwoMapGame.write(folder.resolve("maps/east.tmx"), TwoMapGame.map("north"));
        assertTrue(news().contains("there is no maps/north.tmx"));
        TwoMapGame.write(folder.resolve("maps/North.TMX"), TwoMapGame.map("east"));
        news();
        ada.client.walkTo(at(10, 5));

        world.runUntil(() -> ada.view().map().name().equals("North"));
    }

    @Test
    void mapThatLeavesTheGameAndReturnsChangedReachesThoseWhoStayedOnIt() throws IOException {
        TwoMapGame.write(folder.resolve("game.json"), TwoMapGame.DATA.replace("\"west\"", "\"east\""));
        news();
        ScenarioPlayer ada = world.join("Ada", at(5, 5));
        ada.client.walkTo(at(10, 5));
        world.runUntil(() -> ada.view().map().name().equals("west"));

        Files.delete(folder.resolve("maps/west.tmx"));
        assertTrue(news().contains("there is no maps/west.tmx"));
        TwoMapGame.write(folder.resolve("maps/west.tmx"), TwoMapGame.map("east").replace("width='40'", "width='60'"));
        news();

        assertEquals(60_000, ada.view().map().bounds().maxX());
    }
}
