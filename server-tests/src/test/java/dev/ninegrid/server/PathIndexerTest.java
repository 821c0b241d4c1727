package dev.ninegrid.server;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.MapNavigation;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.pool.Job;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.world.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PathIndexerTest {
    private final List<Runnable> timers = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();
    private final PathIndexer indexer = new PathIndexer((delay, task) -> timers.add(task), jobs::add);
    private final Scenario world = Scenario.openField();
    private final ZoneMap map = pillars();
    private final MapNavigation navigation = map.navigation();
    private final NavMesh mesh = navigation.mesh(0);

    private ZoneMap pillars() {
        var walls = new ArrayList<Shape>();
        for (int x = 4; x < 60; x += 4) {
            for (int y = 4; y < 60; y += 4) {
                walls.add(Scenario.wall(x, y, x + 2, y + 2));
            }
        }
        return world.buildZoneMap(Scenario.square(64), 32, walls);
    }

    private void check() {
        List<Runnable> due = List.copyOf(timers);
        timers.clear();
        due.forEach(Runnable::run);
    }

    private void searchAcross(int times) {
        for (int search = 0; search < times; search++) {
            var unused = navigation.findPath(mesh, at(1, 1), at(62, 62));
        }
    }

    private int unindexedNodesAcross() {
        var finder = new PathFinder(mesh);
        var unused = finder.find(mesh, at(1, 1), at(62, 62));
        return finder.unindexedNodes();
    }

    @Test
    void frequentLongSearchesGetOneIndex() {
        indexer.index(GameVersion.of(map), Duration.ZERO);
        check();
        assertTrue(unindexedNodesAcross() > 0);

        searchAcross(500);
        check();

        assertEquals(1, jobs.size());
        assertEquals(List.of(), timers);
        jobs.get(0).run();
        assertEquals(0, unindexedNodesAcross());
    }

    @Test
    void shortSearchesAndRareLongOnesGetNone() {
        indexer.index(GameVersion.of(map), Duration.ZERO);

        for (int period = 0; period < 500; period++) {
            searchAcross(1);
            var unused = navigation.findPath(mesh, at(3, 5), at(7, 5));
            check();
        }

        assertEquals(List.of(), jobs);
        assertEquals(1, timers.size());
    }

    @Test
    void reloadKeepsOneCheckForAMapAndDropsThatOfAReplacedOne() {
        indexer.index(GameVersion.of(map), Duration.ZERO);
        indexer.index(GameVersion.of(map), Duration.ZERO);
        assertEquals(1, timers.size());

        indexer.index(GameVersion.of(pillars()), Duration.ZERO);
        check();

        assertEquals(1, timers.size());
    }
}
