package dev.ninegrid.server.cluster.pekko;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import org.apache.pekko.actor.typed.delivery.ProducerController;
import org.jspecify.annotations.Nullable;

/** The messages for one node. They are sent at once if flow control allows, and else bundled. Thread-safe. */
final class OutboundQueue {
    private static final Duration BACKED_UP = Duration.ofSeconds(2);

    private final LongAdder bytesSent;
    private Nodes.Bundle.Builder waiting = Nodes.Bundle.newBuilder();
    private long waitingSinceNanos;
    private ProducerController.@Nullable RequestNext<Nodes.Bundle> demand;

    OutboundQueue(LongAdder bytesSent) {
        this.bytesSent = bytesSent;
    }

    synchronized void add(NodeMessage envelope) {
        if (waiting.addMessages(envelope).getMessagesCount() == 1) {
            waitingSinceNanos = System.nanoTime();
        }
        sendIfDemanded();
    }

    synchronized void onDemand(ProducerController.RequestNext<Nodes.Bundle> offered) {
        demand = offered;
        sendIfDemanded();
    }

    private void sendIfDemanded() {
        if (demand != null && waiting.getMessagesCount() > 0) {
            Nodes.Bundle bundle = waiting.build();
            bytesSent.add(bundle.getSerializedSize());
            demand.sendNextTo().tell(bundle);
            demand = null;
            waiting = Nodes.Bundle.newBuilder();
        }
    }

    synchronized boolean isBackedUp() {
        return waiting.getMessagesCount() > 0 && System.nanoTime() - waitingSinceNanos > BACKED_UP.toNanos();
    }
}
