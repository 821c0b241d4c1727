package dev.ninegrid.journal;

import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;

/** A recording cannot be used. The message names the cause and the remedy, and is fit to show. */
public final class RecordingException extends UserIOException {
    private static final long serialVersionUID = 1;

    /** For a failure that only the command line reports. */
    RecordingException(String message) {
        this(UserMessage.plain(message));
    }

    public RecordingException(UserMessage message) {
        super(message);
    }

    RecordingException(UserMessage message, Throwable cause) {
        super(message, cause);
    }
}
