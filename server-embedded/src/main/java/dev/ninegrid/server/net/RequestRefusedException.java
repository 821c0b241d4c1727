package dev.ninegrid.server.net;

import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refuses one request, with a message for the player. It is unchecked so that it can pass through futures. */
public final class RequestRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(RequestRefusedException.class);

    private final Wire.Answer answer;

    public RequestRefusedException(Wire.Answer answer) {
        super(answer.getReason(), null, false, false);
        this.answer = answer;
    }

    public static RequestRefusedException invalid(UserMessage reason) {
        return of(Wire.Answer.Code.INVALID, reason);
    }

    /** For a mistake that only a program can make, which needs no translation. */
    public static RequestRefusedException invalid(String reason) {
        return invalid(UserMessage.plain(reason));
    }

    public static RequestRefusedException forbidden(UserMessage reason) {
        return of(Wire.Answer.Code.FORBIDDEN, reason);
    }

    public static RequestRefusedException unavailable(UserMessage reason) {
        return of(Wire.Answer.Code.UNAVAILABLE, reason);
    }

    public static RequestRefusedException noDatabase() {
        return unavailable(UserMessage.of("The server cannot use its database just now. Try again in a while."));
    }

    private static RequestRefusedException of(Wire.Answer.Code code, UserMessage reason) {
        return new RequestRefusedException(UserMessageCodec.answer(code, reason).build());
    }

    public static void refuseIf(Optional<UserMessage> problem) {
        if (problem.isPresent()) {
            throw invalid(problem.get());
        }
    }

    /** Consumes one token from the bucket, or refuses the request and says how long to wait. */
    public static void consumeOrRefuse(Bucket allowance, UserMessage reason) {
        ConsumptionProbe probe = allowance.tryConsumeAndReturnRemaining(1);
        if (!probe.isConsumed()) {
            throw new RequestRefusedException(UserMessageCodec.answer(Wire.Answer.Code.TOO_SOON, reason)
                    .setRetryAfterMs(1 + (int) TimeUnit.NANOSECONDS.toMillis(probe.getNanosToWaitForRefill()))
                    .build());
        }
    }

    /**
     * Runs a request and turns its outcome into an answer: the text that it returns, or the refusal that it throws or
     * later fails with. Any other failure is logged and answered as unavailable.
     */
    public static CompletableFuture<Wire.Answer> answerTo(Supplier<CompletableFuture<UserMessage>> work) {
        return CompletableFuture.completedFuture(work)
                .thenCompose(Supplier::get)
                .thenApply(text ->
                        UserMessageCodec.answer(Wire.Answer.Code.OK, text).build())
                .exceptionally(RequestRefusedException::answerFor);
    }

    private static Wire.Answer answerFor(Throwable failure) {
        if ((failure instanceof CompletionException ? failure.getCause() : failure)
                instanceof RequestRefusedException refusal) {
            return refusal.answer;
        }
        LOG.error("Failed to serve a request", failure);
        return unavailable(UserMessage.of("The server failed to do that. Its log says why.")).answer;
    }
}
