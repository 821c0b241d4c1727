package dev.ninegrid.bench.harness;

import java.util.concurrent.CompletableFuture;

/** One simulated player of any of the servers. */
public interface LoadPlayer {
    /** Completes when it is in the world. */
    CompletableFuture<?> join();

    /** Closes the connection, with no logout. */
    void cut();

    default void logOut() {
        cut();
    }

    boolean isConnected();
}
