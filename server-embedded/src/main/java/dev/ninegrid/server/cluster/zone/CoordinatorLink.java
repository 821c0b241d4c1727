package dev.ninegrid.server.cluster.zone;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.saving.SqlWorldStore;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** A zone node's way to the head. What it would say while there is none waits for the next. */
final class CoordinatorLink {
    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final SqlWorldStore sqlStore;
    private final Queue<Runnable> held = new ArrayDeque<>();
    private boolean paused = true;

    CoordinatorLink(NodeRpc rpc, ClusterSingletons singletons, SqlWorldStore sqlStore) {
        this.rpc = rpc;
        this.singletons = singletons;
        this.sqlStore = sqlStore;
    }

    void pause() {
        paused = true;
    }

    /** Call when a head has been sent the survey. */
    void resume() {
        paused = false;
        while (!held.isEmpty()) {
            held.remove().run();
        }
    }

    /** Any thread may call this and the next. The task runs on the gate's, when there is a head to listen. */
    void whenConnected(Runnable task) {
        rpc.loop.execute(() -> {
            if (paused) {
                held.add(task);
            } else {
                task.run();
            }
        });
    }

    /** Once a player is in another node's hands, a late save from here would undo what they do there. */
    void whenSavedAndConnected(Runnable task) {
        var unused = sqlStore.whenWritten().thenRun(() -> whenConnected(task));
    }

    void send(Nodes.ToHead.Builder message) {
        rpc.send(singletons.coordinator.node(), NodeRpc.note(message));
    }

    CompletableFuture<Nodes.Reply> ask(Nodes.ToHead.Builder message) {
        return rpc.askWithoutTimeout(singletons.coordinator.node(), NodeRpc.note(message));
    }
}
