package dev.ninegrid.client;

import dev.ninegrid.Internal;
import java.time.Duration;
import java.util.Optional;

/** Why a request or a connection failed, in a message for the player. */
public final class ClientException extends Exception {
    private static final long serialVersionUID = 1;

    private final Trouble trouble;
    private final Duration retryAfter;

    @Internal
    public ClientException(String message) {
        this(Trouble.OTHER, message);
    }

    @Internal
    public ClientException(Trouble trouble, String message) {
        this(trouble, message, Duration.ZERO);
    }

    @Internal
    public ClientException(Trouble trouble, String message, Duration retryAfter) {
        super(message);
        this.trouble = trouble;
        this.retryAfter = retryAfter;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    public Trouble trouble() {
        return trouble;
    }

    /** How long to wait before retrying, if the request failed only because it came too soon. */
    public Optional<Duration> retryAfter() {
        return retryAfter.isZero() ? Optional.empty() : Optional.of(retryAfter);
    }
}
