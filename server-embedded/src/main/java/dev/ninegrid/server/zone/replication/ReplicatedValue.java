package dev.ninegrid.server.zone.replication;

import java.util.function.Consumer;

/** A part of a player's frame header that the zone derives, and sends whole when it differs from the last one. */
public final class ReplicatedValue<T> {
    private final T empty;
    private final Runnable onChange;
    private T value;
    private boolean hasBeenSet;
    private boolean changed;

    /** @param empty what a client holds at the start of a sync epoch */
    ReplicatedValue(T empty, Runnable onChange) {
        this.onChange = onChange;
        this.empty = empty;
        value = empty;
    }

    public T get() {
        return value;
    }

    public void set(T next) {
        if (!next.equals(value)) {
            changed = true;
            value = next;
            onChange.run();
        }
        hasBeenSet = true;
    }

    public boolean hasBeenSet() {
        return hasBeenSet;
    }

    /** Passes the value to a header if the client lacks it. */
    void flush(boolean newEpoch, Consumer<T> header) {
        if (newEpoch ? !value.equals(empty) : changed) {
            header.accept(value);
        }
        changed = false;
    }
}
