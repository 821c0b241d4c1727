package dev.ninegrid.server.net;

import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listening port, both TCP and UDP, and the event loops that serve it. */
public final class ServerPort {
    private static final Logger LOG = LoggerFactory.getLogger(ServerPort.class);

    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

    private static final int RANDOM_PORT_TRIES = 100;
    private static final int LOWEST_RANDOM_PORT = 10_000;

    private final List<EventLoopGroup> groups = new ArrayList<>();
    private final EventLoop loop;

    private final ChannelGroup clients;
    private @Nullable Channel socket;
    private volatile @Nullable UdpSockets udp;

    /** @param threadName for the event loop that accepts connections and reads datagrams */
    public ServerPort(String threadName) {
        loop = newLoop(threadName);
        clients = new DefaultChannelGroup(loop);
    }

    /** Creates another event loop, for a service that moves its connections there. It stops when the port closes. */
    public EventLoop newLoop(String name) {
        var group =
                new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(name, true), NettyTransport.ioHandlers());
        groups.add(group);
        return group.next();
    }

    public EventLoop loop() {
        return loop;
    }

    /**
     * Binds TCP and UDP, and returns the bound address. Port 0 means any free port; if none is free for UDP, only TCP
     * is bound.
     *
     * @throws IOException with a message for the operator
     */
    public InetSocketAddress open(
            InetSocketAddress wanted, ConnectionAcceptor acceptor, BiConsumer<byte[], InetSocketAddress> onDatagram)
            throws IOException {
        if (wanted.getPort() != 0) {
            return openBoth(wanted, acceptor, onDatagram);
        }
        return openAny(wanted, portsToTry(), acceptor, onDatagram);
    }

    /**
     * Port 0, and then random ports. The system picks a port that is free for TCP only. Windows assigns ports in
     * sequence and reserves UDP ports in blocks of 100, so asking it again would fail as the first try did.
     */
    static int[] portsToTry() {
        return IntStream.concat(
                        IntStream.of(0), new SplittableRandom().ints(RANDOM_PORT_TRIES, LOWEST_RANDOM_PORT, 65_536))
                .toArray();
    }

    InetSocketAddress openAny(
            InetSocketAddress wanted,
            int[] ports,
            ConnectionAcceptor acceptor,
            BiConsumer<byte[], InetSocketAddress> onDatagram)
            throws IOException {
        for (int port : ports) {
            try {
                return openBoth(new InetSocketAddress(wanted.getAddress(), port), acceptor, onDatagram);
            } catch (IOException taken) {
                LOG.debug("{}", taken.getMessage());
            }
        }
        InetSocketAddress address = openTcp(wanted, acceptor);
        LOG.warn("No port was free for UDP, so players use TCP alone. Check whether a firewall forbids UDP sockets.");
        return address;
    }

    private InetSocketAddress openBoth(
            InetSocketAddress wanted, ConnectionAcceptor acceptor, BiConsumer<byte[], InetSocketAddress> onDatagram)
            throws IOException {
        Channel tcp = bindTcp(wanted, acceptor);
        InetSocketAddress address = addressOf(tcp, wanted);
        try {
            udp = UdpSockets.bind(loop, address, onDatagram);
        } catch (IOException taken) {
            tcp.close().awaitUninterruptibly();
            throw bindFailure(address, " for UDP", taken);
        }
        accept(tcp);
        return address;
    }

    /** Like {@link #open}, but binds TCP only. */
    public InetSocketAddress openTcp(InetSocketAddress wanted, ConnectionAcceptor acceptor) throws IOException {
        Channel tcp = bindTcp(wanted, acceptor);
        accept(tcp);
        return addressOf(tcp, wanted);
    }

    private void accept(Channel tcp) {
        socket = tcp;
        tcp.config().setAutoRead(true);
    }

    /** Connections wait in the backlog until {@link #accept} is called. */
    private Channel bindTcp(InetSocketAddress wanted, ConnectionAcceptor acceptor) throws IOException {
        ChannelFuture tcp = new ServerBootstrap()
                .group(loop)
                .channel(NettyTransport.serverChannel())
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        clients.add(channel);
                        UdpSockets sockets = udp;
                        if (sockets != null) {
                            sockets.listenOn(channel.localAddress().getAddress());
                        }
                        acceptor.serve(channel, channel.remoteAddress());
                    }
                })
                .bind(wanted)
                .awaitUninterruptibly();
        if (!tcp.isSuccess()) {
            throw bindFailure(wanted, "", tcp.cause());
        }
        return tcp.channel();
    }

    // The socket would report 0.0.0.0 as ::, which is not what the operator asked for.
    private static InetSocketAddress addressOf(Channel bound, InetSocketAddress wanted) {
        return new InetSocketAddress(wanted.getAddress(), ((InetSocketAddress) bound.localAddress()).getPort());
    }

    private static IOException bindFailure(InetSocketAddress wanted, String purpose, Throwable cause) {
        return new UserIOException(
                UserMessage.of(
                        "Cannot listen on %s%s (%s). Choose a free port and an address of this machine.",
                        NetUtil.toSocketAddressString(wanted), purpose, cause.getMessage()),
                cause);
    }

    /** Creates a sender for use on the given thread. All senders share the port's UDP sockets. */
    public DatagramSender newDatagramSender(EventExecutor thread) {
        Sendmmsg sendmmsg = Sendmmsg.create();
        var batcher = new DatagramBatcher(thread, (local, queue) -> {
            UdpSockets sockets = udp;
            SharedUdpSocket from = sockets == null ? null : sockets.at(local);
            return from == null ? queue.size() : from.send(queue, sendmmsg);
        });
        var unused = thread.terminationFuture().addListener(ended -> {
            batcher.release();
            if (sendmmsg != null) {
                sendmmsg.release();
            }
        });
        return batcher;
    }

    public void stopAccepting() {
        if (socket != null) {
            socket.close().awaitUninterruptibly();
        }
    }

    /** Waits briefly for closing connections to send their reason, and then stops the event loops. */
    public void close() {
        clients.newCloseFuture().awaitUninterruptibly(CLOSE_TIMEOUT.toMillis());
        for (EventLoopGroup group : groups) {
            group.shutdownGracefully(0, CLOSE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                    .awaitUninterruptibly(CLOSE_TIMEOUT.toMillis());
        }
    }
}
