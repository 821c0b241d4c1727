package dev.ninegrid.client;

import dev.ninegrid.protocol.Fingerprint;
import dev.ninegrid.protocol.Handshake;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Dials over real sockets. Whatever leaves this machine goes by TLS, whether the server asks for it or not. */
final class SocketDialer implements Dialer {
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private final EventLoop loop;
    private final ServerAddress realm;
    private final ServerTrust trust;
    private final Executor helpers;
    private @Nullable ServerAddress gate;
    private @Nullable SslContext context;
    private volatile boolean tls;

    /** Until a handshake has succeeded, where only a pin calls for TLS: this machine may be the mouth of a tunnel. */
    private volatile boolean tlsOnlyForPin;

    /** @param helpers look up names and do the sums of handshakes, which would hold up the network thread */
    SocketDialer(EventLoop loop, ServerAddress realm, ServerTrust trust, Executor helpers) {
        this.loop = loop;
        this.realm = realm;
        this.trust = trust;
        tls = trust.expectsGivenCertificate();
        this.helpers = helpers;
    }

    @Override
    public CompletableFuture<Channel> dial(Wire.Hello.Service service, ChannelHandler link) {
        ServerAddress address = service == Wire.Hello.Service.REALM || gate == null ? realm : gate;
        var result = new CompletableFuture<Channel>();
        helpers.execute(() -> {
            try {
                var target = new InetSocketAddress(InetAddress.getByName(address.host()), address.port());
                tls |= !target.getAddress().isLoopbackAddress();
                if (!tls && service == Wire.Hello.Service.REALM && trust.expectsPinnedCertificate()) {
                    tls = true;
                    tlsOnlyForPin = true;
                }
                SslHandler secure = tls ? newTlsHandler() : null;
                onLoop(() -> connect(address, target, link, secure, result));
            } catch (IOException failure) {
                onLoop(() -> result.completeExceptionally(explain(address, failure)));
            }
        });
        return result;
    }

    private void onLoop(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException connectorClosed) {
            // Nobody is waiting any more.
        }
    }

    /** The gate must show the realm's certificate. One context serves all connections, so later handshakes resume. */
    private synchronized SslHandler newTlsHandler() throws SSLException {
        if (context == null) {
            context = SslContextBuilder.forClient()
                    .sslProvider(SslProvider.JDK)
                    .protocols("TLSv1.3")
                    .trustManager(trust)
                    .build();
        }
        SslHandler handler = context.newHandler(ByteBufAllocator.DEFAULT, realm.host(), realm.port(), helpers);
        handler.setHandshakeTimeoutMillis(Protocol.SILENCE_LIMIT.toMillis());
        return handler;
    }

    private void connect(
            ServerAddress address,
            InetSocketAddress target,
            ChannelHandler link,
            @Nullable SslHandler secure,
            CompletableFuture<Channel> result) {
        ChannelFuture connecting = new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) PATIENCE.toMillis())
                .handler(link)
                .connect(target);
        Channel channel = connecting.channel();
        var unused = connecting.addListener(connected -> {
            if (!connected.isSuccess()) {
                result.completeExceptionally(explain(address, connected.cause()));
            } else if (secure == null) {
                result.complete(channel);
            } else {
                shakeHands(address, channel, secure, result);
            }
        });
    }

    private void shakeHands(
            ServerAddress address, Channel channel, SslHandler secure, CompletableFuture<Channel> result) {
        var unused = Handshake.over(channel, secure).addListener(shaken -> {
            if (shaken.isSuccess()) {
                tlsOnlyForPin = false;

                result.complete(channel);
            } else {
                ClientException failure = explain(address, shaken.cause());
                result.completeExceptionally(
                        tlsOnlyForPin && failure.trouble() == Trouble.LINK_LOST ? noLongerSecure(address) : failure);
            }
        });
    }

    private static ClientException noLongerSecure(ServerAddress address) {
        return new ClientException(
                Trouble.CERTIFICATE_CHANGED,
                "%1$s had a certificate on your last visit and shows none now, so nothing was sent. If that is as its host means it, run 'ninegrid forget %1$s' and join again."
                        .formatted(address));
    }

    private static ClientException explain(ServerAddress address, Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ClientException refusal) {
                return refusal;
            }
        }

        return new ClientException(Trouble.LINK_LOST, reasonFor(address, failure));
    }

    private static String reasonFor(ServerAddress address, Throwable failure) {
        if (failure instanceof UnknownHostException) {
            return "No host is called '" + address.host() + "'. Check its spelling and the network.";
        }
        if (failure instanceof ConnectTimeoutException) {
            return address + " did not answer. Check the address, and that a firewall lets its port through.";
        }
        if (failure instanceof ConnectException) {
            return address + " refused the connection. Check the address, and that the server is running.";
        }
        if (failure instanceof SSLException || failure instanceof ClosedChannelException) {
            return address
                    + " did not finish the TLS handshake, so nothing was sent. Check that it is a Ninegrid server; one behind a tunnel needs --tls.";
        }
        return address + " cannot be reached (" + failure.getMessage() + "). Check the address and the network.";
    }

    @Override
    public void useGate(@Nullable ServerAddress address) {
        gate = address;
    }

    /** The game server has seen the service's certificate, and vouches for it. */
    @Override
    public Dialer toChat(Wire.ChatPass pass) {
        var address = new ServerAddress(
                pass.getHost().isEmpty() ? realm.host() : PlayerText.clean(pass.getHost()), pass.getPort());
        String fingerprint = pass.getFingerprint().isEmpty() ? null : Fingerprint.require(pass.getFingerprint());
        return new SocketDialer(loop, address, new ServerTrust(address, KnownServers.inMemory(), fingerprint), helpers);
    }

    @Override
    public boolean switchToTls() {
        boolean was = tls;
        tls = true;
        return !was;
    }

    @Override
    public DatagramSocket udpBeside(Channel tcp) {
        return DatagramSocket.beside(tcp);
    }
}
