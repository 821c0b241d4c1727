package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.Optional;

/** Why a request or a connection failed, in a message for the player. */
public final class ClientException extends Exception implements UserMessage.Source {
    private static final long serialVersionUID = 1;

    private final Trouble trouble;
    private final Duration retryAfter;
    private final transient UserMessage message;

    @Internal
    public ClientException(String message) {
        this(UserMessage.plain(message));
    }

    @Internal
    public ClientException(UserMessage message) {
        this(Trouble.OTHER, message);
    }

    @Internal
    public ClientException(Trouble trouble, UserMessage message) {
        this(trouble, message, Duration.ZERO);
    }

    @Internal
    public ClientException(Trouble trouble, UserMessage message, Duration retryAfter) {
        super(message.english());
        this.message = message;
        this.trouble = trouble;
        this.retryAfter = retryAfter;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    @Internal
    @Override
    public UserMessage userMessage() {
        return message;
    }

    public Trouble trouble() {
        return trouble;
    }

    /** How long to wait before retrying, if the request failed only because it came too soon. */
    public Optional<Duration> retryAfter() {
        return retryAfter.isZero() ? Optional.empty() : Optional.of(retryAfter);
    }
}
