package dev.ninegrid.server.testing;

import static dev.ninegrid.server.cluster.NodeRole.CHAT;
import static dev.ninegrid.server.cluster.NodeRole.GATE;
import static dev.ninegrid.server.cluster.NodeRole.REALM;
import static dev.ninegrid.server.cluster.NodeRole.ZONE;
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

/** What the tests of a cluster share: a coordinator, a second realm for logins, and two gates and zone nodes. */
public abstract class ClusterFixture {
    public static final ClientOptions PATIENT = ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY);

    @TempDir
    public Path folder;

    public KeyTradingRules rules;
    public SimulatedCluster cluster;
    public SimulatedCluster.SimulatedNode coordinator;
    public Scenario world;

    @BeforeEach
    public void startCluster() {
        rules = new KeyTradingRules();
        cluster =
                new SimulatedCluster(TwoMapGame.load(TwoMapGame.writeIn(folder), null, rules), Scenario.newDatabase());
        coordinator = cluster.start(REALM, CHAT);
        world = cluster.start(REALM, CHAT).server;
        Stream.of(GATE, GATE, ZONE, ZONE).forEach(cluster::start);
        world.runFor(Duration.ofSeconds(1));
    }

    public static void cross(ScenarioPlayer player) {
        String map = player.view().map().name();
        player.client.walkTo(KeyTradingRules.PORTAL);
        player.world.runUntil(() -> !player.view().map().name().equals(map));
    }

    public static List<String> noticesOf(ScenarioPlayer player) {
        return player.heard(ClientEvent.Notice.class).stream()
                .map(ClientEvent.Notice::text)
                .toList();
    }

    public static long keysOf(ScenarioPlayer... players) {
        return Stream.of(players)
                .mapToLong(player -> player.view().items().getOrDefault("key", 0L))
                .sum();
    }

    public static void assertUndisturbed(ScenarioPlayer player) {
        assertEquals(List.of(), player.heard(ClientEvent.Reconnecting.class));
        assertTrue(player.isConnected());
        assertEquals(0, player.client.stats().desyncs());
    }

    public List<String> playersInZones() {
        return cluster.zones().stream()
                .flatMap(zone -> zone.units().stream())
                .filter(unit -> unit.kind().equals(Unit.PLAYER))
                .map(Unit::name)
                .sorted()
                .toList();
    }

    public <T> T await(CompletableFuture<T> work) {
        world.runUntil(work::isDone);
        return work.join();
    }
}
