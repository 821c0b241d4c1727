package dev.ninegrid.server.store.sql;

import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;

/** The database could not do its job. The message is for the operator, and holds no password. */
public final class StoreException extends UserIOException {
    private static final long serialVersionUID = 1;

    // It carries no cause, since the libraries' exceptions quote statements with their values.
    public StoreException(String message) {
        this(UserMessage.plain(message));
    }

    public StoreException(UserMessage message) {
        super(message);
    }
}
