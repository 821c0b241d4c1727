package dev.ninegrid.server.gate;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.testing.FakeUdpPath;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class FramesOverUdpTest {
    private static final int TCP_HEADERS = 52;
    private static final int UDP_HEADERS = 28;

    /** The first connection of a scenario. */
    private static final int ADAS_CONNECTION = 1;

    private final Scenario world = Scenario.openField();
    private final ScenarioPlayer ada = world.join("Ada", at(0, 0));
    private final Traffic traffic = new Traffic(ada);
    private final List<ScenarioPlayer> crowd = new ArrayList<>();
    private long lastFrame;
    private long lastPlayedNanos;
    private long longestGapMs;

    /** Counts a player's packets. The bytes are those to the client, with headers. */
    private static final class Traffic {
        int tcpDown;
        int udpDown;
        int udpUp;
        int bytes;

        Traffic(ScenarioPlayer player) {
            FakeUdpPath udp = player.cable.udp;
            player.cable.onDown = written -> {
                tcpDown++;
                bytes += TCP_HEADERS + written.length;
            };
            udp.onDown = datagram -> {
                udpDown++;
                bytes += UDP_HEADERS + datagram.length;
                udp.passDown(datagram);
            };
            udp.onUp = datagram -> {
                udpUp++;
                udp.passUp(datagram);
            };
        }
    }

    FramesOverUdpTest() {
        world.runFor(Duration.ofSeconds(4));
        lastFrame = ada.view().frame();
        lastPlayedNanos = world.clock.nanoTime();
        ada.onFrame = view -> {
            world.assertMatchesServer(view);
            assertTrue(view.frame() > lastFrame);
            lastFrame = view.frame();
            longestGapMs = Math.max(longestGapMs, (world.clock.nanoTime() - lastPlayedNanos) / 1_000_000);
            lastPlayedNanos = world.clock.nanoTime();
        };
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void cleanLinkCostsFewerBytesThanTcpAndFewPacketsFromTheClient(boolean predicting) {
        ada.configure(options -> options.withPredicting(predicting));
        var bo = world.join("Bo", at(0, 1), ClientOptions.PLAIN.withFramesByUdp(false));
        world.runFor(Duration.ofSeconds(4));
        var byUdp = new Traffic(ada);
        var byTcp = new Traffic(bo);
        for (int click = 0; click < 10; click++) {
            ada.client.walkTo(at(click % 2 * 5, 3));
            bo.client.walkTo(at(click % 2 * 5, 4));
            world.runFor(Duration.ofSeconds(3));
        }

        assertEquals(0, byTcp.udpDown);
        assertEquals(5, byUdp.tcpDown, "only a pong every 6 s");
        assertEquals(10 + (predicting ? 30 : 15), byUdp.udpUp, 1);
        assertTrue(byUdp.bytes < byTcp.bytes, byUdp.bytes + " against " + byTcp.bytes);
    }

    @Test
    void framesDoNotWaitForTcpEvenWhenACrowdComesIntoView() {
        for (int index = 0; index < 30; index++) {
            world.beginJoining("A rather long name, " + index, at(70, index * 0.2));
            world.beginJoining("A rather long name; " + index, at(71, index * 0.2));
        }
        world.runFor(Duration.ofMillis(500));
        ada.client.walkTo(at(69, 0));
        world.runUntil(() -> ada.self().position().x() > 20_000);
        assertEquals(1, ada.view().units().size());
        ada.cable.delayNanos = () -> Duration.ofSeconds(4).toNanos();
        world.runUntil(() -> ada.view().units().size() == 61);

        assertSmoothWithin(60);
    }

    @Test
    void blockTowardTheClientIsBridgedByTcpUntilItEnds() {
        ada.client.walkTo(at(60, 0));
        ada.cable.udp.onDown = lost -> {};
        world.runFor(Duration.ofSeconds(7));
        assertEquals(NetworkStatus.Udp.BLOCKED, ada.client.network().udp());
        assertSmoothWithin(450);

        assertReturnsToUdp();
    }

    @Test
    void blockTowardTheServerLosesNoInputAndNoFrame() {
        ada.cable.udp.onUp = lost -> {};
        ada.client.walkTo(at(60, 0));
        world.runFor(Duration.ofMillis(450));
        assertTrue(ada.self().isMoving());
        world.runFor(Duration.ofSeconds(12));
        assertEquals(NetworkStatus.Udp.BLOCKED, ada.client.network().udp());
        assertSmoothWithin(60);

        assertReturnsToUdp();
    }

    @Test
    void newAddressGetsTheFramesThatWentToTheOldOne() {
        ada.client.walkTo(at(60, 0));
        world.runFor(Duration.ofMillis(100));
        ada.cable.udp.address = FakeUdpPath.loopback(9_999);
        int before = traffic.tcpDown;
        world.runFor(Duration.ofSeconds(3));

        assertSmoothWithin(320);
        assertTrue(traffic.tcpDown - before <= 3, "only pongs");
    }

    @Test
    void serverThatStandsStillDoesNotLookLikeABlock() {
        ada.configure(options -> options.withPredicting(true));
        world.runFor(Duration.ofSeconds(3));
        world.paused = true;
        world.runFor(Duration.ofSeconds(6));
        world.paused = false;
        world.runFor(Duration.ofSeconds(3));

        assertEquals(List.of(), ada.heard(ClientEvent.Notice.class));
        assertReturnsToUdp();
    }

    @Test
    void lostNoticeIsSentAgainThoughNoFrameFollowsIt() {
        world.gate.dispatcher().detach(ADAS_CONNECTION);
        world.runFor(Duration.ofSeconds(1));
        ada.cable.udp.onDown = lost -> {};
        tell("Wait.");
        world.work();
        ada.cable.udp.onDown = ada.cable.udp::passDown;
        assertEquals(List.of(), notices());
        world.runFor(Duration.ofMillis(300));

        assertEquals(List.of("Wait."), notices());
    }

    @Test
    void messagesKeepTheirOrderAcrossTransportsAndComeBeforeTheEnd() {
        String large = "x".repeat(20_000);
        ada.cable.delayNanos = () -> Duration.ofMillis(100).toNanos();
        tell("First.");
        tell(large);
        tell("Third.");
        world.work();
        ada.cable.udp.onDown = lost -> {};
        tell("Fourth.");
        world.gate.dispatcher().release(ADAS_CONNECTION, Wire.Closed.Code.KICKED, UserMessage.plain("Out."));
        ada.awaitEnd();

        assertEquals(
                List.of("Fir", "xxx", "Thi", "Fou"),
                notices().stream().map(text -> text.substring(0, 3)).toList());
    }

    @Test
    void inputThatWasLostStillComesBeforeTheNextRequest() {
        ada.cable.udp.onUp = lost -> {};
        ada.client.walkTo(at(60, 0));
        world.work();
        ada.configure(options -> options.withPredicting(true));
        world.runFor(Duration.ofMillis(120));

        assertTrue(world.units().get(0).isMoving());
    }

    @Test
    void starvedProcessDoesNotSeeABlock() {
        ada.configure(options -> options.withPredicting(true));
        ada.onFrame = view -> {};
        for (int hitch = 0; hitch < 10; hitch++) {
            world.clock.advance(2, TimeUnit.SECONDS);
            world.runFor(Duration.ofMillis(10));
        }
        world.runFor(Duration.ofSeconds(1));

        assertEquals(List.of(), notices());
        assertEquals(NetworkStatus.Udp.WORKING, ada.client.network().udp());
    }

    @Test
    void linkThatIsTooNarrowForRepeatsStillKeepsUp() {
        ada.configure(options -> options.withNetwork(new NetworkConditions(60, 0, 2, 28, false)));
        long worstLag = playAmongBusyCrowd(Duration.ofSeconds(30));

        assertTrue(worstLag < 25, "fell " + worstLag + " frames behind");
        assertTrue(traffic.tcpDown < 50, "the frames stayed on UDP");
    }

    @Test
    void linkThatIsTooNarrowForTheFramesIsLeftToTcpUntilItWidens() {
        ada.configure(options -> options.withNetwork(new NetworkConditions(60, 0, 0, 14, false)));
        playAmongBusyCrowd(Duration.ofSeconds(6));
        var later = new Traffic(ada);
        playAmongBusyCrowd(Duration.ofSeconds(2));
        assertTrue(later.tcpDown >= 50 && later.udpDown < 25, later.udpDown + " by UDP, " + later.tcpDown + " by TCP");

        ada.configure(options -> options.withNetwork(NetworkConditions.PERFECT));
        world.runFor(Duration.ofSeconds(20));
        assertReturnsToUdp();
    }

    /** Returns the most frames that Ada was behind. Her frames then take about 20 kbit/s, without repeats. */
    private long playAmongBusyCrowd(Duration length) {
        while (crowd.size() < 8) {
            crowd.add(world.join("P" + crowd.size(), at(crowd.size(), 2)));
        }
        long worstLag = 0;
        for (int beat = 0; beat < length.toMillis() / 80; beat++) {
            for (ScenarioPlayer other : crowd) {
                other.client.walkTo(at(beat % 7, 5 + beat % 5));
            }
            world.runFor(Duration.ofMillis(80));
            worstLag = Math.max(worstLag, world.zone.frame() - lastFrame);
        }
        return worstLag;
    }

    private void tell(String text) {
        world.gate
                .dispatcher()
                .tell(
                        ADAS_CONNECTION,
                        Wire.ServerMessage.newBuilder()
                                .setNotice(Wire.Notice.newBuilder().setText(text))
                                .build());
    }

    private List<String> notices() {
        return ada.heard(ClientEvent.Notice.class).stream()
                .map(ClientEvent.Notice::text)
                .toList();
    }

    private void assertReturnsToUdp() {
        var unused = new Traffic(ada);
        world.runFor(Duration.ofSeconds(3));
        var later = new Traffic(ada);
        world.runFor(Duration.ofSeconds(2));

        assertTrue(later.udpDown >= 50 && later.tcpDown <= 1, later.udpDown + " by UDP, " + later.tcpDown + " by TCP");
        assertTrue(world.zone.frame() - lastFrame < 10);
        assertEquals(0, ada.client.stats().desyncs());
    }

    private void assertSmoothWithin(int gapMs) {
        assertTrue(longestGapMs <= gapMs, "a gap of " + longestGapMs + " ms");
        assertTrue(world.zone.frame() - lastFrame < 12);
        assertEquals(0, ada.client.stats().desyncs());
        assertFalse(ada.client.stats().repairing());
    }
}
