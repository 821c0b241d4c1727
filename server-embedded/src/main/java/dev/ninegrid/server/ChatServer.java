package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.chat.ChatService;
import dev.ninegrid.server.net.Front;
import dev.ninegrid.server.net.Listener;
import dev.ninegrid.server.net.Tls;
import dev.ninegrid.server.watchdog.EventLoopCheck;
import dev.ninegrid.server.watchdog.Shutdown;
import dev.ninegrid.server.watchdog.Watchdog;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The chat service alone, on a port of its own, for several game servers to share. */
public final class ChatServer implements AutoCloseable {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(15);

    private final Shutdown shutdown = new Shutdown(TIME_TO_STOP);
    private final Watchdog watchdog;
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
        var watchdog = new Watchdog();
        var pools = new Pools(watchdog);
        var server = new ChatServer(setup, terms, watchdog, pools, setup.openTls(pools.handshakers));
        try {
            server.address = server.listener.openTcp(setup.address, server.front);
        } catch (IOException cannotListen) {
            server.close();
            throw cannotListen;
        }
        watchdog.add(new EventLoopCheck("gate", server.listener.loop()));
        watchdog.start(server::fail);
        return server;
    }

    private ChatServer(ServerSetup setup, Terms terms, Watchdog watchdog, Pools pools, @Nullable Tls tls) {
        this.watchdog = watchdog;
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

    /** Waits until the service has stopped. Returns false if it failed. */
    public boolean awaitStop() {
        return shutdown.await();
    }

    @Override
    public void close() {
        shutdown.begin(this::stop);
        awaitStop();
    }

    private void fail(String cause) {
        shutdown.begin(() -> {
            Shutdown.logError(cause + " The chat service stops.", null);
            stop();
            return false;
        });
    }

    private boolean stop() {
        watchdog.close();
        Shutdown.attempt(
                "tell its members",
                () -> listener.loop().execute(() -> {
                    listener.stopAccepting();
                    front.dismissAll(Code.STOPPING, "The chat service has stopped.");
                }));
        Shutdown.attempt("finish its background work", pools::stop);
        Shutdown.attempt("close its port", listener::close);
        return true;
    }
}
