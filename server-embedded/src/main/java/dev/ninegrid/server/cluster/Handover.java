package dev.ninegrid.server.cluster;

import dev.ninegrid.server.node.Fabric;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes what actors have for the node over to its own thread. */
record Handover(Fabric.Listener listener, Executor loop) {
    private static final Logger LOG = LoggerFactory.getLogger(Handover.class);

    void tell(Consumer<Fabric.Listener> call) {
        loop.execute(() -> tellNow(call));
    }

    /** A fault in one note must not cost those that came with it. */
    void tellNow(Consumer<Fabric.Listener> call) {
        try {
            call.accept(listener);
        } catch (RuntimeException bug) {
            LOG.error("A message from another node could not be dealt with", bug);
        }
    }

    CompletableFuture<Void> ask(Function<Fabric.Listener, CompletableFuture<Void>> call) {
        return CompletableFuture.completedFuture(listener).thenComposeAsync(call, loop);
    }
}
