package dev.ninegrid.server.cluster;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ObstacleMigrationTest extends ClusterFixture {
    @Test
    void movedZoneKeepsItsObstaclesAndTheGoalsBehindThem() {
        TwoMapGame.write(
                folder.resolve("game.json"),
                TwoMapGame.DATA.replace("\"rat\": {", "\"fence\": {\"blocks\": [64, 1]}, \"rat\": {"));
        cluster.play(TwoMapGame.load(folder, cluster.game, rules));
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        int fence = zoneOf(ada).spawn("fence", new Point(20, 35)).id();
        ada.client.walkTo(at(5, 38));
        world.runFor(Duration.ofSeconds(1));
        SimulatedCluster.SimulatedNode host = cluster.hostOf(ada);

        host.drain();
        world.runFor(Duration.ofSeconds(2));

        assertNotEquals(host, cluster.hostOf(ada));
        assertFalse(zoneOf(ada).isOpen(new Point(5, 35)));
        zoneOf(ada).unit(fence).orElseThrow().remove();
        world.runFor(Duration.ofSeconds(5));
        assertEquals(at(5, 38), ada.self().position());
        assertUndisturbed(ada);
    }

    private Zone zoneOf(ScenarioPlayer player) {
        return cluster.zones().stream()
                .filter(zone -> zone.id() == player.view().map().zone())
                .findAny()
                .orElseThrow()
                .api();
    }
}
