package dev.ninegrid.server.social;

import dev.ninegrid.protocol.net.HappyEyeballs;
import dev.ninegrid.protocol.net.TlsHandshake;
import dev.ninegrid.server.net.NettyTransport;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Opens a socket to a shared chat service. One that leaves this machine is encrypted, and its other end is proven. */
public final class ChatDialer implements RemoteChatServiceLink.Dialer {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final EventLoop loop;
    private final RemoteChatConfig service;
    private final Executor workers;

    /** The workers look up the name and do the sums of handshakes, which would hold up frames. */
    public ChatDialer(EventLoop loop, RemoteChatConfig service, Executor workers) {
        this.loop = loop;
        this.service = service;
        this.workers = workers;
    }

    @Override
    public CompletableFuture<RemoteChatServiceLink.Socket> dial(boolean tlsAskedFor) {
        var result = new CompletableFuture<RemoteChatServiceLink.Socket>();
        workers.execute(() -> {
            try {
                List<InetSocketAddress> addresses = Stream.of(InetAddress.getAllByName(service.host()))
                        .map(address -> new InetSocketAddress(address, service.port()))
                        .toList();
                // What TLS must prove depends on the address that answers, and a handler is slow to make.
                SslHandler ifLocal =
                        (tlsAskedFor || isPinned()) && addresses.stream().anyMatch(ChatDialer::isLocal)
                                ? newTlsHandler(true)
                                : null;
                SslHandler ifRemote =
                        addresses.stream().allMatch(ChatDialer::isLocal) ? null : newTlsHandler(isPinned());
                loop.execute(() -> connect(addresses, ifLocal, ifRemote, result));
            } catch (RejectedExecutionException serverStopped) {
                result.completeExceptionally(serverStopped);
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

    private static boolean isLocal(InetSocketAddress address) {
        return address.getAddress().isLoopbackAddress();
    }

    private void connect(
            List<InetSocketAddress> addresses,
            @Nullable SslHandler ifLocal,
            @Nullable SslHandler ifRemote,
            CompletableFuture<RemoteChatServiceLink.Socket> result) {
        Future<HappyEyeballs.Connected> race =
                HappyEyeballs.connect(loop, NettyTransport.clientChannel(), addresses, PATIENCE);
        var unused = race.addListener(done -> {
            if (!race.isSuccess()) {
                result.completeExceptionally(new IOException(
                        "Nothing answers there. Check chat_server, and that 'ninegrid chat-server' is running."));
                return;
            }
            Channel channel = race.getNow().channel();
            boolean local = isLocal(race.getNow().address());
            SslHandler secure = local ? ifLocal : ifRemote;
            if (secure == null) {
                result.complete(new RemoteChatServiceLink.Socket(channel, "", true));
            } else {
                var unusedHandshake = TlsHandshake.over(channel, secure).addListener(shaken -> {
                    try {
                        result.complete(new RemoteChatServiceLink.Socket(channel, checkedFingerprint(secure), local));
                    } catch (IOException refused) {
                        var unusedClose = channel.close();
                        result.completeExceptionally(refused);
                    }
                });
            }
        });
    }

    private String checkedFingerprint(SslHandler secure) throws IOException {
        String shown = TlsHandshake.fingerprintShownTo(secure)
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
