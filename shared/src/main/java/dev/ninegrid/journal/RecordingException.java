package dev.ninegrid.journal;

import java.io.IOException;

/** A recording cannot be used. The message names the cause and the remedy, and is fit to show. */
public final class RecordingException extends IOException {
    private static final long serialVersionUID = 1;

    RecordingException(String message) {
        super(message);
    }

    RecordingException(String message, Throwable cause) {
        super(message, cause);
    }
}
