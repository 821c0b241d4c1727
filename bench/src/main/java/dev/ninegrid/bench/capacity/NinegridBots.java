package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.LoadBehavior;
import dev.ninegrid.bench.harness.LoadPlayer;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.load.LightClient;
import dev.ninegrid.client.load.LightConnector;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The light and full clients of {@code ninegrid bots}, on one thread, clicking as the peers' players do. */
final class NinegridBots implements AutoCloseable {
    /** The peers have no chat. */
    static final ClientOptions OPTIONS = ClientOptions.PLAIN.withChat(false);

    private static final int UDP_AND_IP_HEADER_BYTES = 8 + 20;

    final VerifyingClients verifiers;
    private final Connector connector = new Connector(1);
    private final LightConnector lightConnector = new LightConnector(connector);
    private final Set<LightClient> playing = ConcurrentHashMap.newKeySet();
    private final ServerAddress address;
    private final ClientOptions options;

    NinegridBots(int port, ClientOptions options) {
        this.options = options;
        address = new ServerAddress("127.0.0.1", port);
        verifiers = new VerifyingClients(connector, address, options);
    }

    LoadPlayer light(String name, LoadBehavior behavior) {
        return new LightPlayer(name, behavior);
    }

    List<EventLoop> threads() {
        return connector.networkThreads();
    }

    /** What the light clients have received by UDP, with UDP and IP headers. */
    long udpBytes() {
        return lightConnector.datagramBytesIn() + UDP_AND_IP_HEADER_BYTES * lightConnector.datagramsIn();
    }

    /** What the light clients that are now playing have received, without headers. */
    long payloadBytes() {
        return playing.stream().mapToLong(client -> client.stats().bytesIn()).sum();
    }

    @Override
    public void close() {
        lightConnector.close();
        connector.close();
    }

    private final class LightPlayer implements LoadPlayer, LightClient.FrameListener {
        private static final int NONE = 0;

        private final LoadBehavior behavior;
        private final LightClient client;
        private final CompletableFuture<Void> joined = new CompletableFuture<>();
        private int awaitedInput = NONE;
        private long clickedNanos;

        LightPlayer(String name, LoadBehavior behavior) {
            this.behavior = behavior;
            client = lightConnector.create(address, Login.guest(name), options, this);
        }

        @Override
        public CompletableFuture<Void> join() {
            client.begin();
            return joined;
        }

        @Override
        public void onEntered(long frame, Position self) {
            behavior.appeared(new Bounds(self.x(), self.y(), self.x() + 1, self.y() + 1));
            playing.add(client);
            scheduleClick();
            joined.complete(null);
        }

        private void scheduleClick() {
            var unused = client.loop().schedule(this::click, behavior.millisToNextClick(), TimeUnit.MILLISECONDS);
        }

        private void click() {
            if (isConnected()) {
                long now = System.nanoTime();
                if (awaitedInput != NONE) {
                    // A click that is still unanswered must count, or the worst ones would be left out.
                    behavior.sawCommand(now - clickedNanos);
                }
                clickedNanos = now;
                awaitedInput = client.walkTo(behavior.nextGoal());
                scheduleClick();
            }
        }

        @Override
        public void onFrame(long frame, int lastInput) {
            if (awaitedInput != NONE && lastInput >= awaitedInput) {
                awaitedInput = NONE;
                behavior.sawCommand(System.nanoTime() - clickedNanos);
            }
            behavior.sawFrame(frame);
        }

        @Override
        public void onEvent(ClientEvent event) {
            if (event instanceof ClientEvent.Closed closed) {
                playing.remove(client);
                joined.completeExceptionally(new IOException(closed.reason()));
            }
        }

        @Override
        public void cut() {
            client.cut();
        }

        @Override
        public void logOut() {
            client.close();
        }

        @Override
        public boolean isConnected() {
            return playing.contains(client);
        }
    }
}
