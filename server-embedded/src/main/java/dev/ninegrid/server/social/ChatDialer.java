package dev.ninegrid.server.social;

import dev.ninegrid.protocol.Handshake;
import dev.ninegrid.server.net.Sockets;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Opens a socket to a shared chat service. One that leaves this machine is encrypted, and its other end is proven. */
public final class ChatDialer implements RemoteLink.Dialer {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final EventLoop loop;
    private final SharedChat service;
    private final Executor workers;

    /** The workers look up the name and do the sums of handshakes, which would hold up frames. */
    public ChatDialer(EventLoop loop, SharedChat service, Executor workers) {
        this.loop = loop;
        this.service = service;
        this.workers = workers;
    }

    @Override
    public CompletableFuture<RemoteLink.Socket> dial(boolean tlsAskedFor) {
        var result = new CompletableFuture<RemoteLink.Socket>();
        workers.execute(() -> {
            try {
                InetAddress address = InetAddress.getByName(service.host());
                boolean local = address.isLoopbackAddress();
                connect(
                        address,
                        tlsAskedFor || !local || isPinned() ? newTlsHandler(local || isPinned()) : null,
                        result);
            } catch (IOException failure) {
                result.completeExceptionally(
                        new IOException("No host is called '" + service.host() + "'. Check chat_server.", failure));
            }
        });
        return result;
    }

    private boolean isPinned() {
        return !service.fingerprint().isEmpty();
    }

    /** A fingerprint is checked after the handshake, and before the secret is sent. */
    private SslHandler newTlsHandler(boolean needsNoAuthority) throws SSLException {
        SslContextBuilder context =
                SslContextBuilder.forClient().sslProvider(SslProvider.JDK).protocols("TLSv1.3");
        if (needsNoAuthority) {
            context.trustManager(InsecureTrustManagerFactory.INSTANCE).endpointIdentificationAlgorithm(null);
        } else {
            context.endpointIdentificationAlgorithm("HTTPS");
        }
        return context.build().newHandler(ByteBufAllocator.DEFAULT, service.host(), service.port(), workers);
    }

    private void connect(
            InetAddress address, @Nullable SslHandler secure, CompletableFuture<RemoteLink.Socket> result) {
        ChannelFuture connecting = new Bootstrap()
                .group(loop)
                .channel(Sockets.dialling())
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) PATIENCE.toMillis())
                .handler(new ChannelInboundHandlerAdapter())
                .connect(address, service.port());
        Channel channel = connecting.channel();
        var unused = connecting.addListener(connected -> {
            if (!connected.isSuccess()) {
                result.completeExceptionally(new IOException(
                        "Nothing answers there. Check chat_server, and that 'ninegrid chat-server' is running."));
            } else if (secure == null) {
                result.complete(new RemoteLink.Socket(channel, "", true));
            } else {
                var unusedHandshake = Handshake.over(channel, secure).addListener(shaken -> {
                    try {
                        result.complete(new RemoteLink.Socket(
                                channel, checkedFingerprint(secure), address.isLoopbackAddress()));
                    } catch (IOException refused) {
                        var unusedClose = channel.close();
                        result.completeExceptionally(refused);
                    }
                });
            }
        });
    }

    private String checkedFingerprint(SslHandler secure) throws IOException {
        String shown = Handshake.fingerprintShownTo(secure)
                .orElseThrow(
                        () -> new IOException(
                                isPinned()
                                        ? "It shows no certificate. Start it with --tls, or leave chat_fingerprint out."
                                        : "It shows no certificate that this system trusts, so the secret was not sent. Set chat_fingerprint to the one that it prints."));
        if (isPinned() && !shown.equals(service.fingerprint())) {
            throw new IOException("Its certificate is " + shown
                    + ", so the secret was not sent. If that is the one that it prints, correct chat_fingerprint.");
        }
        return shown;
    }
}
