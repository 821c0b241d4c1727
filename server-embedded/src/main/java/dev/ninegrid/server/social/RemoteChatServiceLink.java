package dev.ninegrid.server.social;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.Backoff;
import dev.ninegrid.protocol.net.MessageDecoder;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** To a chat service in another process. It tries for ever, and logs each new reason for failing once. */
public final class RemoteChatServiceLink implements ChatServiceLink {
    private static final Logger LOG = LoggerFactory.getLogger(RemoteChatServiceLink.class);

    private final EventExecutor loop;
    private final RemoteChatConfig service;
    private final Dialer dialer;
    private final Backoff backoff;
    private final CompletableFuture<Void> firstTry = new CompletableFuture<>();
    private String lastProblem = "";
    private volatile boolean closed;

    /** Its future fails with a sentence for the operator. */
    public interface Dialer {
        CompletableFuture<Socket> dial(boolean tlsAskedFor);
    }

    /** The fingerprint is empty without TLS. */
    public record Socket(Channel channel, String fingerprint, boolean isOnThisMachine) {}

    public RemoteChatServiceLink(EventExecutor loop, RemoteChatConfig service, Dialer dialer) {
        this.loop = loop;
        this.service = service;
        this.dialer = dialer;
        backoff = new Backoff(service.name().hashCode());
    }

    @Override
    public CompletableFuture<Void> open(LinkListener listener) {
        dial(listener, false);
        return firstTry;
    }

    @Override
    public void close() {
        closed = true;
    }

    private void dial(LinkListener listener, boolean tls) {
        if (!closed) {
            var unused = dialer.dial(tls)
                    .whenCompleteAsync(
                            (socket, failure) -> {
                                if (socket != null) {
                                    new Call(listener, socket).begin();
                                } else {
                                    retry(listener, String.valueOf(failure.getMessage()));
                                }
                            },
                            loop);
        }
    }

    private void retry(LinkListener listener, String problem) {
        if (!closed && !problem.equals(lastProblem)) {
            lastProblem = problem;
            LOG.error(
                    "The chat service at {} cannot be used. {} Play goes on, and it is tried again.", service, problem);
        }
        firstTry.complete(null);
        var unused = loop.schedule(() -> dial(listener, false), backoff.next().toNanos(), TimeUnit.NANOSECONDS);
    }

    private final class Call extends SimpleChannelInboundHandler<Wire.ServerMessage> {
        private final LinkListener listener;
        private final Socket socket;
        private @Nullable Future<?> heartbeat;
        private int quietBeats;
        private boolean up;
        private boolean ended;

        Call(LinkListener listener, Socket socket) {
            this.listener = listener;
            this.socket = socket;
        }

        void begin() {
            socket.channel()
                    .pipeline()
                    .addLast(new MessageDecoder(Wire.ServerMessage.parser(), Protocol.MAX_INNER_MESSAGE_BYTES), this);
            long period = Protocol.PING_PERIOD.toNanos();
            heartbeat = loop.scheduleWithFixedDelay(this::beat, period, period, TimeUnit.NANOSECONDS);
            send(Wire.ClientMessage.newBuilder()
                    .setHello(Wire.Hello.newBuilder()
                            .setVersion(Protocol.VERSION)
                            .setService(Wire.Hello.Service.CHAT_HOST)
                            .setGameServer(service.name())
                            .setTicket(ByteString.copyFromUtf8(service.secret()))));
        }

        private void beat() {
            if (++quietBeats > Protocol.SILENCE_LIMIT.dividedBy(Protocol.PING_PERIOD)) {
                end("Nothing has come from it for " + Protocol.SILENCE_LIMIT.toSeconds() + " seconds.");
            } else {
                send(Wire.ClientMessage.newBuilder().setPing(Wire.Ping.getDefaultInstance()));
            }
        }

        private void send(Wire.ClientMessage.Builder message) {
            if (!closed) {
                var unused = socket.channel()
                        .writeAndFlush(MessageEncoder.encode(socket.channel().alloc(), message.build()));
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, Wire.ServerMessage message)
                throws InvalidProtocolBufferException {
            if (ended) {
                return;
            }
            quietBeats = 0;
            if (message.getClosed().getCode() == Code.TLS_REQUIRED
                    && socket.fingerprint().isEmpty()) {
                hangUp();
                dial(listener, true);
            } else if (message.hasClosed()) {
                end(
                        message.getClosed().getCode() == Code.STOPPING
                                ? "It has stopped."
                                : PlayerText.clean(message.getClosed().getReason()));
            } else if (message.hasInner()) {
                take(Inner.FromChat.parseFrom(message.getInner()));
            }
        }

        private void take(Inner.FromChat message) {
            if (!message.hasHoldings()) {
                listener.receive(message);
                return;
            }
            up = true;
            backoff.reset();
            LOG.atLevel(lastProblem.isEmpty() ? Level.INFO : Level.WARN)
                    .log("The chat service at {} is in use.", service);
            lastProblem = "";
            listener.up(
                    doorIn(message.getHoldings()),
                    message.getHoldings().getOrdersList(),
                    orders -> send(Wire.ClientMessage.newBuilder().setInner(orders.toByteString())));
            firstTry.complete(null);
        }

        /** To players, a service on this machine is wherever they reached this server. */
        private Wire.ChatPass doorIn(Inner.Holdings holdings) {
            var door = Wire.ChatPass.newBuilder().setFingerprint(socket.fingerprint());
            return (holdings.getPublicHost().isEmpty()
                            ? door.setHost(socket.isOnThisMachine() ? "" : service.host())
                                    .setPort(service.port())
                            : door.setHost(holdings.getPublicHost()).setPort(holdings.getPublicPort()))
                    .build();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            end("It has hung up.");
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            end("The link failed (" + PlayerText.clean(cause.toString()) + ").");
        }

        private void end(String problem) {
            if (!ended) {
                hangUp();
                if (up) {
                    listener.down();
                }
                retry(listener, problem);
            }
        }

        private void hangUp() {
            ended = true;
            if (heartbeat != null) {
                heartbeat.cancel(false);
            }
            var unused = socket.channel().close();
        }
    }
}
