package dev.ninegrid.server.gate;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.server.testing.FakeUdpPath;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.Unit;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DatagramTest {
    private static final InetSocketAddress ELSEWHERE = FakeUdpPath.loopback(9_999);

    private final Scenario world = Scenario.on(ObstacleMap.map());
    private final ScenarioPlayer ada = world.join("Ada", at(4, 44), ClientOptions.PLAIN.withSync(SyncMode.STATE));
    private final List<byte[]> intercepted = new ArrayList<>();
    private final List<byte[]> sentElsewhere = new ArrayList<>();

    DatagramTest() {
        world.runUntil(() -> ada.client.network().udp() == NetworkStatus.Udp.WORKING);
        world.onDatagramSent = (datagram, to) -> {
            if (to.equals(ELSEWHERE)) {
                sentElsewhere.add(datagram);
            }
        };
    }

    @Test
    void damagedAndMadeUpDatagramsAreIgnored() {
        byte[] walk = interceptWalk();
        var answers = new ArrayList<byte[]>();
        world.onDatagramSent = (datagram, to) -> answers.add(datagram);
        for (int index = 0; index < walk.length; index++) {
            byte[] damaged = walk.clone();
            damaged[index] ^= 1;
            for (byte[] datagram : List.of(damaged, Arrays.copyOf(walk, index), Arrays.copyOf(walk, 2_000))) {
                world.gate.receiveDatagram(datagram, ada.cable.udp.address);
                world.gate.receiveDatagram(datagram, ELSEWHERE);
            }
        }
        assertEquals(List.of(), answers);
        assertFalse(setsOff());

        world.gate.receiveDatagram(walk, ada.cable.udp.address);
        assertTrue(setsOff());
    }

    @Test
    void replayedPingGetsNoAnswerHoweverOldItIs() {
        ada.cable.udp.onUp = datagram -> {
            intercepted.add(datagram);
            ada.cable.udp.passUp(datagram);
        };
        world.runFor(Duration.ofMillis(20_050));
        var answers = new ArrayList<byte[]>();
        world.onDatagramSent = (datagram, to) -> answers.add(datagram);

        intercepted.forEach(ping -> world.gate.receiveDatagram(ping, ada.cable.udp.address));
        intercepted.forEach(ping -> world.gate.receiveDatagram(ping, ELSEWHERE));

        assertTrue(intercepted.size() > Long.SIZE);
        assertEquals(List.of(), answers);
    }

    @Test
    void soundDatagramFromAnUnprovenAddressIsNotObeyedAndGetsFewerBytesBack() {
        byte[] walk = interceptWalk();
        world.gate.receiveDatagram(walk, ELSEWHERE);

        assertFalse(setsOff());
        assertEquals(1, sentElsewhere.size());
        assertTrue(sentElsewhere.get(0).length <= walk.length);
    }

    @Test
    void serversOwnDatagramSentBackToItIsIgnored() {
        ada.cable.udp.onDown = intercepted::add;
        world.runFor(Duration.ofMillis(300));
        intercepted.forEach(datagram -> world.gate.receiveDatagram(datagram, ELSEWHERE));

        assertFalse(intercepted.isEmpty());
        assertEquals(List.of(), sentElsewhere);
    }

    @Test
    void clientWhoseAddressChangesProvesTheNewOneAndPlaysOn() {
        ada.cable.udp.address = ELSEWHERE;
        world.runFor(Duration.ofSeconds(3));

        assertTrue(sentElsewhere.size() > 30);
        assertEquals(List.of(), ada.heard(ClientEvent.Notice.class));
    }

    @Test
    void keyOfAPlayerWhoHasLeftOpensNothing() {
        byte[] walk = interceptWalk();
        var unused = ada.cable.serverEnd.close();
        world.gate.receiveDatagram(walk, ELSEWHERE);

        assertEquals(List.of(), sentElsewhere);
    }

    @Test
    void snapshotOfACrowdIsSplitIntoDatagramsUnder1200Bytes() {
        var random = new SplittableRandom(7);
        var far = new Scenario(Scenario.square(1_400), 1_000, List.of());
        var watcher = far.join("Ada", at(0, 0), ClientOptions.PLAIN.withSync(SyncMode.STATE));
        var sizes = new ArrayList<Integer>();
        far.onDatagramSent = (datagram, to) -> sizes.add(datagram.length);
        for (int index = 0; index < 200; index++) {
            far.beginJoining("P" + index, at(random.nextInt(-900, 900), random.nextInt(-900, 900)))
                    .client
                    .walkTo(at(0, 0));
        }
        far.runFor(Duration.ofSeconds(1));

        assertTrue(Collections.max(sizes) > 900 && Collections.max(sizes) < 1_200, sizes.toString());
        assertEquals(200, watcher.view().units().stream().filter(Unit::isMoving).count());
    }

    /** The first datagram of a click, which reaches the server in no other way. */
    private byte[] interceptWalk() {
        ada.cable.delayNanos = () -> Duration.ofMinutes(1).toNanos();
        ada.cable.udp.onUp = intercepted::add;
        ada.client.walkTo(at(20, 44));
        world.runUntil(() -> !intercepted.isEmpty());
        return intercepted.get(0);
    }

    private boolean setsOff() {
        world.runFor(Duration.ofMillis(100));
        return world.units().get(0).isMoving();
    }
}
