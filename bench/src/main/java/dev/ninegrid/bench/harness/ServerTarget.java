package dev.ninegrid.bench.harness;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.MessageDecoder;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A server on loopback, and the event loop on which its clients run. */
public record ServerTarget(
        EventLoop loop, int port, @Nullable SslContext tls) {
    public static ServerTarget of(int port, boolean tls) throws SSLException {
        return new ServerTarget(
                new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("bare", true), EpollIoHandler.newFactory())
                        .next(),
                port,
                tls
                        ? SslContextBuilder.forClient()
                                .trustManager(InsecureTrustManagerFactory.INSTANCE)
                                .endpointIdentificationAlgorithm(null)
                                .build()
                        : null);
    }

    /** Connects with Ninegrid's message decoder. A failure to connect completes the future exceptionally. */
    public void dial(ChannelHandler talk, CompletableFuture<?> outcome) {
        dial(outcome, new MessageDecoder(Wire.ServerMessage.parser(), Protocol.MAX_SERVER_MESSAGE_BYTES), talk);
    }

    public void dial(CompletableFuture<?> outcome, ChannelHandler... handlers) {
        var unused = new Bootstrap()
                .group(loop)
                .channel(EpollSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (tls != null) {
                            channel.pipeline().addLast(tls.newHandler(channel.alloc()));
                        }
                        channel.pipeline().addLast(handlers);
                    }
                })
                .connect(InetAddress.getLoopbackAddress(), port)
                .addListener(connected -> {
                    if (!connected.isSuccess()) {
                        outcome.completeExceptionally(connected.cause());
                    }
                });
    }
}
