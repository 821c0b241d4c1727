package dev.ninegrid.client.net;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.Outages;
import dev.ninegrid.client.download.MapDownloadTest;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.text.UserMessage;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class NetworkSimulatorTest {
    private final Scenario world = Scenario.on(ObstacleMap.map());

    @Test
    void pingsShowTheLatencyJitterAndLossThatWereSet() {
        var ada = join(ObstacleMap.BAD, 1);
        var roundTrips = new DoubleSummaryStatistics();
        var losses = new DoubleSummaryStatistics();
        for (int look = 0; look < 600; look++) {
            world.runFor(Duration.ofMillis(200));
            roundTrips.accept((double) ada.client.network().roundTrip().toMillis());
            ada.client.network().loss().ifPresent(losses);
        }

        assertEquals(200, roundTrips.getAverage(), 10);
        assertEquals(145, roundTrips.getMin(), 10);
        assertEquals(0.05, losses.getAverage(), 0.02);
    }

    @Test
    void stallIsNotLossWhileItLastsOrAfterwards() {
        var ada = join(new NetworkConditions(100, 40, 0, 0, false), 1);
        world.runFor(Duration.ofSeconds(5));

        ada.client.stall(Duration.ofSeconds(3));

        long slowest = 0;
        for (int look = 0; look < 150; look++) {
            world.runFor(Duration.ofMillis(40));
            assertEquals(0, ada.client.network().loss().orElseThrow());
            slowest = Math.max(slowest, ada.client.network().roundTrip().toMillis());
        }
        assertTrue(slowest > 500, "the stall shows in the round trip");
    }

    @Test
    void lossOnTcpDelaysFramesButLosesNone() {
        var ada = join(new NetworkConditions(100, 0, 10, 0, true), 1);
        long first = ada.view().frame();
        world.runFor(Duration.ofSeconds(20));

        assertEquals(ada.view().frame() - first + 1, ada.client.stats().frames());
        assertTrue(Collections.max(ada.client.frameQueue().depthHistory()) >= 4);
        assertEquals(0, ada.client.stats().desyncs());
    }

    @Test
    void burstsLoseTheSameShareOfDatagramsButInRuns() {
        var thread = EmbeddedChannel.builder().ticker(world.clock).build();
        var link = new SimulatedLink(thread.eventLoop(), new SplittableRandom(1));
        link.set(NetworkConditions.PERFECT.withLoss(10).withBursts(200));
        var fates = new StringBuilder();
        for (int sent = 0; sent < 20_000; sent++) {
            int index = sent;
            fates.append('x');
            link.carryDatagram(50, () -> fates.setCharAt(index, ' '));
            world.clock.advance(40, TimeUnit.MILLISECONDS);
        }

        assertEquals(2_000, fates.toString().replace(" ", "").length(), 300);
        assertEquals("", fates.toString().replace("xxxxx", "").strip());
    }

    @Test
    void sameSeedGivesTheSameLinkAndAnotherSeedAnother() {
        assertEquals(framesSeenWith(3), framesSeenWith(3));
        assertNotEquals(framesSeenWith(3), framesSeenWith(4));
    }

    @Test
    void capSetsTheTimeThatADownloadTakes() throws Exception {
        world.changeMap(MapDownloadTest.published("large", 1_000_000, 10));
        var ada = join(new NetworkConditions(0, 0, 0, 2_000, false), 1);
        long start = world.clock.nanoTime();
        CompletableFuture<GameMap> map = ada.client.fetchMap(share -> {});
        world.runUntil(map::isDone);

        assertFalse(map.isCompletedExceptionally());
        assertEquals(4.2, (world.clock.nanoTime() - start) / 1e9, 0.2);
    }

    @Test
    void cutEndsTheConnectionWithoutALogout() {
        var ada = join(ObstacleMap.BAD, 1);
        ada.client.cut();
        world.runUntil(() -> world.units().isEmpty());

        assertFalse(ada.heard(ClientEvent.Closed.class).get(0).requested());
    }

    @Test
    void plannedStallsComeAgainAndAgainUntilThePlannedCut() {
        var outages = new Outages(Duration.ofMillis(1_500), Duration.ofSeconds(5), Duration.ofSeconds(32));
        var ada = world.join("Ada", at(4, 44), ClientOptions.PLAIN.withOutages(outages));
        world.runUntil(() -> !ada.isConnected());

        assertEquals(32, world.clock.nanoTime() / 1e9, 0.1);
        assertEquals(6 * 37, (double) ada.client.frameQueue().skipped(), 40);
    }

    @Test
    void serversReasonComesThroughASlowLink() {
        var ada = join(ObstacleMap.BAD, 1);
        world.components.acceptor.disconnectAll(Wire.Closed.Code.STOPPING, UserMessage.plain("Good night."));
        world.runUntil(() -> !ada.isConnected());

        assertEquals("Good night.", ada.heard(ClientEvent.Closed.class).get(0).reason());
    }

    private ScenarioPlayer join(NetworkConditions network, long seed) {
        return world.join(
                "Ada", at(4, 44), ClientOptions.PLAIN.withNetwork(network).withSeed(seed));
    }

    private static List<Long> framesSeenWith(long seed) {
        var test = new NetworkSimulatorTest();
        var ada = test.join(ObstacleMap.BAD, seed);
        var frames = new ArrayList<Long>();
        for (int look = 0; look < 100; look++) {
            test.world.runFor(Duration.ofMillis(50));
            frames.add(ada.view().frame());
        }
        return frames;
    }
}
