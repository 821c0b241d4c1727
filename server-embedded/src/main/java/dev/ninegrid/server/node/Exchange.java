package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import dev.ninegrid.server.net.Denial;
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
final class Exchange {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    final Fabric fabric;
    final EventExecutor loop;
    final Members members;
    final long self;

    private final Map<Long, Question> open = new LinkedHashMap<>();
    private long lastQuestion;

    private record Question(long node, CompletableFuture<Nodes.Reply> reply) {}

    Exchange(Fabric fabric, EventExecutor loop) {
        this.fabric = fabric;
        this.loop = loop;
        members = new Members(loop.ticker());
        self = fabric.self().id();
    }

    static Note.Builder note(Nodes.ToGate.Builder message) {
        return Note.newBuilder().setToGate(message);
    }

    static Note.Builder note(Nodes.ToHead.Builder message) {
        return Note.newBuilder().setToHead(message);
    }

    void send(long node, Note.Builder note) {
        fabric.send(node, note.build());
    }

    void sendToAll(List<Members.Member> nodes, Note.Builder note) {
        Note built = note.build();
        nodes.forEach(member -> fabric.send(member.id(), built));
    }

    /** It fails with a {@link Denial} if the node goes first. */
    CompletableFuture<Nodes.Reply> askPatiently(long node, Note.Builder note) {
        if (!members.has(node)) {
            return CompletableFuture.failedFuture(unanswered());
        }
        long number = ++lastQuestion;
        var reply = new CompletableFuture<Nodes.Reply>();
        open.put(number, new Question(node, reply));
        var unused = reply.whenComplete((answer, failure) -> open.remove(number));
        send(node, note.setQuestion(number));
        return reply;
    }

    /** It also fails after a few seconds. */
    CompletableFuture<Nodes.Reply> ask(long node, Note.Builder note) {
        CompletableFuture<Nodes.Reply> reply = askPatiently(node, note);
        Future<?> timer = loop.schedule(
                () -> reply.completeExceptionally(unanswered()), PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        return reply.whenComplete((answer, failure) -> timer.cancel(false));
    }

    /** Gives the replies of those that answer. */
    CompletableFuture<List<Nodes.Reply>> askAll(Stream<Long> nodes, Note.Builder note) {
        List<CompletableFuture<Optional<Nodes.Reply>>> replies = nodes.map(
                        node -> ask(node, note).thenApply(Optional::of).exceptionally(silent -> Optional.empty()))
                .toList();
        return CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
                .thenApply(all ->
                        replies.stream().flatMap(reply -> reply.join().stream()).toList());
    }

    private static Denial unanswered() {
        return Denial.unavailable("A part of the server does not answer just now. Try again in a while.");
    }

    void reply(Incoming question, Nodes.Reply.Builder reply) {
        if (question.note().getQuestion() != 0) {
            send(
                    question.from(),
                    Note.newBuilder().setQuestion(question.note().getQuestion()).setReply(reply));
        }
    }

    void reply(Incoming question, boolean yes) {
        reply(question, Nodes.Reply.newBuilder().setYes(yes));
    }

    void refuse(Incoming question) {
        reply(question, Nodes.Reply.newBuilder().setFailure(unanswered().getMessage()));
    }

    void replyLater(Incoming question, CompletableFuture<Nodes.Reply.Builder> reply) {
        var unused = reply.whenComplete((answer, failure) -> {
            if (answer != null) {
                reply(question, answer);
            } else {
                refuse(question);
            }
        });
    }

    void takeReply(Note note) {
        Question question = open.get(note.getQuestion());
        if (question == null) {
            return;
        }
        if (note.getReply().getFailure().isEmpty()) {
            question.reply().complete(note.getReply());
        } else {
            question.reply()
                    .completeExceptionally(Denial.unavailable(note.getReply().getFailure()));
        }
    }

    void gone(long node) {
        members.remove(node);
        List.copyOf(open.values()).stream()
                .filter(question -> question.node() == node)
                .forEach(question -> question.reply().completeExceptionally(unanswered()));
    }

    void after(Duration delay, Runnable task) {
        var unused = loop.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    long now() {
        return loop.ticker().nanoTime();
    }
}
