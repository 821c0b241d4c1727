package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import dev.ninegrid.server.net.RequestRefusedException;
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

/** Sends notes to the members, and matches replies to questions. Any thread may send, but only the gate's may ask. */
public final class NodeRpc {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    public final ClusterTransport transport;
    public final EventExecutor loop;
    public final ClusterMembers members;
    public final long self;

    private final Map<Long, PendingRequest> open = new LinkedHashMap<>();
    private long lastQuestion;

    private record PendingRequest(long node, CompletableFuture<Nodes.Reply> reply) {}

    public NodeRpc(ClusterTransport transport, EventExecutor loop) {
        this.transport = transport;
        this.loop = loop;
        members = new ClusterMembers(loop.ticker());
        self = transport.self().id();
    }

    public static Note.Builder note(Nodes.ToGate.Builder message) {
        return Note.newBuilder().setToGate(message);
    }

    public static Note.Builder note(Nodes.ToHead.Builder message) {
        return Note.newBuilder().setToHead(message);
    }

    public void send(long node, Note.Builder note) {
        transport.send(node, note.build());
    }

    public void sendToAll(List<ClusterMembers.ClusterMember> nodes, Note.Builder note) {
        Note built = note.build();
        nodes.forEach(member -> transport.send(member.id(), built));
    }

    /** It fails with a {@link RequestRefusedException} if the node goes first. */
    public CompletableFuture<Nodes.Reply> askWithoutTimeout(long node, Note.Builder note) {
        if (!members.has(node)) {
            return CompletableFuture.failedFuture(unanswered());
        }
        long number = ++lastQuestion;
        var reply = new CompletableFuture<Nodes.Reply>();
        open.put(number, new PendingRequest(node, reply));
        var unused = reply.whenComplete((answer, failure) -> open.remove(number));
        send(node, note.setQuestion(number));
        return reply;
    }

    /** It also fails after a few seconds. */
    public CompletableFuture<Nodes.Reply> ask(long node, Note.Builder note) {
        CompletableFuture<Nodes.Reply> reply = askWithoutTimeout(node, note);
        Future<?> timer = loop.schedule(
                () -> reply.completeExceptionally(unanswered()), PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        return reply.whenComplete((answer, failure) -> timer.cancel(false));
    }

    /** Gives the replies of those that answer. */
    public CompletableFuture<List<Nodes.Reply>> askAll(Stream<Long> nodes, Note.Builder note) {
        List<CompletableFuture<Optional<Nodes.Reply>>> replies = nodes.map(
                        node -> ask(node, note).thenApply(Optional::of).exceptionally(silent -> Optional.empty()))
                .toList();
        return CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
                .thenApply(all ->
                        replies.stream().flatMap(reply -> reply.join().stream()).toList());
    }

    private static RequestRefusedException unanswered() {
        return RequestRefusedException.unavailable(
                "A part of the server does not answer just now. Try again in a while.");
    }

    public void reply(ReceivedMessage question, Nodes.Reply.Builder reply) {
        if (question.note().getQuestion() != 0) {
            send(
                    question.from(),
                    Note.newBuilder().setQuestion(question.note().getQuestion()).setReply(reply));
        }
    }

    public void reply(ReceivedMessage question, boolean yes) {
        reply(question, Nodes.Reply.newBuilder().setYes(yes));
    }

    public void refuse(ReceivedMessage question) {
        reply(question, Nodes.Reply.newBuilder().setFailure(unanswered().getMessage()));
    }

    public void replyLater(ReceivedMessage question, CompletableFuture<Nodes.Reply.Builder> reply) {
        var unused = reply.whenComplete((answer, failure) -> {
            if (answer != null) {
                reply(question, answer);
            } else {
                refuse(question);
            }
        });
    }

    public void takeReply(Note note) {
        PendingRequest question = open.get(note.getQuestion());
        if (question == null) {
            return;
        }
        if (note.getReply().getFailure().isEmpty()) {
            question.reply().complete(note.getReply());
        } else {
            question.reply()
                    .completeExceptionally(
                            RequestRefusedException.unavailable(note.getReply().getFailure()));
        }
    }

    public void gone(long node) {
        members.remove(node);
        List.copyOf(open.values()).stream()
                .filter(question -> question.node() == node)
                .forEach(question -> question.reply().completeExceptionally(unanswered()));
    }

    public void after(Duration delay, Runnable task) {
        var unused = loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    public long now() {
        return loop.ticker().nanoTime();
    }
}
