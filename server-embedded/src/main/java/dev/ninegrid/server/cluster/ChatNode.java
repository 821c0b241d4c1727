package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.Topology;
import dev.ninegrid.server.chat.ChatService;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** This node's chat service, and its link to the coordinator that controls it. */
public final class ChatNode {
    /** Members are kept this long without a coordinator, so that chat continues during a failover. */
    private static final Duration KEEP = Duration.ofMinutes(5);

    public final ChatService service;

    private final NodeRpc rpc;
    private final Executor chatLoop;
    private long coordinator = NodeInfo.NONE;

    /** Only for the chat's thread. */
    private Consumer<Inner.FromGame> host = orders -> {};

    public ChatNode(NodeRpc rpc, Topology.TopologyParts parts) {
        this.rpc = rpc;
        chatLoop = parts.chatLoop();
        service = parts.newChatService(KEEP);
    }

    public void receive(long from, Nodes.ToChat message) {
        if (!message.hasOrders()) {
            coordinator = from;
            chatLoop.execute(() -> host = service.connectGameServer(
                    Topology.GAME_SERVER,
                    update -> rpc.send(
                            from,
                            NodeRpc.envelope(Nodes.ToCoordinator.newBuilder().setFromChat(update)))));
        } else if (from == coordinator) {
            chatLoop.execute(() -> host.accept(message.getOrders()));
        }
    }

    public void gone(long node) {
        if (node == coordinator) {
            coordinator = NodeInfo.NONE;
            chatLoop.execute(() -> service.disconnectGameServer(Topology.GAME_SERVER));
        }
    }
}
