package dev.ninegrid.server.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Player;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.ClusterFixture;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.SmithGame;
import dev.ninegrid.server.testing.TwoMapGame;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DialogMigrationTest extends ClusterFixture {
    @Test
    void movedZoneKeepsTheOpenDialogAndTheRequiredOneBehindIt() {
        cluster.play(TwoMapGame.load(folder, cluster.game, new SmithGame()));
        ScenarioPlayer ada = ChatPlayer.guest(world, "Ada").player;
        Player player = cluster.zones().stream()
                .flatMap(zone -> zone.api().players().stream())
                .findAny()
                .orElseThrow();
        player.ask(Dialog.of("smith", "Name", "")
                .option("name", "Done")
                .textField("", 9)
                .required());
        SmithGame.meet(player);
        world.runFor(Duration.ofSeconds(1));
        DialogPrompt offer = ada.client.dialog().orElseThrow();
        SimulatedCluster.SimulatedNode host = cluster.hostOf(ada);

        host.drain();
        world.runFor(Duration.ofSeconds(2));

        assertNotEquals(host, cluster.hostOf(ada));
        assertEquals(1, ada.heard(ClientEvent.InteractionChanged.class).size());
        await(ada.client.choose(offer, "more"));
        await(ada.client.choose(ada.client.dialog().orElseThrow(), "take"));
        assertEquals(1, keysOf(ada));
        DialogPrompt name = ada.client.dialog().orElseThrow();
        assertTrue(name.isRequired());
        await(ada.client.choose(name, "name", "Ada"));
        assertTrue(noticesOf(ada).contains("name:Ada"));
        assertUndisturbed(ada);
    }
}
