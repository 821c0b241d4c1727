package dev.ninegrid.server.cluster.pekko;

import dev.ninegrid.server.cluster.ClusterTransport;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves calls from Pekko's actors to the listener's own thread. */
record ListenerDispatcher(ClusterTransport.TransportListener listener, Executor loop) {
    private static final Logger LOG = LoggerFactory.getLogger(ListenerDispatcher.class);

    void tell(Consumer<ClusterTransport.TransportListener> call) {
        loop.execute(() -> tellNow(call));
    }

    /** Catches exceptions, so that one bad message does not lose the others in its bundle. */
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
