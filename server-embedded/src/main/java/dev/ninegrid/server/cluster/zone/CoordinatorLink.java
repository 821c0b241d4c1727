package dev.ninegrid.server.cluster.zone;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.saving.SqlWorldStore;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;

/** A zone node's link to the coordinator. While there is none, messages are queued for the next one. */
final class CoordinatorLink {
    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final SqlWorldStore sqlStore;
    private final Queue<Runnable> queued = new ArrayDeque<>();
    private boolean paused = true;

    CoordinatorLink(NodeRpc rpc, ClusterSingletons singletons, SqlWorldStore sqlStore) {
        this.rpc = rpc;
        this.singletons = singletons;
        this.sqlStore = sqlStore;
    }

    void pause() {
        paused = true;
    }

    /** Call when a new coordinator has been sent this node's state. */
    void resume() {
        paused = false;
        while (!queued.isEmpty()) {
            queued.remove().run();
        }
    }

    /** Runs the task on the control thread, as soon as there is a coordinator. Any thread may call it. */
    void whenConnected(Runnable task) {
        rpc.loop().execute(() -> {
            if (paused) {
                queued.add(task);
            } else {
                task.run();
            }
        });
    }

    /**
     * Also waits until this node's saves are written, so that a late save cannot overwrite what the player does on
     * another node. Any thread may call it.
     */
    void whenSavedAndConnected(Runnable task) {
        var unused = sqlStore.whenWritten().thenRun(() -> whenConnected(task));
    }

    void send(Nodes.ToCoordinator.Builder message) {
        rpc.send(singletons.coordinatorNode(), NodeRpc.envelope(message));
    }

    CompletableFuture<Nodes.Reply> ask(Nodes.ToCoordinator.Builder message) {
        return rpc.askWithoutTimeout(singletons.coordinatorNode(), NodeRpc.envelope(message));
    }
}
