package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.chat.ChatService;
import dev.ninegrid.server.net.Front;
import dev.ninegrid.server.net.Listener;
import dev.ninegrid.server.net.Tls;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The chat service alone, on a port of its own, for several game servers to share. */
public final class ChatServer implements AutoCloseable {
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final Listener listener = new Listener();
    private final Pools pools;
    private final @Nullable Tls tls;
    private final Front front;
    private InetSocketAddress address;

    /**
     * What it needs beyond a port.
     *
     * @param secrets by the names of the game servers that may use it
     * @param keep how long what a game server has created outlasts its link
     * @param publicAddress where players are to find it, or null for where their game server does
     */
    public record Terms(
            Map<String, String> secrets,
            Duration keep,
            @Nullable InetSocketAddress publicAddress) {
        @Override
        public String toString() {
            return "The terms for " + secrets.keySet();
        }
    }

    /**
     * Returns when it is listening. Of the set-up, only the address, the certificate and the limits on connections count.
     *
     * @throws IOException with a sentence for the operator
     */
    public static ChatServer start(ServerSetup setup, Terms terms) throws IOException {
        var pools = new Pools();
        var server = new ChatServer(setup, terms, pools, setup.openTls(pools.handshakers));
        try {
            server.address = server.listener.openTcp(setup.address, server.front);
        } catch (IOException cannotListen) {
            server.close();
            throw cannotListen;
        }
        return server;
    }

    private ChatServer(ServerSetup setup, Terms terms, Pools pools, @Nullable Tls tls) {
        this.pools = pools;
        this.tls = tls;
        address = setup.address;
        front = frontOf(listener.loop(), InstantSource.system(), setup, terms, tls);
    }

    static Front frontOf(EventExecutor loop, InstantSource clock, ServerSetup setup, Terms terms, @Nullable Tls tls) {
        var service = new ChatService(
                loop, clock, new ChatService.Setup(terms.secrets().keySet(), terms.keep(), terms.publicAddress()));
        return new Front(
                Map.of(
                        Wire.Hello.Service.CHAT,
                        service,
                        Wire.Hello.Service.CHAT_HOST,
                        service.hostDoor(terms.secrets())),
                setup.limits(),
                tls);
    }

    public InetSocketAddress address() {
        return address;
    }

    /** Of its certificate; empty without TLS. */
    public Optional<String> fingerprint() {
        return Optional.ofNullable(tls).map(Tls::fingerprint);
    }

    public void awaitStop() {
        stopped.join();
    }

    @Override
    public synchronized void close() {
        if (!stopped.isDone()) {
            listener.stopAccepting();
            listener.loop().execute(() -> front.dismissAll(Code.STOPPING, "The chat service has stopped."));
            pools.stop();
            listener.close();
            stopped.complete(null);
        }
    }
}
