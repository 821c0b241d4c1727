package dev.ninegrid.server.cluster.pekko;

import dev.ninegrid.server.cluster.ClusterTransport;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes what actors have for the node over to its own thread. */
record ListenerDispatcher(ClusterTransport.TransportListener listener, Executor loop) {
    private static final Logger LOG = LoggerFactory.getLogger(ListenerDispatcher.class);

    void tell(Consumer<ClusterTransport.TransportListener> call) {
        loop.execute(() -> tellNow(call));
    }

    /** A fault in one note must not cost those that came with it. */
    void tellNow(Consumer<ClusterTransport.TransportListener> call) {
        try {
            call.accept(listener);
        } catch (RuntimeException bug) {
            LOG.error("A message from another node could not be dealt with", bug);
        }
    }

    CompletableFuture<Void> ask(Function<ClusterTransport.TransportListener, CompletableFuture<Void>> call) {
        return CompletableFuture.completedFuture(listener).thenComposeAsync(call, loop);
    }
}
