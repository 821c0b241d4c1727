package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.chat.ChatService;
import dev.ninegrid.server.net.ConnectionAcceptor;
import dev.ninegrid.server.net.ServerPort;
import dev.ninegrid.server.net.ServerTls;
import dev.ninegrid.server.watchdog.EventLoopCheck;
import dev.ninegrid.server.watchdog.TimedShutdown;
import dev.ninegrid.server.watchdog.Watchdog;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the chat service by itself on its own port, so that several game servers can share it. */
public final class ChatServer implements AutoCloseable {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(15);

    private final TimedShutdown shutdown = new TimedShutdown(TIME_TO_STOP);
    private final Watchdog watchdog;
    private final ServerPort serverPort = new ServerPort("gate");
    private final WorkerPools pools;
    private final @Nullable ServerTls tls;
    private final ConnectionAcceptor acceptor;
    private InetSocketAddress address;

    /**
     * The settings that only a chat server has.
     *
     * @param secrets the secret of each game server that may connect, by the server's name
     * @param keep how long a game server's members and groups are kept after its connection drops
     * @param publicAddress the address that players connect to, or null for the host of their game server
     */
    public record ChatServerOptions(
            Map<String, String> secrets,
            Duration keep,
            @Nullable InetSocketAddress publicAddress) {
        @Override
        public String toString() {
            return "The terms for " + secrets.keySet();
        }
    }

    /**
     * Starts the service, and returns when it is listening. It uses only the address, the certificate and the
     * connection limits of {@code setup}.
     *
     * @throws IOException with a message for the operator
     */
    public static ChatServer start(ServerSetup setup, ChatServerOptions options) throws IOException {
        var watchdog = new Watchdog();
        var pools = new WorkerPools(watchdog);
        var server = new ChatServer(setup, options, watchdog, pools, setup.openTls(pools.tlsHandshakes));
        try {
            server.address = server.serverPort.openTcp(setup.address, server.acceptor);
        } catch (IOException cannotListen) {
            server.close();
            throw cannotListen;
        }
        watchdog.add(new EventLoopCheck("gate", server.serverPort.loop()));
        watchdog.start(server::fail);
        return server;
    }

    private ChatServer(
            ServerSetup setup,
            ChatServerOptions options,
            Watchdog watchdog,
            WorkerPools pools,
            @Nullable ServerTls tls) {
        this.watchdog = watchdog;
        this.pools = pools;
        this.tls = tls;
        address = setup.address;
        acceptor = frontOf(serverPort.loop(), InstantSource.system(), setup, options, tls);
    }

    public static ConnectionAcceptor frontOf(
            EventExecutor loop,
            InstantSource clock,
            ServerSetup setup,
            ChatServerOptions options,
            @Nullable ServerTls tls) {
        var service = new ChatService(
                loop,
                clock,
                new ChatService.ChatServiceSetup(options.secrets().keySet(), options.keep(), options.publicAddress()));
        return new ConnectionAcceptor(
                Map.of(
                        Wire.Hello.Service.CHAT,
                        service,
                        Wire.Hello.Service.CHAT_HOST,
                        service.gameServerEndpoint(options.secrets())),
                setup.limits(),
                tls);
    }

    public InetSocketAddress address() {
        return address;
    }

    /** The fingerprint of its certificate; empty without TLS. */
    public Optional<String> fingerprint() {
        return Optional.ofNullable(tls).map(ServerTls::fingerprint);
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
            TimedShutdown.logError(cause + " The chat service stops.", null);
            stop();
            return false;
        });
    }

    private boolean stop() {
        watchdog.close();
        TimedShutdown.attempt(
                "tell its members",
                () -> serverPort.loop().execute(() -> {
                    serverPort.stopAccepting();
                    acceptor.disconnectAll(Code.STOPPING, UserMessage.of("The chat service has stopped."));
                }));
        TimedShutdown.attempt("finish its background work", pools::stop);
        TimedShutdown.attempt("close its port", serverPort::close);
        return true;
    }
}
