package dev.ninegrid.fx.play;

import dev.ninegrid.client.ClientEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Carries a client's events from the network thread to the window's. However far the window falls behind, it holds a
 * bounded number of them and has one task waiting. Frames and corrections are not carried: a drawing asks for the latest.
 */
final class Mailbox implements Consumer<ClientEvent> {
    static final int CAPACITY = 4_096;

    private final Executor windowThread;
    private final Consumer<ClientEvent> reader;

    // Kept apart so that a crowd's comings and goings cannot push out chat, nor chat the end of the connection.
    private final Deque<ClientEvent> traffic = new ArrayDeque<>();
    private final Deque<ClientEvent> words = new ArrayDeque<>();
    private final List<ClientEvent> milestones = new ArrayList<>();
    private boolean deliveryDue;

    Mailbox(Executor windowThread, Consumer<ClientEvent> reader) {
        this.windowThread = windowThread;
        this.reader = reader;
    }

    @Override
    public void accept(ClientEvent event) {
        if (!(event instanceof ClientEvent.Played || event instanceof ClientEvent.Corrected) && keep(event)) {
            windowThread.execute(() -> takeAll().forEach(reader));
        }
    }

    /** Returns whether a delivery has to be ordered. */
    private synchronized boolean keep(ClientEvent event) {
        if (event instanceof ClientEvent.Joined
                || event instanceof ClientEvent.InLobby
                || event instanceof ClientEvent.Reconnecting
                || event instanceof ClientEvent.Reconnected
                || event instanceof ClientEvent.MapChanged
                || event instanceof ClientEvent.ChatChanged
                || event instanceof ClientEvent.GameChanged
                || event instanceof ClientEvent.Card
                || event instanceof ClientEvent.Closed) {
            milestones.removeIf(older -> older.getClass() == event.getClass());
            milestones.add(event);
        } else {
            boolean isTraffic = event instanceof ClientEvent.Arrived
                    || event instanceof ClientEvent.Left
                    || event instanceof ClientEvent.Searched
                    || event instanceof ClientEvent.Shown
                    || event instanceof ClientEvent.Spoke;
            Deque<ClientEvent> queue = isTraffic ? traffic : words;
            if (queue.size() == CAPACITY) {
                queue.removeFirst();
            }
            queue.addLast(event);
        }
        boolean first = !deliveryDue;
        deliveryDue = true;
        return first;
    }

    private synchronized List<ClientEvent> takeAll() {
        var all = new ArrayList<>(traffic);
        all.addAll(words);
        all.addAll(milestones);
        traffic.clear();
        words.clear();
        milestones.clear();
        deliveryDue = false;
        return all;
    }
}
