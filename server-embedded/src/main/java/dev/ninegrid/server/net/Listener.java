package dev.ninegrid.server.net;

import dev.ninegrid.protocol.DatagramReader;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A port, both TCP and UDP, with the thread that serves it. */
public final class Listener {

    private static final Duration FAREWELL_PATIENCE = Duration.ofSeconds(2);

    /** One socket carries the datagrams of all players. The system may grant less. */
    private static final int UDP_BUFFER_BYTES = 4 * 1024 * 1024;

    /** A port that the system picks as free for TCP may be taken for UDP. */
    private static final int TRIES_FOR_ANY_PORT = 10;

    private final List<EventLoopGroup> groups = new ArrayList<>();
    private final EventLoop loop = newLoop("gate");

    private final ChannelGroup clients = new DefaultChannelGroup(loop);
    private @Nullable Channel socket;
    private volatile @Nullable Channel udpSocket;

    /** One more thread, for a service that takes its connections there. It ends with the port. */
    public EventLoop newLoop(String name) {
        var group = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(name, true), Sockets.handlers());
        groups.add(group);
        return group.next();
    }

    public EventLoop loop() {
        return loop;
    }

    /**
     * Returns the address, with the port that it got.
     *
     * @throws IOException with a sentence for the operator
     */
    public InetSocketAddress open(
            InetSocketAddress wanted, Front front, BiConsumer<byte[], InetSocketAddress> onDatagram)
            throws IOException {
        socket = bind(wanted, front, onDatagram, wanted.getPort() == 0 ? TRIES_FOR_ANY_PORT : 1);
        return addressOf(socket, wanted);
    }

    /** The same, with no UDP. */
    public InetSocketAddress openTcp(InetSocketAddress wanted, Front front) throws IOException {
        socket = bindTcp(wanted, front);
        return addressOf(socket, wanted);
    }

    private Channel bindTcp(InetSocketAddress wanted, Front front) throws IOException {
        ChannelFuture tcp = new ServerBootstrap()
                .group(loop)
                .channel(Sockets.listening())
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        clients.add(channel);
                        front.serve(channel, channel.remoteAddress());
                    }
                })
                .bind(wanted)
                .awaitUninterruptibly();
        if (!tcp.isSuccess()) {
            throw giveUp(wanted, "", tcp.cause());
        }
        return tcp.channel();
    }

    private Channel bind(
            InetSocketAddress wanted, Front front, BiConsumer<byte[], InetSocketAddress> onDatagram, int tries)
            throws IOException {
        Channel tcp = bindTcp(wanted, front);
        ChannelFuture udp = new Bootstrap()
                .group(loop)
                .channel(Sockets.datagram())
                .option(ChannelOption.SO_RCVBUF, UDP_BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, UDP_BUFFER_BYTES)
                .handler(new DatagramReader(onDatagram))
                .bind(addressOf(tcp, wanted))
                .awaitUninterruptibly();
        if (udp.isSuccess()) {
            udpSocket = udp.channel();
            return tcp;
        }
        tcp.close().awaitUninterruptibly();
        if (tries > 1) {
            return bind(wanted, front, onDatagram, tries - 1);
        }
        throw giveUp(wanted, " for UDP", udp.cause());
    }

    // The socket would report 0.0.0.0 as ::, which is not what the operator asked for.
    private static InetSocketAddress addressOf(Channel bound, InetSocketAddress wanted) {
        return new InetSocketAddress(wanted.getAddress(), ((InetSocketAddress) bound.localAddress()).getPort());
    }

    private static IOException giveUp(InetSocketAddress wanted, String purpose, Throwable cause) {
        return new IOException(
                "Cannot listen on %s%s (%s). Choose a free port and an address of this machine."
                        .formatted(NetUtil.toSocketAddressString(wanted), purpose, cause.getMessage()),
                cause);
    }

    /** A datagram that the socket has no room for is lost, as it might be anywhere on its way. */
    public void sendDatagram(byte[] datagram, InetSocketAddress to) {
        Channel udp = udpSocket;
        if (udp != null && udp.isWritable()) {
            var unused = udp.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(datagram), to));
        }
    }

    public void stopAccepting() {
        if (socket != null) {
            socket.close().awaitUninterruptibly();
        }
    }

    /** Gives connections that are being closed a moment to hear why, and ends the threads. */
    public void close() {
        clients.newCloseFuture().awaitUninterruptibly(FAREWELL_PATIENCE.toMillis());
        for (EventLoopGroup group : groups) {
            group.shutdownGracefully(0, FAREWELL_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .awaitUninterruptibly(FAREWELL_PATIENCE.toMillis());
        }
    }
}
