package dev.ninegrid.server.net;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses real sockets, since the direct write that bypasses Netty's queue exists only there. */
@Tag("slow")
class ConnectionWriterTest {
    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NettyTransport.ioHandlers());
    private final CompletableFuture<Channel> accepted = new CompletableFuture<>();

    @AfterEach
    void stop() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bytesStayWholeAndInOrderAsTheSocketFillsAndDrains(boolean tls) throws Exception {
        var random = new SplittableRandom(1);
        try (Socket client = connect(tls)) {
            ConnectionWriter writer = writer();
            for (int round = 0; round < 20; round++) {
                var sent = new ByteArrayOutputStream();
                int past = 0;
                while (past < 5) {
                    byte[] bytes = new byte[random.nextInt(1, round % 2 == 0 ? 900 : 20_000)];
                    random.nextBytes(bytes);
                    sent.writeBytes(bytes);
                    past += backlogAfter(writer, bytes) > 0 ? 1 : 0;
                }

                assertArrayEquals(sent.toByteArray(), client.getInputStream().readNBytes(sent.size()));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatIsSentToAClosedSocketReachesNobodyWhoComesLater(boolean tls) throws Exception {
        ConnectionWriter stale;
        try (Socket client = connect(tls)) {
            stale = writer();
            backlogAfter(stale, new byte[] {1});
            assertEquals(1, client.getInputStream().read());
            accepted.get().close().sync();
        }

        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var near = new Socket(listener.getInetAddress(), listener.getLocalPort());
                Socket far = listener.accept()) {
            backlogAfter(stale, new byte[] {1});
            backlogAfter(stale, new byte[] {1});
            near.getOutputStream().write(2);
            far.getOutputStream().write(3);

            assertEquals(
                    List.of(2, 3),
                    List.of(far.getInputStream().read(), near.getInputStream().read()));
        }
    }

    private int backlogAfter(ConnectionWriter writer, byte[] bytes) throws Exception {
        return loop.submit(() -> {
                    writer.sendDelimited(bytes);
                    return writer.backlog();
                })
                .get();
    }

    private ConnectionWriter writer() throws Exception {
        Channel channel = accepted.get();
        return loop.submit(() -> {
                    var writer = new ConnectionWriter(channel, () -> fail("It overflowed."));
                    writer.enableDirectWrites();
                    return writer;
                })
                .get();
    }

    private Socket connect(boolean tls) throws Exception {
        ServerTls certificate = ServerTls.temporary(Runnable::run);
        var address = (InetSocketAddress) new ServerBootstrap()
                .group(loop)
                .channel(NettyTransport.serverChannel())
                .childOption(ChannelOption.SO_SNDBUF, 64 * 1024)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (tls) {
                            channel.pipeline().addLast(certificate.newHandler());
                        }
                        channel.pipeline().addLast(new SimpleChannelInboundHandler<>() {
                            @Override
                            protected void channelRead0(ChannelHandlerContext context, Object greeting) {
                                accepted.complete(channel);
                            }
                        });
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .sync()
                .channel()
                .localAddress();
        SSLContext trusting = SSLContext.getInstance("TLSv1.3");
        trusting.init(null, InsecureTrustManagerFactory.INSTANCE.getTrustManagers(), null);
        Socket client = tls ? trusting.getSocketFactory().createSocket() : new Socket();
        client.setReceiveBufferSize(128 * 1024);
        client.connect(address);
        client.getOutputStream().write(0);
        accepted.get();
        return client;
    }
}
