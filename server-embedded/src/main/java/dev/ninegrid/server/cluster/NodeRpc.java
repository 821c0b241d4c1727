package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Sends messages to other nodes and matches replies to requests. Any thread may send, but only the gate's may ask. */
public final class NodeRpc {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final ClusterTransport transport;
    private final EventExecutor loop;
    private final ClusterMembers members;
    private final long self;

    private final Map<Long, PendingRequest> open = new LinkedHashMap<>();
    private long lastRequestId;

    private record PendingRequest(long node, CompletableFuture<Nodes.Reply> reply) {}

    public NodeRpc(ClusterTransport transport, EventExecutor loop) {
        this.transport = transport;
        this.loop = loop;
        members = new ClusterMembers(loop.ticker());
        self = transport.self().id();
    }

    public ClusterTransport transport() {
        return transport;
    }

    /** The control thread. */
    public EventExecutor loop() {
        return loop;
    }

    public ClusterMembers members() {
        return members;
    }

    /** This node's id. */
    public long self() {
        return self;
    }

    public static NodeMessage.Builder envelope(Nodes.ToGate.Builder message) {
        return NodeMessage.newBuilder().setToGate(message);
    }

    public static NodeMessage.Builder envelope(Nodes.ToCoordinator.Builder message) {
        return NodeMessage.newBuilder().setToCoordinator(message);
    }

    public void send(long node, NodeMessage.Builder envelope) {
        transport.send(node, envelope.build());
    }

    public void sendToAll(List<ClusterMembers.ClusterMember> nodes, NodeMessage.Builder envelope) {
        NodeMessage built = envelope.build();
        nodes.forEach(member -> transport.send(member.id(), built));
    }

    /** Sends a request. The future fails if the node leaves the cluster before it replies. */
    public CompletableFuture<Nodes.Reply> askWithoutTimeout(long node, NodeMessage.Builder envelope) {
        if (!members.has(node)) {
            return CompletableFuture.failedFuture(unanswered());
        }
        long number = ++lastRequestId;
        var reply = new CompletableFuture<Nodes.Reply>();
        open.put(number, new PendingRequest(node, reply));
        var unused = reply.whenComplete((answer, failure) -> open.remove(number));
        send(node, envelope.setRequestId(number));
        return reply;
    }

    /** Sends a request. The future fails if the node leaves or does not reply within a few seconds. */
    public CompletableFuture<Nodes.Reply> ask(long node, NodeMessage.Builder envelope) {
        CompletableFuture<Nodes.Reply> reply = askWithoutTimeout(node, envelope);
        Future<?> timer =
                loop.schedule(() -> reply.completeExceptionally(unanswered()), TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
        return reply.whenComplete((answer, failure) -> timer.cancel(false));
    }

    /** Sends a request to several nodes, and collects the replies of those that answer in time. */
    public CompletableFuture<List<Nodes.Reply>> askAll(Stream<Long> nodes, NodeMessage.Builder envelope) {
        List<CompletableFuture<Optional<Nodes.Reply>>> replies = nodes.map(
                        node -> ask(node, envelope).thenApply(Optional::of).exceptionally(silent -> Optional.empty()))
                .toList();
        return CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
                .thenApply(all ->
                        replies.stream().flatMap(reply -> reply.join().stream()).toList());
    }

    private static RequestRefusedException unanswered() {
        return RequestRefusedException.unavailable(
                UserMessage.of("A part of the server does not answer just now. Try again in a while."));
    }

    public void reply(ReceivedMessage request, Nodes.Reply.Builder reply) {
        if (request.envelope().getRequestId() != 0) {
            send(
                    request.from(),
                    NodeMessage.newBuilder()
                            .setRequestId(request.envelope().getRequestId())
                            .setReply(reply));
        }
    }

    public void reply(ReceivedMessage request, boolean yes) {
        reply(request, Nodes.Reply.newBuilder().setYes(yes));
    }

    public void refuse(ReceivedMessage request) {
        reply(request, Nodes.Reply.newBuilder().setFailure(unanswered().getMessage()));
    }

    public void replyLater(ReceivedMessage request, CompletableFuture<Nodes.Reply.Builder> reply) {
        var unused = reply.whenComplete((answer, failure) -> {
            if (answer != null) {
                reply(request, answer);
            } else {
                refuse(request);
            }
        });
    }

    public void takeReply(NodeMessage envelope) {
        PendingRequest request = open.get(envelope.getRequestId());
        if (request == null) {
            return;
        }
        if (envelope.getReply().getFailure().isEmpty()) {
            request.reply().complete(envelope.getReply());
        } else {
            request.reply().completeExceptionally(unanswered());
        }
    }

    public void gone(long node) {
        members.remove(node);
        List.copyOf(open.values()).stream()
                .filter(request -> request.node() == node)
                .forEach(request -> request.reply().completeExceptionally(unanswered()));
    }

    public void after(Duration delay, Runnable task) {
        var unused = loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    public long now() {
        return loop.ticker().nanoTime();
    }
}
