package dev.ninegrid.client.net;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.Fingerprint;
import dev.ninegrid.protocol.net.HappyEyeballs;
import dev.ninegrid.protocol.net.TlsHandshake;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeTimeoutException;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Connects over real sockets. Every connection that leaves this machine uses TLS, whether or not the server requires
 * it.
 *
 * <p>The realm is tried at each address of its host name. The gate, file and chat connections then use the address that
 * answered, because another address may be a different server, which would not know the ticket.
 */
public final class SocketDialer implements ClientDialer {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(8);

    private final EventLoop loop;
    private final ServerAddress realm;
    private final ServerTrustManager trust;
    private final Executor workers;
    private final ResolvedAddress.Resolver resolver;
    private final SocketBackend backend;

    /**
     * For a chat service, the address of the game server that referred the client to it. Null if the player gave the
     * address.
     */
    private final @Nullable ResolvedAddress referrer;

    private @Nullable ServerAddress gate;

    /** Each is set only once its handshake has succeeded, so an address that fails the pin gains no trust. */
    private @Nullable ResolvedAddress reachedRealm;

    private @Nullable ResolvedAddress reachedGate;
    private @Nullable SslContext context;
    private volatile boolean tls;

    /**
     * Set until the first handshake succeeds, if only a pin requires TLS. A loopback address may be the local end of a
     * tunnel.
     */
    private volatile boolean tlsOnlyForPin;

    /** @param workers run DNS lookups and TLS handshake cryptography, which would block the network thread */
    public SocketDialer(
            EventLoop loop,
            ServerAddress realm,
            ServerTrustManager trust,
            Executor workers,
            ResolvedAddress.Resolver resolver) {
        this(loop, realm, trust, workers, resolver, SocketBackend.STANDARD);
    }

    public SocketDialer(
            EventLoop loop,
            ServerAddress realm,
            ServerTrustManager trust,
            Executor workers,
            ResolvedAddress.Resolver resolver,
            SocketBackend backend) {
        this(loop, realm, trust, workers, resolver, backend, null);
    }

    private SocketDialer(
            EventLoop loop,
            ServerAddress realm,
            ServerTrustManager trust,
            Executor workers,
            ResolvedAddress.Resolver resolver,
            SocketBackend backend,
            @Nullable ResolvedAddress referrer) {
        this.backend = backend;
        this.loop = loop;
        this.realm = realm;
        this.trust = trust;
        tls = trust.expectsGivenCertificate();
        this.workers = workers;
        this.resolver = resolver;
        this.referrer = referrer;
    }

    @Override
    public CompletableFuture<Channel> dial(Wire.Hello.Service service, ChannelHandler simulatorHandler) {
        boolean toRealm = service == Wire.Hello.Service.REALM;
        ServerAddress address = toRealm || gate == null ? realm : gate;
        ResolvedAddress known = toRealm ? null : reachedGate;
        ResolvedAddress referredBy = toRealm || referrer != null ? referrer : reachedRealm;
        var result = new CompletableFuture<Channel>();
        workers.execute(() -> {
            try {
                List<ResolvedAddress> endpoints = known != null ? List.of(known) : resolve(address, referredBy);
                boolean pinned = !tls && toRealm && trust.expectsPinnedCertificate();
                // Creating the handler is slow, so it is done off the loop, even though a loopback address may not need
                // it.
                SslHandler secure = tls || pinned || !endpoints.stream().allMatch(ResolvedAddress::isLoopback)
                        ? newTlsHandler()
                        : null;
                onLoop(new DialAttempt(service, address, endpoints, simulatorHandler, secure, pinned, result)::connect);
            } catch (IOException | ClientException failure) {
                onLoop(() -> result.completeExceptionally(explain(address, failure)));
            }
        });
        return result;
    }

    /**
     * Blocks. The scope check applies to the resolved addresses and not to the name, which a server's owner can point
     * anywhere.
     */
    private List<ResolvedAddress> resolve(ServerAddress address, @Nullable ResolvedAddress referredBy)
            throws UnknownHostException, ClientException {
        List<ResolvedAddress> all = resolver.resolve(address);
        if (referredBy == null) {
            return all;
        }
        List<ResolvedAddress> allowed = all.stream()
                .filter(endpoint -> referredBy.scope().mayRedirectTo(endpoint.scope()))
                .sorted(Comparator.comparing(endpoint -> !endpoint.address()
                        .getAddress()
                        .equals(referredBy.address().getAddress())))
                .toList();
        if (allowed.isEmpty()) {
            throw new ClientException(UserMessage.of(
                    "The server sends you to %s, which is local to your own computer or its link, so nothing"
                            + " was sent there. Ask its host to correct public_address.",
                    address));
        }
        return allowed;
    }

    private void onLoop(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException connectorClosed) {
            // The connector has closed, so nobody is waiting for the result.
        }
    }

    /**
     * The gate must present the realm's certificate. All connections share one context, so later handshakes resume the
     * session.
     */
    private synchronized SslHandler newTlsHandler() throws SSLException {
        if (context == null) {
            context = backend.tls().protocols("TLSv1.3").trustManager(trust).build();
        }
        SslHandler handler = context.newHandler(ByteBufAllocator.DEFAULT, realm.host(), realm.port(), workers);
        handler.setHandshakeTimeoutMillis(Protocol.SILENCE_LIMIT.toMillis());
        return handler;
    }

    /** One connection, from its TCP handshake to the end of its TLS handshake. It runs on the loop. */
    private final class DialAttempt {
        private final Wire.Hello.Service service;
        private final ServerAddress address;
        private final List<ResolvedAddress> endpoints;
        private final ChannelHandler simulatorHandler;
        private final @Nullable SslHandler secure;
        private final boolean pinned;
        private final CompletableFuture<Channel> result;

        DialAttempt(
                Wire.Hello.Service service,
                ServerAddress address,
                List<ResolvedAddress> endpoints,
                ChannelHandler simulatorHandler,
                @Nullable SslHandler secure,
                boolean pinned,
                CompletableFuture<Channel> result) {
            this.service = service;
            this.address = address;
            this.endpoints = endpoints;
            this.simulatorHandler = simulatorHandler;
            this.secure = secure;
            this.pinned = pinned;
            this.result = result;
        }

        void connect() {
            List<InetSocketAddress> addresses =
                    endpoints.stream().map(ResolvedAddress::address).toList();
            Future<HappyEyeballs.Connected> race =
                    HappyEyeballs.connect(loop, NioSocketChannel.class, addresses, CONNECT_TIMEOUT);
            var unused = race.addListener(done -> {
                if (race.isSuccess()) {
                    connected(
                            race.getNow().channel(),
                            endpoints.get(addresses.indexOf(race.getNow().address())));
                } else {
                    result.completeExceptionally(explain(address, race.cause()));
                }
            });
        }

        private void connected(Channel channel, ResolvedAddress answered) {
            channel.pipeline().addLast(simulatorHandler);
            tls |= !answered.isLoopback();
            if (!tls && pinned) {
                tls = true;
                tlsOnlyForPin = true;
            }
            if (secure == null || !tls) {
                succeed(channel, answered);
                return;
            }
            var answer = new PlaintextDetector();
            channel.pipeline().addLast(answer);
            var unused = TlsHandshake.over(channel, secure).addListener(handshake -> {
                if (handshake.isSuccess()) {
                    tlsOnlyForPin = false;
                    succeed(channel, answered);
                } else {
                    // Silence or a hang-up may be overload. The next attempt requires TLS again.
                    result.completeExceptionally(
                            tlsOnlyForPin && answer.sawPlaintext()
                                    ? noLongerSecure(address)
                                    : explain(address, handshake.cause()));
                }
            });
        }

        private void succeed(Channel channel, ResolvedAddress answered) {
            if (service == Wire.Hello.Service.REALM) {
                reachedRealm = answered;
            } else if (service == Wire.Hello.Service.GATE) {
                reachedGate = answered;
            }
            result.complete(channel);
        }
    }

    private static ClientException noLongerSecure(ServerAddress address) {
        return new ClientException(
                Trouble.CERTIFICATE_CHANGED,
                UserMessage.of(
                        "%1$s had a certificate on your last visit and shows none now, so nothing was sent."
                                + " If that is as its host means it, run 'ninegrid forget %1$s' and join again.",
                        address));
    }

    private static ClientException explain(ServerAddress address, Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ClientException refusal) {
                return refusal;
            }
        }

        return new ClientException(Trouble.LINK_LOST, reasonFor(address, failure));
    }

    private static UserMessage reasonFor(ServerAddress address, Throwable failure) {
        if (failure instanceof UnknownHostException) {
            return UserMessage.of("No host is called '%s'. Check its spelling and the network.", address.host());
        }
        if (failure instanceof ConnectTimeoutException) {
            return UserMessage.of(
                    "%s did not answer. Check the address, and that a firewall lets its port through.", address);
        }
        if (failure instanceof ConnectException) {
            return UserMessage.of(
                    "%s refused the connection. Check the address, and that the server is running.", address);
        }
        if (failure instanceof SslHandshakeTimeoutException) {
            return UserMessage.of(
                    "Nothing has come from %s for %d seconds. Check the network, and that it is a Ninegrid server.",
                    address, Protocol.SILENCE_LIMIT.toSeconds());
        }
        if (failure instanceof SSLException || failure instanceof ClosedChannelException) {
            return UserMessage.of(
                    "%s did not finish the TLS handshake, so nothing was sent."
                            + " Check that it is a Ninegrid server; one behind a tunnel needs --tls.",
                    address);
        }
        return UserMessage.of(
                "%s cannot be reached (%s). Check the address and the network.", address, failure.getMessage());
    }

    @Override
    public void useGate(@Nullable ServerAddress address) {
        gate = address;
        reachedGate = address == null ? reachedRealm : null;
    }

    /** The chat service's certificate is trusted by the fingerprint in the pass, which the game server has verified. */
    @Override
    public ClientDialer toChat(Wire.ChatPass pass) {
        var address = new ServerAddress(
                pass.getHost().isEmpty() ? realm.host() : UntrustedText.clean(pass.getHost()), pass.getPort());
        String fingerprint = pass.getFingerprint().isEmpty() ? null : Fingerprint.require(pass.getFingerprint());
        return new SocketDialer(
                loop,
                address,
                new ServerTrustManager(address, KnownServers.inMemory(), fingerprint),
                workers,
                resolver,
                backend,
                Objects.requireNonNull(reachedRealm));
    }

    @Override
    public boolean switchToTls() {
        boolean was = tls;
        tls = true;
        return !was;
    }

    @Override
    public UdpSocket udpBeside(Channel tcp) {
        return backend.udpBeside(tcp);
    }
}
