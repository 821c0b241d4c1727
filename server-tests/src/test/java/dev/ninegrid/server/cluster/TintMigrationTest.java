package dev.ninegrid.server.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.world.TintFade;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TintMigrationTest extends ClusterFixture {
    @Test
    void fadeContinuesOnAnotherNode() {
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        cluster.zones().forEach(zone -> zone.api().setTint("#203040", Duration.ofMinutes(1)));
        world.runFor(Duration.ofSeconds(1));
        TintFade before = ada.view().tint();
        SimulatedCluster.SimulatedNode host = cluster.hostOf(ada);

        host.drain();
        world.runFor(Duration.ofSeconds(2));

        assertNotEquals(host, cluster.hostOf(ada));
        assertEquals(0x203040, before.to());
        assertEquals(before, ada.view().tint());
    }
}
