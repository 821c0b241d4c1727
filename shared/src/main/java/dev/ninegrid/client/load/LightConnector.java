package dev.ninegrid.client.load;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.net.KnownServers;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.client.net.ResolvedAddress;
import dev.ninegrid.client.net.ServerTrustManager;
import dev.ninegrid.client.net.SocketBackend;
import dev.ninegrid.client.net.SocketDialer;
import dev.ninegrid.client.net.UdpSocket;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.OpenSsl;
import io.netty.handler.ssl.OpenSslContextOption;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** Creates {@link LightClient}s on the network threads of a {@link Connector}. Close it before the connector. */
public final class LightConnector implements AutoCloseable {
    private static final int CLOSE_TIMEOUT_SECONDS = 3;
    private static final int DIALLING_THREADS = 4;

    private final KnownServers knownServers;
    private final List<LoopBackend> backends;
    private final ExecutorService diallers =
            Executors.newFixedThreadPool(DIALLING_THREADS, new DefaultThreadFactory("light-dial", true));
    private final Set<LightClient> open = ConcurrentHashMap.newKeySet();
    private final AtomicInteger created = new AtomicInteger();
    private final LongAdder datagramsIn = new LongAdder();
    private final LongAdder datagramBytesIn = new LongAdder();

    private record LoopBackend(EventLoop loop, DatagramPoller poller) implements SocketBackend {
        /**
         * BoringSSL's handshakes cost a fraction of the JDK's. It offers the JDK's key exchanges, so that the server does
         * the same work as for a player.
         */
        @Override
        public SslContextBuilder tls() {
            return OpenSsl.isAvailable()
                    ? SslContextBuilder.forClient()
                            .sslProvider(SslProvider.OPENSSL)
                            .option(OpenSslContextOption.GROUPS, new String[] {"x25519", "secp256r1", "secp384r1"})
                    : STANDARD.tls();
        }

        @Override
        public UdpSocket udpBeside(Channel tcp) {
            return poller.beside(tcp);
        }
    }

    public LightConnector(Connector connector) {
        knownServers = connector.knownServers();
        backends = connector.networkThreads().stream()
                .map(loop -> new LoopBackend(loop, new DatagramPoller(loop, datagramsIn, datagramBytesIn)))
                .toList();
    }

    /**
     * Returns a client that connects once {@link LightClient#begin} is called.
     *
     * @throws IllegalArgumentException if the options ask for state sync or prediction, which need a simulation
     */
    public LightClient create(
            ServerAddress address, Login login, ClientOptions options, LightClient.FrameListener listener) {
        if (options.takesState() || options.predicting()) {
            throw new IllegalArgumentException("A light client has no state sync or prediction. Use a GameClient.");
        }
        LoopBackend backend = backends.get(Math.floorMod(created.getAndIncrement(), backends.size()));
        var trust = new ServerTrustManager(address, knownServers, login.fingerprint());
        var dialer = new SocketDialer(backend.loop(), address, trust, diallers, ResolvedAddress::lookUp, backend);
        var client = new LightClient(
                NetworkContext.of(backend.loop(), address.toString(), dialer, options), login, options, listener);
        open.add(client);
        var unused = client.closed().thenRun(() -> open.remove(client));
        return client;
    }

    /** The datagrams that all of its clients have received. */
    public long datagramsIn() {
        return datagramsIn.sum();
    }

    /** The size of those datagrams, without UDP and IP headers. */
    public long datagramBytesIn() {
        return datagramBytesIn.sum();
    }

    /** Logs every client out. Do not call it from a listener. */
    @Override
    public void close() {
        open.forEach(LightClient::close);
        CompletableFuture.allOf(open.stream().map(LightClient::closed).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, CLOSE_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .join();
        diallers.shutdownNow();
    }
}
