package dev.ninegrid.server.gate;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.server.net.DatagramSender;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.FrameRate;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class FanOutAllocationTest {
    private static final int PLAYERS = 96;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Scenario world = new Scenario(Scenario.square(500), 32, List.of());
    private final List<ScenarioPlayer> players = new ArrayList<>();
    private long bytesOfFakeNetwork;
    private int datagrams;

    @Test
    void gateAllocatesNothingForEachPlayer() {
        for (int index = 0; index < PLAYERS; index++) {
            // Two players share each cell, and see some of the others.
            players.add(world.beginJoining(
                    "Bot " + index, at(4 + 32 * (index % 6), 4 + 32 * (index / 12)), ClientOptions.PLAIN));
        }
        world.runFor(Duration.ofSeconds(6));
        players.forEach(player -> player.client.walkTo(at(
                player.self().position().x() / 1_000.0 + 24,
                player.self().position().y() / 1_000.0 + 24)));
        world.runFor(Duration.ofSeconds(1));
        DatagramSender network = world.network;
        world.network = (datagram, length, to) -> {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            network.send(datagram, length, to);
            bytesOfFakeNetwork += THREADS.getCurrentThreadAllocatedBytes() - before;
            datagrams++;
        };

        long[] bytes = new long[FrameRate.PER_SECOND];
        Arrays.setAll(bytes, frame -> bytesToSendNextFrame());

        Arrays.sort(bytes);
        long median = bytes[bytes.length / 2];
        // The smallest object has 16 bytes, so even one for each cell would show.
        assertTrue(median < 8 * PLAYERS, "Bytes allocated in each frame: " + Arrays.toString(bytes));
        assertTrue(players.stream().allMatch(player -> player.self().isMoving()));
    }

    @Test
    void playerWhoAwaitsAnAnswerIsServedFirst() {
        for (String name : List.of("Ada", "Bo", "Cy")) {
            players.add(world.join(name, at(1, 1)));
        }
        world.runFor(Duration.ofSeconds(6));
        ScenarioPlayer last = players.get(2);
        var firstServed = new ArrayList<Integer>();

        last.client.walkTo(at(5, 5));
        for (int frame = 0; frame < 5; frame++) {
            var ports = new ArrayList<Integer>();
            awaitBatch();
            world.onDatagramSent = (datagram, to) -> ports.add(to.getPort());
            world.runGates();
            assertEquals(3, ports.stream().distinct().count());
            firstServed.add(ports.get(0));
        }

        assertEquals(
                1,
                firstServed.stream()
                        .filter(port -> port == last.cable.udp.address.getPort())
                        .count());
    }

    private long bytesToSendNextFrame() {
        awaitBatch();
        datagrams = 0;
        bytesOfFakeNetwork = 0;
        long before = THREADS.getCurrentThreadAllocatedBytes();
        world.runGates();
        long allocated = THREADS.getCurrentThreadAllocatedBytes() - before - bytesOfFakeNetwork;
        assertEquals(PLAYERS, datagrams);
        return allocated;
    }

    /** Runs until the zone has finished a frame that the gate has not sent yet. */
    private void awaitBatch() {
        long frame = world.zone.frame();
        world.gateIsBusy = true;
        world.runUntil(() -> world.zone.frame() > frame);
    }
}
