package dev.ninegrid.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.game.MapNavigation;
import dev.ninegrid.server.pool.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrecheckedGameTest {
    private static final int OGRE_RADIUS = 1_500;

    @TempDir
    Path folder;

    private GameSource source;

    @BeforeEach
    void writeGame() throws IOException {
        Files.writeString(folder.resolve("game.json"), "{\"id\": \"ogres\", \"units\": {\"ogre\": {\"radius\": 1.5}}}");
        Files.writeString(
                Files.createDirectory(folder.resolve("maps")).resolve("field.tmx"),
                "<map orientation='orthogonal' width='10' height='10' tilewidth='16' tileheight='16'/>");
        source = GameSource.folder(folder, null);
    }

    private static MapNavigation navigationOf(LoadedGame game) {
        return game.gameVersion().map("field").orElseThrow().navigation();
    }

    @Test
    void isTheSameGameAsAFullyCheckedOne() throws GameException {
        LoadedGame checked = source.load(null, file -> {});
        LoadedGame prechecked = source.prechecked().load(null, file -> {});

        assertTrue(navigationOf(checked).isBaked(OGRE_RADIUS));
        assertFalse(navigationOf(prechecked).isBaked(OGRE_RADIUS));
        assertEquals(checked.published(), prechecked.published());
        assertEquals(
                checked.gameVersion().fingerprint(), prechecked.gameVersion().fingerprint());
        assertEquals(OGRE_RADIUS, navigationOf(prechecked).mesh(OGRE_RADIUS).radius());
    }

    @Test
    void reloadBakesEveryRadius() throws GameException {
        LoadedGame first = source.prechecked().load(null, file -> {});

        assertTrue(navigationOf(source.prechecked().load(first, file -> {})).isBaked(OGRE_RADIUS));
    }

    @Test
    void indexerBakesTheMissingMeshesOnItsWorker() throws GameException {
        LoadedGame game = source.prechecked().load(null, file -> {});
        var timers = new ArrayList<Runnable>();
        var jobs = new ArrayList<Job>();

        new PathIndexer((delay, task) -> timers.add(task), jobs::add).index(game.gameVersion(), Duration.ZERO);
        List.copyOf(timers).forEach(Runnable::run);
        assertFalse(navigationOf(game).isBaked(OGRE_RADIUS));

        jobs.forEach(Job::run);
        assertTrue(navigationOf(game).isBaked(OGRE_RADIUS));
    }
}
