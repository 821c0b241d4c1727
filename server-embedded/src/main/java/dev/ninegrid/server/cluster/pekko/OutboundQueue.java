package dev.ninegrid.server.cluster.pekko;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import org.apache.pekko.actor.typed.delivery.ProducerController;
import org.jspecify.annotations.Nullable;

/** The notes for one other node. They go at once if it has room, and else gather into one bundle. Any thread may call it. */
final class OutboundQueue {
    private static final Duration BACKED_UP = Duration.ofSeconds(2);

    private final LongAdder bytesSent;
    private Nodes.Bundle.Builder waiting = Nodes.Bundle.newBuilder();
    private long waitingSinceNanos;
    private ProducerController.@Nullable RequestNext<Nodes.Bundle> room;

    OutboundQueue(LongAdder bytesSent) {
        this.bytesSent = bytesSent;
    }

    synchronized void add(Note note) {
        if (waiting.addNotes(note).getNotesCount() == 1) {
            waitingSinceNanos = System.nanoTime();
        }
        sendIfRoom();
    }

    synchronized void takeRoom(ProducerController.RequestNext<Nodes.Bundle> offered) {
        room = offered;
        sendIfRoom();
    }

    private void sendIfRoom() {
        if (room != null && waiting.getNotesCount() > 0) {
            Nodes.Bundle bundle = waiting.build();
            bytesSent.add(bundle.getSerializedSize());
            room.sendNextTo().tell(bundle);
            room = null;
            waiting = Nodes.Bundle.newBuilder();
        }
    }

    synchronized boolean isBackedUp() {
        return waiting.getNotesCount() > 0 && System.nanoTime() - waitingSinceNanos > BACKED_UP.toNanos();
    }
}
