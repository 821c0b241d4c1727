package dev.ninegrid.server.social;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.Backoff;
import dev.ninegrid.protocol.net.OutboundConnection;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.text.UntrustedText;
import io.netty.channel.Channel;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The link to a chat service in another process. It reconnects indefinitely, and logs each new cause of failure once. */
public final class RemoteChatServiceLink implements ChatServiceLink {
    private static final Logger LOG = LoggerFactory.getLogger(RemoteChatServiceLink.class);

    private final EventExecutor loop;
    private final RemoteChatConfig service;
    private final Dialer dialer;
    private final Backoff backoff;
    private final CompletableFuture<Void> firstTry = new CompletableFuture<>();
    private String lastProblem = "";
    private volatile boolean closed;

    /** Its future fails with a message for the operator. */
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
                                    new ServiceConnection(listener, socket).begin();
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

    /** One connection to the service, until it fails and the next one is dialled. */
    private final class ServiceConnection extends OutboundConnection {
        private final LinkListener listener;
        private final Socket socket;
        private boolean up;

        ServiceConnection(LinkListener listener, Socket socket) {
            super(loop, Protocol.MAX_INNER_MESSAGE_BYTES);
            this.listener = listener;
            this.socket = socket;
        }

        void begin() {
            start(
                    socket.channel(),
                    Wire.Hello.newBuilder()
                            .setService(Wire.Hello.Service.CHAT_HOST)
                            .setGameServer(service.name())
                            .setTicket(ByteString.copyFromUtf8(service.secret())));
        }

        @Override
        protected void write(Channel to, Wire.ClientMessage message) {
            if (!closed) {
                super.write(to, message);
            }
        }

        @Override
        protected void onMessage(Wire.ServerMessage message) throws InvalidProtocolBufferException {
            if (message.getClosed().getCode() == Code.TLS_REQUIRED
                    && socket.fingerprint().isEmpty()) {
                close();
                dial(listener, true);
            } else if (message.hasClosed()) {
                end(
                        message.getClosed().getCode() == Code.STOPPING
                                ? "It has stopped."
                                : UntrustedText.clean(message.getClosed().getReason()));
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
                    chatPassFor(message.getHoldings()),
                    message.getHoldings().getOrdersList(),
                    orders -> send(Wire.ClientMessage.newBuilder().setInner(orders.toByteString())));
            firstTry.complete(null);
        }

        /** The address that players are given. An empty host means the host at which they reached this server. */
        private Wire.ChatPass chatPassFor(Inner.Holdings holdings) {
            var pass = Wire.ChatPass.newBuilder().setFingerprint(socket.fingerprint());
            return (holdings.getPublicHost().isEmpty()
                            ? pass.setHost(socket.isOnThisMachine() ? "" : service.host())
                                    .setPort(service.port())
                            : pass.setHost(holdings.getPublicHost()).setPort(holdings.getPublicPort()))
                    .build();
        }

        @Override
        protected void onSilence() {
            end("Nothing has come from it for " + Protocol.SILENCE_LIMIT.toSeconds() + " seconds.");
        }

        @Override
        protected void onDisconnect() {
            end("It has hung up.");
        }

        @Override
        public void fail(Throwable cause) {
            end("The link failed (" + UntrustedText.clean(cause.toString()) + ").");
        }

        private void end(String problem) {
            if (!isClosed()) {
                close();
                if (up) {
                    listener.down();
                }
                retry(listener, problem);
            }
        }
    }
}
