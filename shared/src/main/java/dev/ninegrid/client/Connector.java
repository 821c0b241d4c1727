package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.client.download.FileCache;
import dev.ninegrid.client.net.KnownServers;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.client.net.ResolvedAddress;
import dev.ninegrid.client.net.ServerTrustManager;
import dev.ninegrid.client.net.SocketDialer;
import dev.ninegrid.client.session.LiveClient;
import dev.ninegrid.client.session.RealmRpc;
import dev.ninegrid.client.session.ServerStatus;
import dev.ninegrid.protocol.net.Fingerprint;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Creates clients and owns the threads that they share. One thread can run hundreds of clients. */
public final class Connector implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

    /** Enough threads that a few slow DNS lookups do not delay other connections. */
    private static final int DIALLING_THREADS = 8;

    private final EventLoopGroup loops;
    private final ExecutorService workers =
            Executors.newFixedThreadPool(2, new DefaultThreadFactory("client-worker", true));
    private final ExecutorService diallers =
            Executors.newFixedThreadPool(DIALLING_THREADS, new DefaultThreadFactory("client-dial", true));
    private final ExecutorService disk =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("client-disk", true));
    private final KnownServers knownServers;
    private final FileCache cache;
    private final Set<LiveClient> open = ConcurrentHashMap.newKeySet();

    /** A connector that keeps nothing on disk. */
    public Connector(int threads) {
        this(threads, KnownServers.inMemory(), null);
    }

    /** @param downloads the folder in which to keep servers' files from one run to the next, or null for none */
    @Internal
    public Connector(int threads, KnownServers knownServers, @Nullable Path downloads) {
        this.knownServers = knownServers;
        cache = new FileCache(downloads, disk);
        loops = new MultiThreadIoEventLoopGroup(
                threads, new DefaultThreadFactory("client", true), NioIoHandler.newFactory());
    }

    /** Connects as a guest, with {@link ClientOptions#PLAIN}. */
    public GameClient connect(ServerAddress address, String name, Consumer<ClientEvent> listener) {
        return connect(address, Login.guest(name), ClientOptions.PLAIN, listener);
    }

    /**
     * Starts to connect, and returns immediately. The listener receives {@link ClientEvent.Joined}, or else
     * {@link ClientEvent.Closed} with the reason.
     */
    public GameClient connect(
            ServerAddress address, Login login, ClientOptions options, Consumer<ClientEvent> listener) {
        var client = new LiveClient(
                contextFor(address, login.fingerprint(), options), login, options, workers, disk, cache, listener);
        open.add(client);
        var unused = client.closed().thenRun(() -> open.remove(client));
        client.begin();
        return client;
    }

    /** Queries a server's status without logging in. The first query pins its certificate, as a login would. */
    @Internal
    public CompletableFuture<ServerStatus> probe(ServerAddress address) {
        return probe(address, null);
    }

    /** Like {@link #probe(ServerAddress)}, but accepts only one certificate, as {@link Login#withFingerprint} does. */
    @Internal
    public CompletableFuture<ServerStatus> probe(ServerAddress address, @Nullable String fingerprint) {
        var result = new CompletableFuture<ServerStatus>();
        NetworkContext net =
                contextFor(address, fingerprint == null ? null : Fingerprint.require(fingerprint), ClientOptions.PLAIN);
        net.loop().execute(() -> RealmRpc.probe(net, result));
        return result;
    }

    @Internal
    public KnownServers knownServers() {
        return knownServers;
    }

    @Internal
    public List<EventLoop> networkThreads() {
        return StreamSupport.stream(loops.spliterator(), false)
                .map(EventLoop.class::cast)
                .toList();
    }

    private NetworkContext contextFor(ServerAddress address, @Nullable String fingerprint, ClientOptions options) {
        EventLoop loop = loops.next();
        var trust = new ServerTrustManager(address, knownServers, fingerprint);
        return NetworkContext.of(
                loop,
                address.toString(),
                new SocketDialer(loop, address, trust, diallers, ResolvedAddress::lookUp),
                options);
    }

    /** Logs every client out, and ends the threads. Do not call it from a listener. */
    @Override
    public void close() {
        open.forEach(GameClient::close);
        CompletableFuture.allOf(open.stream().map(LiveClient::closed).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, CLOSE_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS)
                .join();
        loops.shutdownGracefully(0, CLOSE_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS)
                .awaitUninterruptibly(CLOSE_TIMEOUT.toMillis());
        workers.shutdownNow();
        diallers.shutdownNow();
        disk.shutdown();
        try {
            var unused = disk.awaitTermination(CLOSE_TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
