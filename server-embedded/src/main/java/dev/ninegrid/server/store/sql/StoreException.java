package dev.ninegrid.server.store.sql;

import java.io.IOException;

/** The database could not do its job. The message is for the operator, and holds no password. */
public final class StoreException extends IOException {
    private static final long serialVersionUID = 1;

    // It carries no cause, since the libraries' exceptions quote statements with their values.
    public StoreException(String message) {
        super(message);
    }
}
