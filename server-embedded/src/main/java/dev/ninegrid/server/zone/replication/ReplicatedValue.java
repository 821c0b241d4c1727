package dev.ninegrid.server.zone.replication;

import java.util.function.Consumer;

/** A part of a player's frame header that the zone derives, and sends whole when it differs from the last one. */
public final class ReplicatedValue<T> {
    private final T empty;
    private T value;
    private boolean hasBeenSet;
    private boolean changed;

    /** @param empty what a client holds at the start of a sync epoch */
    ReplicatedValue(T empty) {
        this.empty = empty;
        value = empty;
    }

    public T get() {
        return value;
    }

    public void set(T next) {
        changed |= !next.equals(value);
        value = next;
        hasBeenSet = true;
    }

    public boolean hasBeenSet() {
        return hasBeenSet;
    }

    boolean hasChanged() {
        return changed;
    }

    /** Passes the value to a header if the client lacks it. */
    void flush(boolean newEpoch, Consumer<T> header) {
        if (newEpoch ? !value.equals(empty) : changed) {
            header.accept(value);
        }
        changed = false;
    }
}
