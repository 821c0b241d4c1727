package dev.ninegrid.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/**
 * Takes the test kit through its features on the class path that a game's tests have, without the libraries that this
 * module's POM excludes. The behaviour itself is tested in {@code server-tests}, which has all libraries.
 */
class ReducedClassPathTest {
    private static final Path RELEASED = Path.of("../launcher/src/test/compatibility/0.2.0");
    private static final Path GAME = RELEASED.resolve("game");

    @Test
    void worldPlaysSavesAndSurvivesFaults() {
        TestWorld world = TestWorld.startIsolated(GAME, 1);
        world.join("李明").leave();
        TestPlayer ada = world.join("Ada");
        TestPlayer bo = world.join("Bo");
        world.party(ada, bo);
        ada.act("dig");
        ada.choose("keep");
        ada.walkTo(new Point(8, 8));
        ada.openTradeWith(bo);
        ada.offer("gem", 3);
        ada.confirmTrade();
        bo.confirmTrade();
        bo.dropLink();
        bo.reconnect();
        bo.logInAgain();
        world.reload();
        world.restart();
        world.advance(Duration.ofSeconds(3));
        world.crash();

        TestPlayer li = world.join("李明");
        world.advanceUntil(() -> li.player().count("gem") == 7);
        assertEquals(3, world.join("Bo").player().count("gem"));
    }

    @Test
    void recordingRunsAgain() throws IOException {
        URL jar = GAME.resolve("lib/rules.jar").toUri().toURL();
        try (var loader = new URLClassLoader(new URL[] {jar}, Game.class.getClassLoader())) {
            Game rules = ServiceLoader.load(Game.class, loader).findFirst().orElseThrow();
            TestReplay replay = TestReplay.start(GAME, RELEASED.resolve("zone.ngrec"), rules);

            replay.advanceTo(240);

            assertEquals(53, replay.player("Ada").count("gem"));
        }
    }
}
