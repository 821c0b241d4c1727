package dev.ninegrid.client.sync;

import static dev.ninegrid.server.testing.Scenario.at;
import static dev.ninegrid.server.testing.Scenario.wall;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

@Tag("slow")
class ReplicaPropertyTest {
    private static final int FRAMES = 500;

    /** {@link Scenario} compares every frame that a client plays with the server's view in that frame. */
    @Property(tries = 12, seed = "9", shrinking = ShrinkingMode.OFF)
    void everyReplicaEqualsTheServersViewInEveryFrame(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        var world = new Scenario(Scenario.square(9), 3, List.of(wall(-5, -1, -2, 1), wall(2, -6, 3, 5)));
        var everyone = new ArrayList<ScenarioPlayer>();
        var present = new ArrayList<ScenarioPlayer>();

        for (int frame = 0; frame < FRAMES; frame++) {
            if (present.size() < 10 || random.nextInt(25) == 0) {
                var player = world.beginJoining("P" + frame, at(random.nextDouble(-8, 8), 7));
                int jitterMs = 1 + random.nextInt(120);
                player.cable.delayNanos = () -> random.nextInt(jitterMs) * 1_000_000L;
                everyone.add(player);
                present.add(player);
            }
            if (random.nextInt(25) == 0) {
                present.remove(random.nextInt(present.size())).client.close();
            }
            for (ScenarioPlayer player : present) {
                if (random.nextInt(20) == 0) {
                    player.client.walkTo(anywhere(random));
                }
            }
            world.searchTime = Duration.ofMillis(random.nextInt(10) == 0 ? 60 : 0);
            world.runFor(FrameRate.PERIOD);
        }

        assertTrue(present.stream().allMatch(ScenarioPlayer::isConnected));
        assertEquals(
                0, everyone.stream().mapToLong(p -> p.client.stats().desyncs()).sum());
        assertTrue(everyone.stream().mapToLong(p -> p.client.stats().frames()).sum() > 5 * FRAMES);
        assertTrue(framesWhereViewerAndTargetBothCrossed(world) > 0, "The hard case never came up");
    }

    private static Position anywhere(SplittableRandom random) {
        return at(random.nextDouble(-10, 10), random.nextDouble(-10, 10));
    }

    private static int framesWhereViewerAndTargetBothCrossed(Scenario world) {
        int count = 0;
        for (long frame = 1; frame <= FRAMES; frame++) {
            Map<Integer, Unit> before =
                    world.unitsAt(frame - 1).stream().collect(Collectors.toMap(Unit::id, unit -> unit));
            List<Unit> crossed = world.unitsAt(frame).stream()
                    .filter(unit -> !before.getOrDefault(unit.id(), unit).cell().equals(unit.cell()))
                    .toList();
            boolean met = crossed.stream()
                    .anyMatch(viewer -> crossed.stream()
                            .anyMatch(target ->
                                    target.id() != viewer.id() && viewer.cell().sees(target.cell())));
            count += met ? 1 : 0;
        }
        return count;
    }
}
