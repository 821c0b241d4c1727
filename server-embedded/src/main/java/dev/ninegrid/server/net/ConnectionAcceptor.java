package dev.ninegrid.server.net;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.MessageDecoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.text.UserMessage;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts connections within the limits, and passes each to the service that its Hello names. */
public final class ConnectionAcceptor {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionAcceptor.class);
    private static final Duration PROXY_WARNING_INTERVAL = Duration.ofMinutes(1);

    /** This many connections over a limit are still told why they are refused. Further ones are closed at once. */
    private static final int REFUSAL_ALLOWANCE = 64;

    private final Map<Wire.Hello.Service, ServiceSelector> services;
    private final ConnectionLimits limits;
    private final @Nullable ServerTls tls;
    private final Set<PeerConnection> peers = ConcurrentHashMap.newKeySet();
    private final Map<ClientOrigin, Integer> countByOrigin = new ConcurrentHashMap<>();
    private final LongAdder tooSlow = new LongAdder();
    private final Set<Channel> awaitingProxyHeader = ConcurrentHashMap.newKeySet();
    private boolean proxyWarningMuted;

    /**
     * The maximum number of connections, in total and from one client address.
     *
     * @param perAddress does not apply to loopback addresses
     * @param proxies a connection from one of these counts against the client address in its PROXY header
     */
    public record ConnectionLimits(int connections, int perAddress, TrustedProxies proxies) {}

    /** @param tls null if connections are plain */
    public ConnectionAcceptor(
            Map<Wire.Hello.Service, ? extends ServiceSelector> services,
            ConnectionLimits limits,
            @Nullable ServerTls tls) {
        this.services = Map.copyOf(services);
        this.limits = limits;
        this.tls = tls;
    }

    public void serve(Channel channel, InetSocketAddress from) {
        if (!limits.proxies().contains(from)) {
            admit(channel, from);
        } else if (peers.size() + awaitingProxyHeader.size() - REFUSAL_ALLOWANCE >= limits.connections()) {
            var unused = channel.close();
        } else {
            awaitingProxyHeader.add(channel);
            var unused = channel.closeFuture().addListener(closed -> awaitingProxyHeader.remove(channel));
            ProxyHeaderReader.addTo(
                    channel,
                    from,
                    client -> {
                        awaitingProxyHeader.remove(channel);
                        admit(channel, client);
                    },
                    fault -> warnAboutProxy(channel.eventLoop(), from, fault));
        }
    }

    private void warnAboutProxy(EventLoop loop, InetSocketAddress proxy, String fault) {
        if (!proxyWarningMuted) {
            LOG.warn(
                    "The trusted proxy {} sent {}, so its connection was closed. Turn on the PROXY protocol there, or take it out of trusted_proxies.",
                    NetUtil.toAddressString(proxy.getAddress()),
                    fault);
            proxyWarningMuted = true;
            var unused = loop.schedule(
                    () -> proxyWarningMuted = false, PROXY_WARNING_INTERVAL.toSeconds(), TimeUnit.SECONDS);
        }
    }

    private void admit(Channel channel, InetSocketAddress from) {
        ClientOrigin origin = ClientOrigin.of(from.getAddress());
        if (peers.size() - REFUSAL_ALLOWANCE >= limits.connections()
                || countOf(origin) - REFUSAL_ALLOWANCE >= limits.perAddress()) {
            var unused = channel.close();
            return;
        }
        var peer = new PeerConnection(this, channel, from);
        peers.add(peer);
        countByOrigin.merge(origin, 1, Integer::sum);
        var unused = channel.closeFuture().addListener(closed -> {
            peers.remove(peer);
            countByOrigin.computeIfPresent(origin, (same, count) -> count == 1 ? null : count - 1);
        });
        if (tls != null) {
            channel.pipeline().addLast(tls.newHandler());
        }
        channel.pipeline()
                .addLast(new MessageDecoder(Wire.ClientMessage.parser(), Protocol.MAX_CLIENT_MESSAGE_BYTES), peer);
    }

    private int countOf(ClientOrigin origin) {
        return origin.isThisMachine() ? 0 : countByOrigin.getOrDefault(origin, 0);
    }

    NetworkService serviceFor(PeerConnection peer, Wire.ClientMessage message) throws DisconnectException {
        Wire.Hello hello = message.getHello();
        if (!message.hasHello()) {
            throw new DisconnectException(
                    Code.MALFORMED, "The first message was not a Hello. Connect with a Ninegrid client.");
        }
        if (hello.getVersion() != Protocol.VERSION) {
            throw new DisconnectException(
                    Code.WRONG_VERSION,
                    UserMessage.of(
                            "The server speaks protocol version %d, and this client %s. Update the older of the two.",
                            Protocol.VERSION, Integer.toUnsignedString(hello.getVersion())));
        }
        if (tls != null && !peer.isEncrypted()) {
            throw new DisconnectException(
                    Code.TLS_REQUIRED, "This server speaks only over TLS. Connect again with it.");
        }
        if (peers.size() > limits.connections()) {
            throw new DisconnectException(
                    Code.FULL,
                    UserMessage.of("The server is full, with %s connections. Try again later.", limits.connections()));
        }
        if (countOf(ClientOrigin.of(peer.address())) > limits.perAddress()) {
            throw new DisconnectException(
                    Code.FULL,
                    UserMessage.of(
                            "Your address has more than %s connections to this server."
                                    + " Close some, or ask its host to raise max_connections_per_address.",
                            limits.perAddress()));
        }
        ServiceSelector service = services.get(hello.getService());
        if (service == null) {
            throw new DisconnectException(
                    Code.MALFORMED,
                    services.containsKey(Wire.Hello.Service.REALM)
                            ? UserMessage.of(
                                    "This is a game server, with no service %s. Check the address and the port.",
                                    hello.getServiceValue())
                            : UserMessage.of(
                                    "This is a chat service, not a game server. Check the address and the port."));
        }
        return service.select(peer, hello);
    }

    public void disconnectAll(Code code, UserMessage reason) {
        for (Channel waiting : awaitingProxyHeader) {
            var unused = waiting.close();
        }
        List.copyOf(peers).forEach(peer -> peer.closeFromAnyThread(code, reason));
    }

    void countClose(Code closedWith) {
        if (closedWith == Code.TOO_SLOW) {
            tooSlow.increment();
        }
    }

    /** Any thread may call this and {@link #slowClientsDropped}. */
    public int connections() {
        return peers.size();
    }

    public long slowClientsDropped() {
        return tooSlow.sum();
    }
}
