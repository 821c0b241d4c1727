package dev.ninegrid.server.cluster;

import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CrowdMigrationTest extends ClusterFixture {
    @Test
    void packGoesOnFollowingInAMovedZone() {
        TwoMapGame.write(
                folder.resolve("game.json"), TwoMapGame.DATA.replace("\"speed\": 2", "\"speed\": 4, \"radius\": 0.4"));
        cluster.play(TwoMapGame.load(folder, cluster.game, rules));
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        for (int i = 0; i < 6; i++) {
            zoneOf(ada)
                    .spawn("rat", new Point(15, 25))
                    .follow(zoneOf(ada).players().get(0), 1.5);
        }
        world.runFor(Duration.ofSeconds(1));
        SimulatedCluster.SimulatedNode host = cluster.hostOf(ada);

        host.drain();
        world.runFor(Duration.ofSeconds(2));
        assertNotEquals(host, cluster.hostOf(ada));
        Unit target = zoneOf(ada).players().get(0);
        target.teleport(new Point(5, 30));
        world.runFor(Duration.ofSeconds(10));

        List<Unit> around = zoneOf(ada).near(target.position(), 1.5);
        assertTrue(around.size() > 6, around::toString);
    }

    private Zone zoneOf(ScenarioPlayer player) {
        return cluster.zones().stream()
                .filter(zone -> zone.id() == player.view().map().zone())
                .findAny()
                .orElseThrow()
                .api();
    }
}
