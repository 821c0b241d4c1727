package dev.ninegrid.server.gate;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OverloadTest {
    private final Scenario world = new Scenario(Scenario.square(2_000), 32, List.of());

    @Test
    void lateServerSharesWritesRefusesNewcomersAndRecovers() {
        ScenarioPlayer ada = world.join("Ada", at(1, 1));
        for (int index = 0; index < 250; index++) {
            world.beginJoining(
                    Login.guest("Bot " + index),
                    at(100 * (1 + index % 16), 100 * (1 + index / 16)),
                    ClientOptions.PLAIN.withChat(false));
        }
        world.runUntil(() -> world.gate.population() == 251);
        assertEquals(0, world.gate.heldFrames());

        while (world.gate.loadLevel() < 4) {
            stallGate();
        }
        assertTrue(world.gate.pacesLogins());
        world.join("During the warm-up", at(3, 3));

        while (!world.gate.isFull() || world.gate.loadLevel() < 4) {
            stallGate();
        }
        long heldBefore = world.gate.heldFrames();
        long sentBefore = world.gate.loads().get(0).frames();
        world.runFor(Duration.ofMillis(320));
        double held = world.gate.heldFrames() - heldBefore;
        assertEquals(0.75, held / (world.gate.loads().get(0).frames() - sentBefore), 0.02, "four frames in a datagram");
        ScenarioPlayer refused = world.tryJoining(Login.guest("Late"), ClientOptions.PLAIN);
        assertTrue(refused.heard(ClientEvent.Closed.class).get(0).reason().startsWith("The server is full"));
        ScenarioPlayer unregistered = world.tryJoining(Login.newAccount("Late", "long enough"), ClientOptions.PLAIN);
        assertTrue(unregistered.heard(ClientEvent.Closed.class).get(0).reason().contains("no account was made"));
        assertTrue(world.gate.lateSends() > 0);
        world.walk(ada, at(5, 1));
        assertTrue(world.gate.heldFrames() > 0);

        long lastFrame = world.zone.frame() + 1_000;
        while (world.gate.loadLevel() > 1 && world.zone.frame() < lastFrame) {
            world.runFor(Duration.ofSeconds(1));
        }

        world.join("Later", at(2, 2));
        assertEquals(253, world.gate.population());
        assertEquals(0, ada.client.stats().desyncs());
    }

    private void stallGate() {
        world.gateIsBusy = true;
        world.runFor(Duration.ofMillis(300));
        world.gateIsBusy = false;
        world.runFor(Duration.ofMillis(20));
    }
}
