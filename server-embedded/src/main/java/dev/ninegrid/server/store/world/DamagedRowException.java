package dev.ninegrid.server.store.world;

/**
 * One row cannot be read. The database still works, so only that row's player or zone is affected. The message names
 * the row for the operator.
 */
public final class DamagedRowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    DamagedRowException(String message) {
        super(message, null, false, false);
    }
}
