package dev.ninegrid.server.net;

import dev.ninegrid.protocol.net.DatagramReader;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.epoll.EpollDatagramChannelConfig;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * One UDP port, with a socket for each local address.
 *
 * <p>Clients and NAT routers drop a reply that does not come from the address that they sent to. A socket bound to the
 * wildcard address leaves the source address to the routing table, and neither NIO nor Netty can set it for one
 * datagram. So no wildcard socket is kept, and each reply leaves by the socket that the client's datagram came in on.
 *
 * <p>Apart from {@link #bind} and {@link #at}, call it only on its event loop.
 */
final class UdpSockets {
    private static final Logger LOG = LoggerFactory.getLogger(UdpSockets.class);

    /** One socket may carry the datagrams of all players. The system may grant less. */
    private static final int BUFFER_BYTES = 4 * 1024 * 1024;

    /**
     * A machine may own a whole network, as Linux does 127.0.0.0/8. Beyond this many sockets, the least recently used
     * one is closed.
     */
    static final int MAX_SOCKETS = 256;

    /** More than a datagram may have, so that one which is too long is not cut to a valid length. */
    private static final int READ_BYTES = 2048;

    private static final int DATAGRAMS_PER_READ = 16;

    /** A busy loop reads only between two frames, and must then take all that came in during the last. */
    private static final int DATAGRAMS_PER_TURN = 2048;

    private final EventLoop loop;
    private final int port;
    private final BiConsumer<byte[], InetSocketAddress> receiver;
    private final Map<InetAddress, SharedUdpSocket> sockets = new LinkedHashMap<>(16, 0.75f, true);
    private boolean warned;

    private UdpSockets(EventLoop loop, int port, BiConsumer<byte[], InetSocketAddress> receiver) {
        this.loop = loop;
        this.port = port;
        this.receiver = receiver;
    }

    /**
     * Binds the address, or for the wildcard every address of the machine's interfaces.
     *
     * @throws IOException if the port is taken or reserved
     */
    static UdpSockets bind(EventLoop loop, InetSocketAddress address, BiConsumer<byte[], InetSocketAddress> receiver)
            throws IOException {
        // Binding the wildcard for a moment shows that the port is free on all addresses.
        new DatagramSocket(address).close();
        List<InetAddress> locals = address.getAddress().isAnyLocalAddress()
                ? NetworkInterface.networkInterfaces()
                        .flatMap(NetworkInterface::inetAddresses)
                        .toList()
                : List.of(address.getAddress());
        var udp = new UdpSockets(loop, address.getPort(), receiver);
        // An interface that is down may list an address that cannot be bound yet.
        loop.submit(() -> locals.stream()
                        .distinct()
                        .map(local -> udp.open(local, false))
                        .toList())
                .syncUninterruptibly()
                .getNow()
                .forEach(ChannelFuture::awaitUninterruptibly);
        return udp;
    }

    /**
     * Call with the local address of each TCP connection, since that is where its client will send datagrams. This
     * covers addresses that no interface listed at the start.
     */
    void listenOn(InetAddress local) {
        SharedUdpSocket existing = at(local);
        if (existing == null || !existing.channel().isOpen()) {
            var unused = open(local, true);
        }
    }

    private ChannelFuture open(InetAddress local, boolean needed) {
        var address = new InetSocketAddress(local, port);
        ChannelFuture binding = new Bootstrap()
                .group(loop)
                .channelFactory((ChannelFactory<Channel>) () -> newChannel(local))
                .option(ChannelOption.SO_RCVBUF, BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, BUFFER_BYTES)
                .handler(new DatagramReader(
                        (datagram, sender) -> receiver.accept(datagram, new ReplyAddress(sender, local))))
                .bind(address);
        var unused = binding.addListener(bound -> {
            if (!bound.isSuccess()) {
                LOG.atLevel(needed && !warned ? Level.WARN : Level.DEBUG)
                        .log(
                                "Cannot listen on {} for UDP ({}), so players there use TCP alone. Free that port.",
                                NetUtil.toSocketAddressString(address),
                                bound.cause().getMessage());
                warned |= needed;
            }
        });
        return binding;
    }

    private synchronized Channel newChannel(InetAddress local) {
        SharedUdpSocket socket = NettyTransport.newUdpSocket();
        sockets.put(local, socket);
        if (sockets.size() > MAX_SOCKETS) {
            var oldestFirst = sockets.values().iterator();
            oldestFirst.next().close();
            oldestFirst.remove();
        }
        int datagramsPerRead = 1;
        if (socket.channel().config() instanceof EpollDatagramChannelConfig epoll) {
            // With room for several datagrams of this size, Netty reads by recvmmsg.
            epoll.setMaxDatagramPayloadSize(READ_BYTES);
            datagramsPerRead = DATAGRAMS_PER_READ;
        }
        socket.channel()
                .config()
                .setRecvByteBufAllocator(new FixedRecvByteBufAllocator(datagramsPerRead * READ_BYTES)
                        .maxMessagesPerRead(DATAGRAMS_PER_TURN));
        return socket.channel();
    }

    synchronized @Nullable SharedUdpSocket at(InetAddress local) {
        return sockets.get(local);
    }
}
