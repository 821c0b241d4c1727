package dev.ninegrid.server.saving;

/**
 * A private instance is open on another server. It cannot be opened here too, since a key must never lead to two
 * instances.
 */
public final class ZoneInUseException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ZoneInUseException() {
        super(null, null, false, false);
    }
}
