package dev.ninegrid.bench.hosting;

import dev.ninegrid.protocol.MessageDecoder;
import dev.ninegrid.protocol.MessageEncoder;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Bounds;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A player who keeps no replica, so that hundreds cost little and frames can be timed as they arrive. It pings, and clicks near the town's square unless it roams. */
final class BarePlayer {
    private final Target target;
    private final LongConsumer onFrame;
    private final RandomGenerator random;
    private Bounds haunt = new Bounds(55_000, 55_000, 78_000, 78_000);
    private Consumer<Wire.ChatPass> onChatPass = pass -> {};
    private boolean readsRarely;
    private Wire.RealmRequest request;
    private volatile @Nullable Channel gate;

    /** A server on loopback, and the thread on which to talk to it. */
    record Target(EventLoop loop, int port, @Nullable SslContext tls) {
        static Target of(int port, boolean tls) throws SSLException {
            EventLoop loop = new MultiThreadIoEventLoopGroup(
                            1, new DefaultThreadFactory("bare", true), NioIoHandler.newFactory())
                    .next();
            return new Target(
                    loop,
                    port,
                    tls
                            ? SslContextBuilder.forClient()
                                    .trustManager(InsecureTrustManagerFactory.INSTANCE)
                                    .endpointIdentificationAlgorithm(null)
                                    .build()
                            : null);
        }

        /** A failure to connect goes to the future. */
        void dial(ChannelHandler talk, CompletableFuture<?> outcome) {
            var unused = new Bootstrap()
                    .group(loop)
                    .channel(NioSocketChannel.class)
                    .option(ChannelOption.TCP_NODELAY, true)
                    .handler(new ChannelInitializer<>() {
                        @Override
                        protected void initChannel(Channel channel) {
                            if (tls != null) {
                                channel.pipeline().addLast(tls.newHandler(channel.alloc()));
                            }
                            channel.pipeline()
                                    .addLast(
                                            new MessageDecoder(
                                                    Wire.ServerMessage.parser(), Protocol.MAX_SERVER_MESSAGE_BYTES),
                                            talk);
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

    /** With an empty password it is a guest, and otherwise it registers. */
    BarePlayer(Target target, String name, String password, LongConsumer onFrame) {
        this.target = target;
        this.onFrame = onFrame;
        random = new SplittableRandom(name.hashCode());
        request = Wire.RealmRequest.newBuilder()
                .setKind(password.isEmpty() ? Wire.RealmRequest.Kind.GUEST : Wire.RealmRequest.Kind.REGISTER)
                .setName(name)
                .setPassword(password)
                .build();
    }

    /** It reads its frames only when it clicks, since thousands who read each at once would take a core from the server. */
    BarePlayer roaming(Bounds area, Consumer<Wire.ChatPass> chat) {
        readsRarely = true;
        haunt = area;
        onChatPass = chat;
        return this;
    }

    /** Goes by way of the realm, as the real client does. It completes when the first frame has come. */
    CompletableFuture<Channel> join() {
        var joined = new CompletableFuture<Channel>();
        dial(Wire.Hello.newBuilder().setService(Wire.Hello.Service.REALM), joined);
        return joined;
    }

    /** Closes the connection, with no logout. */
    void cut() {
        var unused = Objects.requireNonNull(gate).close();
    }

    boolean isConnected() {
        Channel channel = gate;
        return channel != null && channel.isOpen();
    }

    private void dial(Wire.Hello.Builder hello, CompletableFuture<Channel> joined) {
        target.dial(new Talk(hello, joined), joined);
    }

    private final class Talk extends SimpleChannelInboundHandler<Wire.ServerMessage> {
        private final Wire.Hello.Builder hello;
        private final CompletableFuture<Channel> joined;
        private int pongsHeard;
        private int lastInput;

        Talk(Wire.Hello.Builder hello, CompletableFuture<Channel> joined) {
            this.hello = hello;
            this.joined = joined;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            send(context, Wire.ClientMessage.newBuilder().setHello(hello.setVersion(Protocol.VERSION)));
            stirLater(context);
        }

        private void stirLater(ChannelHandlerContext context) {
            var unused = context.executor()
                    .schedule(() -> stir(context), random.nextInt(1_000, 3_000), TimeUnit.MILLISECONDS);
        }

        private void stir(ChannelHandlerContext context) {
            if (context.channel().isOpen()) {
                send(
                        context,
                        Wire.ClientMessage.newBuilder()
                                .setPing(Wire.Ping.newBuilder().setPongsHeard(pongsHeard)));
                if (context.channel().equals(gate)) {
                    context.channel().config().setAutoRead(true);
                    var goal = Wire.Point.newBuilder()
                            .setX(random.nextInt(haunt.minX(), haunt.maxX()))
                            .setY(random.nextInt(haunt.minY(), haunt.maxY()));
                    send(
                            context,
                            Wire.ClientMessage.newBuilder()
                                    .setInputs(Wire.Inputs.newBuilder()
                                            .addList(Wire.Input.newBuilder()
                                                    .setSequence(++lastInput)
                                                    .setWalkTo(goal))));
                }
                stirLater(context);
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, Wire.ServerMessage message) {
            switch (message.getKindCase()) {
                case SERVER_INFO ->
                    send(context, Wire.ClientMessage.newBuilder().setRealmRequest(request));
                case TICKET -> {
                    Wire.RealmRequest.Builder again =
                            request.toBuilder().setSession(message.getTicket().getSession());
                    request = (request.getPassword().isEmpty()
                                    ? again
                                    : again.setKind(Wire.RealmRequest.Kind.LOG_IN)
                                            .clearPassword())
                            .build();
                    var unused = context.close();
                    dial(
                            Wire.Hello.newBuilder()
                                    .setService(Wire.Hello.Service.GATE)
                                    .setTicket(message.getTicket().getTicket()),
                            joined);
                }
                case FRAME -> {
                    gate = context.channel();
                    joined.complete(context.channel());
                    onFrame.accept(message.getFrame().getNumber());
                }
                case CHAT_PASS -> onChatPass.accept(message.getChatPass());
                case PONG -> pongsHeard++;
                case CLOSED ->
                    exceptionCaught(context, new IOException(message.getClosed().getReason()));
                default -> {}
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            if (readsRarely && lastInput > 0) {
                context.channel().config().setAutoRead(false);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            joined.completeExceptionally(cause);
            var unused = context.close();
        }

        private void send(ChannelHandlerContext context, Wire.ClientMessage.Builder message) {
            var unused = context.writeAndFlush(MessageEncoder.encode(context.alloc(), message.build()))
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        }
    }
}
