package dev.ninegrid.server;

import static dev.ninegrid.server.node.NodeRole.CHAT;
import static dev.ninegrid.server.node.NodeRole.GATE;
import static dev.ninegrid.server.node.NodeRole.REALM;
import static dev.ninegrid.server.node.NodeRole.ZONE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of a cluster share: a head, a second realm for logins, and two gates and zone nodes. */
abstract class FleetTest {
    static final ClientOptions PATIENT = ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY);

    @TempDir
    Path folder;

    Market market;
    Fleet fleet;
    Fleet.Member head;
    Scenario world;

    @BeforeEach
    void startFleet() {
        market = new Market();
        fleet = new Fleet(Arena.load(Arena.writeIn(folder), null, market), Scenario.newDatabase());
        head = fleet.start(REALM, CHAT);
        world = fleet.start(REALM, CHAT).server;
        Stream.of(GATE, GATE, ZONE, ZONE).forEach(fleet::start);
        world.runFor(Duration.ofSeconds(1));
    }

    static void cross(TestPlayer player) {
        String map = player.view().map().name();
        player.client.walkTo(Market.PORTAL);
        player.world.runUntil(() -> !player.view().map().name().equals(map));
    }

    static List<String> noticesOf(TestPlayer player) {
        return player.heard(ClientEvent.Notice.class).stream()
                .map(ClientEvent.Notice::text)
                .toList();
    }

    static long keysOf(TestPlayer... players) {
        return Stream.of(players)
                .mapToLong(player -> player.view().items().getOrDefault("key", 0L))
                .sum();
    }

    static void assertUndisturbed(TestPlayer player) {
        assertEquals(List.of(), player.heard(ClientEvent.Reconnecting.class));
        assertTrue(player.isConnected());
        assertEquals(0, player.client.stats().desyncs());
    }

    List<String> playersInZones() {
        return fleet.zones().stream()
                .flatMap(zone -> zone.units().stream())
                .filter(unit -> unit.kind().equals(Unit.PLAYER))
                .map(Unit::name)
                .sorted()
                .toList();
    }

    <T> T await(CompletableFuture<T> work) {
        world.runUntil(work::isDone);
        return work.join();
    }
}
