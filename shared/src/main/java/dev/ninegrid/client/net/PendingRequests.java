package dev.ninegrid.client.net;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The requests that the server has yet to answer. */
public final class PendingRequests {
    private final EventExecutor loop;
    private final Map<Integer, Pending> pending = new HashMap<>();
    private int lastId;

    private record Pending(CompletableFuture<UserMessage> result, Future<?> timeOut) {}

    public PendingRequests(EventExecutor loop) {
        this.loop = loop;
    }

    /** Registers a request and returns its id. The answer's text completes the future. */
    public int open(CompletableFuture<UserMessage> result) {
        int id = ++lastId;
        Runnable giveUp = () -> fail(id, new ClientException(UserMessage.of("The server did not answer. Try again.")));
        pending.put(
                id, new Pending(result, loop.schedule(giveUp, Protocol.SILENCE_LIMIT.toNanos(), TimeUnit.NANOSECONDS)));
        return id;
    }

    public void answer(Wire.Answer answer) {
        if (answer.getCode() != Wire.Answer.Code.OK) {
            Duration retryAfter = Duration.ofMillis(Integer.toUnsignedLong(answer.getRetryAfterMs()));
            fail(
                    answer.getRequest(),
                    new ClientException(Trouble.OTHER, UserMessageCodec.reasonOf(answer), retryAfter));
            return;
        }
        Pending request = pending.remove(answer.getRequest());
        if (request != null) {
            request.timeOut().cancel(false);
            request.result().complete(UserMessageCodec.reasonOf(answer));
        }
    }

    public boolean arePending() {
        return !pending.isEmpty();
    }

    public void failAll(ClientException cause) {
        List.copyOf(pending.keySet()).forEach(id -> fail(id, cause));
    }

    private void fail(int id, ClientException cause) {
        Pending request = pending.remove(id);
        if (request != null) {
            request.timeOut().cancel(false);
            request.result().completeExceptionally(cause);
        }
    }
}
