package dev.ninegrid.text;

/** A mistake in what a person typed, with a message that a window can translate. */
public final class UserInputException extends IllegalArgumentException implements UserMessage.Source {
    private static final long serialVersionUID = 1;

    private final transient UserMessage message;

    public UserInputException(UserMessage message) {
        super(message.english());
        this.message = message;
    }

    @Override
    public UserMessage userMessage() {
        return message;
    }
}
