package dev.ninegrid.server.store.world;

/** One row cannot be read. The database works, so only the row's owner is affected. The message names it, for the operator. */
public final class DamagedRowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DamagedRowException(String message) {
        super(message, null, false, false);
    }
}
