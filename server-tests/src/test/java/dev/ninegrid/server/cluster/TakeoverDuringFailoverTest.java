package dev.ninegrid.server.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.ScenarioPlayer;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class TakeoverDuringFailoverTest extends ClusterFixture {
    @Test
    void secondLoginAtTheSameGateGetsTheUnitFromTheNextCoordinator() {
        ScenarioPlayer first = ChatPlayer.account(world, "Ada").player;
        ScenarioPlayer atOtherGate = world.tryJoining(Login.guest("Bo"), PATIENT);
        cluster.gateOf(atOtherGate).drain();
        world.runFor(Duration.ofSeconds(3));

        coordinator.kill();
        ScenarioPlayer second = world.tryJoining(Login.accountOrNew("Ada", ChatPlayer.PASSWORD), PATIENT);

        assertEquals(cluster.gateOf(first), cluster.gateOf(second));
        assertEquals(Trouble.TAKEN_OVER, first.awaitEnd().trouble());
        assertEquals(first.id(), second.id());
        assertEquals(1, Collections.frequency(rules.log, "joined Ada"));
        assertEquals(2, cluster.gateOf(second).server.gate.population());
    }

    @Test
    void olderLoginAtTheSameGateCannotWinBackTheUnitWhenTheCoordinatorDiesDuringTheTakeover() {
        ScenarioPlayer first = ChatPlayer.account(world, "Ada").player;
        ScenarioPlayer atOtherGate = world.tryJoining(Login.guest("Bo"), PATIENT);
        cluster.gateOf(atOtherGate).drain();
        world.runFor(Duration.ofSeconds(3));

        // The coordinator's join reaches the zone, but its release of the older connection does not reach the gate.
        cluster.losesNote = note -> note.getToGate().hasRelease();
        ScenarioPlayer second = world.tryJoining(Login.accountOrNew("Ada", ChatPlayer.PASSWORD), PATIENT);
        coordinator.kill();
        cluster.losesNote = note -> false;
        world.runFor(Duration.ofSeconds(5));

        assertUndisturbed(second);
        assertEquals(Trouble.TAKEN_OVER, first.awaitEnd().trouble());
        assertEquals(first.id(), second.id());
        assertEquals(1, Collections.frequency(rules.log, "joined Ada"));
        assertEquals(2, cluster.gateOf(second).server.gate.population());
    }
}
