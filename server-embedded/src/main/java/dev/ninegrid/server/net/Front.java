package dev.ninegrid.server.net;

import dev.ninegrid.protocol.MessageDecoder;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Takes on connections, and hands each to the service that its first message names. */
public final class Front {
    /** So many past a limit are still told why they cannot stay. More are closed unheard. */
    private static final int TOLD_PAST_LIMIT = 64;

    private final Map<Wire.Hello.Service, Service> services;
    private final Limits limits;
    private final @Nullable Tls tls;
    private final Set<Peer> peers = ConcurrentHashMap.newKeySet();
    private final Map<Origin, Integer> countByOrigin = new ConcurrentHashMap<>();
    private final LongAdder tooSlow = new LongAdder();

    /** The limit for each address does not hold for this machine's own. */
    public record Limits(int connections, int perAddress) {}

    /** @param tls null if connections are plain */
    public Front(Map<Wire.Hello.Service, Service> services, Limits limits, @Nullable Tls tls) {
        this.services = Map.copyOf(services);
        this.limits = limits;
        this.tls = tls;
    }

    public void serve(Channel channel, InetSocketAddress from) {
        Origin origin = Origin.of(from.getAddress());
        if (peers.size() - TOLD_PAST_LIMIT >= limits.connections()
                || countOf(origin) - TOLD_PAST_LIMIT >= limits.perAddress()) {
            var unused = channel.close();
            return;
        }
        var peer = new Peer(this, channel, from);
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

    private int countOf(Origin origin) {
        return origin.isThisMachine() ? 0 : countByOrigin.getOrDefault(origin, 0);
    }

    Service serviceFor(Peer peer, Wire.ClientMessage message) throws Dismissal {
        Wire.Hello hello = message.getHello();
        if (!message.hasHello()) {
            throw new Dismissal(Code.MALFORMED, "The first message was not a Hello. Connect with a Ninegrid client.");
        }
        if (hello.getVersion() != Protocol.VERSION) {
            throw new Dismissal(
                    Code.WRONG_VERSION,
                    "The server speaks protocol version %d, and this client %s. Update the older of the two."
                            .formatted(Protocol.VERSION, Integer.toUnsignedString(hello.getVersion())));
        }
        if (tls != null && !peer.isEncrypted()) {
            throw new Dismissal(Code.TLS_REQUIRED, "This server speaks only over TLS. Connect again with it.");
        }
        if (peers.size() > limits.connections()) {
            throw new Dismissal(
                    Code.FULL, "The server is full, with " + limits.connections() + " connections. Try again later.");
        }
        if (countOf(Origin.of(peer.address())) > limits.perAddress()) {
            throw new Dismissal(
                    Code.FULL,
                    "Your address has more than " + limits.perAddress()
                            + " connections to this server. Close some, or ask its host to raise max_connections_per_address.");
        }
        Service service = services.get(hello.getService());
        if (service == null) {
            throw new Dismissal(
                    Code.MALFORMED,
                    services.containsKey(Wire.Hello.Service.REALM)
                            ? "This is a game server, with no service " + hello.getServiceValue()
                                    + ". Check the address and the port."
                            : "This is a chat service, not a game server. Check the address and the port.");
        }
        return service;
    }

    public void dismissAll(Code code, String reason) {
        List.copyOf(peers).forEach(peer -> peer.closeFromAnyThread(code, reason));
    }

    void count(Code closedWith) {
        if (closedWith == Code.TOO_SLOW) {
            tooSlow.increment();
        }
    }

    /** Any thread may call this and the next. */
    public int connections() {
        return peers.size();
    }

    public long slowClientsDropped() {
        return tooSlow.sum();
    }
}
