package dev.ninegrid.fx.play;

import dev.ninegrid.client.ClientEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Passes a client's events from the network thread to the JavaFX thread. However far the window falls behind, the queue
 * is bounded and at most one task is pending. Frames and corrections are dropped, because each render pass reads the
 * latest state.
 */
final class ClientEventQueue implements Consumer<ClientEvent> {
    static final int CAPACITY = 4_096;

    private final Executor windowThread;
    private final Consumer<ClientEvent> handler;

    // Separate queues, so that a crowd's arrivals cannot push out chat, and chat cannot push out a disconnect.
    private final Deque<ClientEvent> worldEvents = new ArrayDeque<>();
    private final Deque<ClientEvent> textEvents = new ArrayDeque<>();
    private final List<ClientEvent> stateChanges = new ArrayList<>();
    private boolean deliveryDue;

    ClientEventQueue(Executor windowThread, Consumer<ClientEvent> handler) {
        this.windowThread = windowThread;
        this.handler = handler;
    }

    @Override
    public void accept(ClientEvent event) {
        if (!(event instanceof ClientEvent.Played || event instanceof ClientEvent.Corrected) && enqueue(event)) {
            windowThread.execute(() -> takeAll().forEach(handler));
        }
    }

    /** Returns whether a delivery task must be scheduled. */
    private synchronized boolean enqueue(ClientEvent event) {
        if (event instanceof ClientEvent.Joined
                || event instanceof ClientEvent.InLobby
                || event instanceof ClientEvent.Reconnecting
                || event instanceof ClientEvent.Reconnected
                || event instanceof ClientEvent.MapChanged
                || event instanceof ClientEvent.ChatChanged
                || event instanceof ClientEvent.GameChanged
                || event instanceof ClientEvent.Card
                || event instanceof ClientEvent.Closed) {
            stateChanges.removeIf(older -> older.getClass() == event.getClass());
            stateChanges.add(event);
        } else {
            boolean isTraffic = event instanceof ClientEvent.Arrived
                    || event instanceof ClientEvent.Left
                    || event instanceof ClientEvent.Searched
                    || event instanceof ClientEvent.Shown
                    || event instanceof ClientEvent.Spoke;
            Deque<ClientEvent> queue = isTraffic ? worldEvents : textEvents;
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
        var all = new ArrayList<>(worldEvents);
        all.addAll(textEvents);
        all.addAll(stateChanges);
        worldEvents.clear();
        textEvents.clear();
        stateChanges.clear();
        deliveryDue = false;
        return all;
    }
}
