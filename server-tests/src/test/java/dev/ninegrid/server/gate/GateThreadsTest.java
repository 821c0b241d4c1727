package dev.ninegrid.server.gate;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.map.Maps;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real threads and sockets, since connections move between threads with their TLS state. */
@Tag("slow")
class GateThreadsTest {
    private static final int GATES = 3;
    private static final int PLAYERS = 4 * GATES;

    private record Visitor(GameClient client, BlockingQueue<ClientEvent> events) {
        <T extends ClientEvent> T next(Class<T> kind) throws InterruptedException {
            ClientEvent event = events.take();
            while (!kind.isInstance(event)) {
                assertFalse(event instanceof ClientEvent.Closed, event.toString());
                event = events.take();
            }
            return kind.cast(event);
        }

        void playUntil(BooleanSupplier condition) throws InterruptedException {
            do {
                next(ClientEvent.Played.class);
            } while (!condition.getAsBoolean());
        }
    }

    @Test
    void eachGateServesItsShareOnOnePortAndTellsItsPlayersOfAStop(@TempDir Path folder) throws Exception {
        Path map = Files.writeString(
                folder.resolve("tiny.tmx"),
                "<map orientation='orthogonal' width='10' height='10' tilewidth='10' tileheight='10'/>");
        var setup = new ServerSetup()
                .gateThreads(GATES)
                .tlsOnLoopback(true)
                .metrics(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        try (GameServer server = GameServer.start(setup, GameSource.map(Maps.open(map)));
                var connector = new Connector(1)) {
            var address = new ServerAddress("127.0.0.1", server.address().getPort());
            var visitors = new ArrayList<Visitor>();
            for (int index = 0; index < PLAYERS; index++) {
                var events = new LinkedBlockingQueue<ClientEvent>();
                Login login = Login.guest("Player " + index)
                        .withFingerprint(server.fingerprint().orElseThrow());
                visitors.add(new Visitor(
                        connector.connect(address, login, ClientOptions.PLAIN.withPredicting(true), events::add),
                        events));
            }

            for (Visitor visitor : visitors) {
                GameClient client = visitor.client();
                visitor.playUntil(() -> client.view().orElseThrow().units().size() == PLAYERS
                        && client.network().udp() == NetworkStatus.Udp.WORKING);
                assertEquals("tiny", client.fetchMap(share -> {}).get().name());
                int input = client.walkTo(at(8, 8));
                visitor.playUntil(() -> client.view().orElseThrow().lastInput() == input);
                assertEquals(0, client.stats().desyncs());
            }
            assertEquals(Collections.nCopies(GATES, "4.0"), playersByGate(server));

            server.close();
            for (Visitor visitor : visitors) {
                assertTrue(visitor.next(ClientEvent.Closed.class).reason().contains("has stopped"));
            }
            assertTrue(server.awaitStop());
        }
    }

    private static List<String> playersByGate(GameServer server) throws IOException {
        int port = server.metricsAddress().orElseThrow().getPort();
        try (InputStream page =
                URI.create("http://127.0.0.1:" + port + "/metrics").toURL().openStream()) {
            return new String(page.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("ninegrid_gate_players"))
                    .map(line -> line.substring(line.indexOf(' ') + 1))
                    .toList();
        }
    }
}
