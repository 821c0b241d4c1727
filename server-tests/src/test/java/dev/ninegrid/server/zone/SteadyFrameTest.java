package dev.ninegrid.server.zone;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.server.testing.TestMapFolder;
import dev.ninegrid.testkit.SilentPlayers;
import dev.ninegrid.testkit.TestWorld;
import dev.ninegrid.world.FrameRate;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SteadyFrameTest {
    private static final int FRAMES = 40;
    private static final int WALKERS = 100;

    @Test
    void playersWhoWalkOnAllocateNothing(@TempDir Path folder) throws IOException {
        long few = bytesForFrames(Files.createDirectory(folder.resolve("few")), 1);
        long many = bytesForFrames(Files.createDirectory(folder.resolve("many")), 1 + WALKERS);

        // The smallest object has 16 bytes.
        double each = (double) (many - few) / WALKERS / FRAMES;
        assertTrue(each < 4, each + " bytes for each player and frame");
    }

    private static long bytesForFrames(Path folder, int players) throws IOException {
        Path game = TestMapFolder.startingOn("a", folder).map("a").path();
        TestWorld world = TestWorld.start(game, rules -> rules.on(Event.AreaEntered.class, event -> {}));
        SilentPlayers.join(world, players);
        List<? extends Unit> walkers = world.zone("a").players();
        for (Unit walker : walkers) {
            walker.teleport(new Point(2, 2));
            walker.setSpeed(1);
            walker.walkTo(new Point(12, 7));
        }
        world.advance(FrameRate.PERIOD.multipliedBy(5));

        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        world.advance(FrameRate.PERIOD.multipliedBy(FRAMES));
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;

        assertEquals(players, walkers.size());
        assertTrue(walkers.stream()
                .allMatch(walker -> walker.isMoving() && walker.position().x() > 3));
        return bytes;
    }
}
