package dev.ninegrid.text;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An I/O failure whose message a window can translate. */
public class UserIOException extends IOException implements UserMessage.Source {
    private static final long serialVersionUID = 1;

    private final transient UserMessage message;

    public UserIOException(UserMessage message) {
        this(message, null);
    }

    public UserIOException(UserMessage message, @Nullable Throwable cause) {
        super(message.english(), cause);
        this.message = message;
    }

    @Override
    public final UserMessage userMessage() {
        return message;
    }
}
