package dev.ninegrid.server.cluster.coordinator;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.social.ChatServiceLink;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The coordinator's link to the chat service, on whichever node that runs. */
final class ClusterChatLink implements ChatServiceLink {
    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final CompletableFuture<Void> firstTry = new CompletableFuture<>();

    /** The previous coordinator's chat members and groups, in case the chat service has moved and lost them. */
    private final List<Inner.Order> handedOverState;

    private @Nullable LinkListener listener;
    private long service = NodeInfo.NONE;

    ClusterChatLink(NodeRpc rpc, ClusterSingletons singletons) {
        this.rpc = rpc;
        this.singletons = singletons;
        handedOverState = singletons.handedOverChatState();
    }

    @Override
    public CompletableFuture<Void> open(LinkListener social) {
        listener = social;
        follow();
        return firstTry;
    }

    /** Call when the chat service may have moved to another node. */
    void follow() {
        if (listener != null && singletons.chatNode() != service) {
            listener.down();
            service = singletons.chatNode();
            rpc.send(service, NodeMessage.newBuilder().setToChat(Nodes.ToChat.getDefaultInstance()));
        }
        if (listener != null && service == NodeInfo.NONE) {
            firstTry.complete(null);
        }
    }

    void receive(long from, Inner.FromChat message) {
        if (listener == null || from != service) {
            return;
        }
        if (message.hasHoldings()) {
            List<Inner.Order> existing = message.getHoldings().getOrdersList();
            listener.up(
                    singletons.chatEndpoint().orElseThrow(),
                    existing.isEmpty() ? handedOverState : existing,
                    orders -> rpc.send(
                            service,
                            NodeMessage.newBuilder()
                                    .setToChat(Nodes.ToChat.newBuilder().setOrders(orders))));
            firstTry.complete(null);
        } else {
            listener.receive(message);
        }
    }

    @Override
    public void close() {
        listener = null;
        service = NodeInfo.NONE;
    }
}
