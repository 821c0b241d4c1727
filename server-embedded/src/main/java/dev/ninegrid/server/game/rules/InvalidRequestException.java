package dev.ninegrid.server.game.rules;

import dev.ninegrid.text.UserMessage;

/**
 * The engine's own refusal of a player's request. The game's rules throw {@link dev.ninegrid.api.Refusal}, whose text
 * has no key. Both roll back a {@linkplain HandlerDispatcher#runRequest request's} transaction.
 */
public class InvalidRequestException extends RuntimeException implements UserMessage.Source {
    private static final long serialVersionUID = 1;

    private final transient UserMessage reason;

    public InvalidRequestException(UserMessage reason) {
        super(reason.english(), null, false, false);
        this.reason = reason;
    }

    @Override
    public UserMessage userMessage() {
        return reason;
    }
}
