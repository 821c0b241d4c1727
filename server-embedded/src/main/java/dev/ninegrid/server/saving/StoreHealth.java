package dev.ninegrid.server.saving;

import dev.ninegrid.server.store.sql.StoreException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tracks whether the database works. It logs and reports each change of that state, not each failure. */
public final class StoreHealth {
    private static final Logger LOG = LoggerFactory.getLogger(StoreHealth.class);

    /** Tracked separately, since a locked database can still be read, and a full one may still accept small writes. */
    public enum Operation {
        SAVING,
        WRITING,
        READING
    }

    private final Map<Operation, String> problems = new EnumMap<>(Operation.class);
    private final Consumer<Boolean> onChange;

    /** Calls {@code onChange} with whether the database works now. */
    public StoreHealth(Consumer<Boolean> onChange) {
        this.onChange = onChange;
    }

    public synchronized void failed(Operation use, StoreException failure) {
        boolean first = problems.isEmpty();
        problems.put(use, String.valueOf(failure.getMessage()));
        if (first) {
            LOG.error("{} Play goes on, and saves are retried.", failure.getMessage());
            onChange.accept(false);
        }
    }

    public synchronized void worked(Operation use) {
        if (problems.remove(use) != null && problems.isEmpty()) {
            LOG.warn("The database works again.");
            onChange.accept(true);
        }
    }

    public synchronized boolean fails(Operation use) {
        return problems.containsKey(use);
    }

    /** Describes a current failure to the operator. */
    public synchronized Optional<String> problem() {
        return problems.values().stream().findFirst();
    }
}
