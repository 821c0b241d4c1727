package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.saving.Saver;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** A zone node's way to the head. What it would say while there is none waits for the next. */
final class HeadLine {
    private final Exchange exchange;
    private final Offices offices;
    private final Saver saver;
    private final Queue<Runnable> held = new ArrayDeque<>();
    private boolean hushed = true;

    HeadLine(Exchange exchange, Offices offices, Saver saver) {
        this.exchange = exchange;
        this.offices = offices;
        this.saver = saver;
    }

    void hush() {
        hushed = true;
    }

    /** Call when a head has been sent the survey. */
    void resume() {
        hushed = false;
        while (!held.isEmpty()) {
            held.remove().run();
        }
    }

    /** Any thread may call this and the next. The task runs on the gate's, when there is a head to listen. */
    void whenHeard(Runnable task) {
        exchange.loop.execute(() -> {
            if (hushed) {
                held.add(task);
            } else {
                task.run();
            }
        });
    }

    /** Once a player is in another node's hands, a late save from here would undo what they do there. */
    void whenSavedAndHeard(Runnable task) {
        var unused = saver.whenWritten().thenRun(() -> whenHeard(task));
    }

    void send(Nodes.ToHead.Builder message) {
        exchange.send(offices.head.node(), Exchange.note(message));
    }

    CompletableFuture<Nodes.Reply> ask(Nodes.ToHead.Builder message) {
        return exchange.askPatiently(offices.head.node(), Exchange.note(message));
    }
}
