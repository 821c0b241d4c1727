package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The chat service's state for one game server. The members and groups that the game server has created are kept for a
 * while after its link is lost.
 */
final class GameServerSession {
    private static final Logger LOG = LoggerFactory.getLogger(GameServerSession.class);

    private final String name;
    private final RecipientRegistry registry;
    private final LinePublisher publisher;
    private final EventExecutor loop;
    private final Duration keep;
    private final Map<Long, CompletableFuture<Inner.Reply>> pendingQueries = new HashMap<>();
    private @Nullable Consumer<Inner.FromChat> link;
    private @Nullable Future<?> cleanupTimer;
    private boolean synced;

    /** Starts at a random value, so that a late reply meant for the service before a restart matches no query. */
    private long lastQueryId = new SplittableRandom().nextLong();

    GameServerSession(
            String name, RecipientRegistry registry, LinePublisher publisher, EventExecutor loop, Duration keep) {
        this.name = name;
        this.registry = registry;
        this.publisher = publisher;
        this.loop = loop;
        this.keep = keep;
    }

    boolean isConnected() {
        return link != null;
    }

    void connect(Consumer<Inner.FromChat> out, Inner.Holdings.Builder state) {
        link = out;
        if (cleanupTimer != null) {
            cleanupTimer.cancel(false);
        }
        send(Inner.FromChat.newBuilder().setHoldings(state.addAllOrders(registry.stateOf(name))));
    }

    void disconnect() {
        link = null;
        synced = false;
        cleanupTimer = loop.schedule(this::deleteState, keep.toNanos(), TimeUnit.NANOSECONDS);
        List.copyOf(pendingQueries.keySet()).forEach(id -> failQuery(id, serverDown()));
    }

    private void deleteState() {
        LOG.warn(
                "The game server '{}' has not come back in {} seconds, so its members and groups go",
                name,
                keep.toSeconds());
        registry.removeAllAddedBy(name);
        registry.deleteAllBut(name, Set.of());
        registry.updateChannels();
    }

    void receive(Inner.FromGame message) {
        var declared = new HashSet<ChatRecipient>();
        if (message.getReplaces()) {
            synced = true;
            registry.removeAllAddedBy(name);
        }
        for (Inner.Order order : message.getOrdersList()) {
            try {
                execute(order, declared);
            } catch (RequestRefusedException refused) {
                send(Inner.FromChat.newBuilder().setRefused(String.valueOf(refused.getMessage())));
            }
        }
        if (message.getReplaces()) {
            registry.deleteAllBut(name, declared);
        }
        registry.updateChannels();
    }

    private void execute(Inner.Order order, Set<ChatRecipient> declared) {
        switch (order.getKindCase()) {
            case MEMBER -> declared.add(registry.declare(name, order.getMember()));
            case GROUP -> declared.add(registry.declare(name, order.getGroup()));
            case ADD -> registry.add(name, order.getAdd());
            case REMOVE -> registry.remove(name, order.getRemove());
            case DELETE -> registry.delete(name, order.getDelete());
            case POST -> {
                registry.updateChannels();
                publisher.post(name, order.getPost());
            }
            case REPLY -> {
                registry.updateChannels();
                completeQuery(order.getReply());
            }
            default -> throw RequestRefusedException.invalid("The chat service knows no such order. Update it.");
        }
    }

    private void completeQuery(Inner.Reply reply) {
        if (reply.getAnswer().getCode() != Wire.Answer.Code.OK) {
            failQuery(reply.getAsk(), new RequestRefusedException(reply.getAnswer()));
        } else {
            Optional.ofNullable(pendingQueries.remove(reply.getAsk())).ifPresent(result -> result.complete(reply));
        }
    }

    /**
     * Sends a query to the game server. The future fails with a {@link RequestRefusedException} unless the game server
     * grants it before the deadline.
     */
    CompletableFuture<Inner.Reply> ask(Inner.Ask.Builder ask, long deadlineNanos) {
        long timeoutNanos = deadlineNanos - loop.ticker().nanoTime();
        RequestRefusedException timedOut = RequestRefusedException.unavailable(
                UserMessage.of("The game server did not answer in time. Try again if nothing came of it."));
        if (!synced || timeoutNanos <= 0) {
            return CompletableFuture.failedFuture(synced ? timedOut : serverDown());
        }
        long id = ++lastQueryId;
        var result = new CompletableFuture<Inner.Reply>();
        pendingQueries.put(id, result);
        Future<?> timer = loop.schedule(() -> failQuery(id, timedOut), timeoutNanos, TimeUnit.NANOSECONDS);
        send(Inner.FromChat.newBuilder().setAsk(ask.setId(id)));
        return result.whenComplete((reply, failure) -> timer.cancel(false));
    }

    private static RequestRefusedException serverDown() {
        return RequestRefusedException.unavailable(
                UserMessage.of("That needs the game server, which is down. Try again when it is back."));
    }

    private void failQuery(long id, RequestRefusedException refusal) {
        Optional.ofNullable(pendingQueries.remove(id)).ifPresent(result -> result.completeExceptionally(refusal));
    }

    void send(Inner.FromChat.Builder message) {
        if (link != null) {
            link.accept(message.build());
        }
    }
}
