package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.chat.ChatService;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** This node's chat service, and its link to the coordinator that controls it. */
public final class ChatNode {
    /** Members are kept this long without a coordinator, so that chat continues during a failover. */
    private static final Duration KEEP = Duration.ofMinutes(5);

    private final ChatService service;
    private final String gameServer;
    private final NodeRpc rpc;
    private final Executor chatLoop;
    private long coordinator = NodeInfo.NONE;

    /** Only for the chat's thread. */
    private Consumer<Inner.FromGame> host = orders -> {};

    /**
     * @param factory makes the service, given how long it keeps the members of a game server that has disconnected
     * @param gameServer the name under which the coordinator connects to the service
     */
    public ChatNode(NodeRpc rpc, Executor chatLoop, Function<Duration, ChatService> factory, String gameServer) {
        this.rpc = rpc;
        this.chatLoop = chatLoop;
        this.gameServer = gameServer;
        service = factory.apply(KEEP);
    }

    public ChatService service() {
        return service;
    }

    public void receive(long from, Nodes.ToChat message) {
        if (!message.hasOrders()) {
            coordinator = from;
            chatLoop.execute(() -> host = service.connectGameServer(
                    gameServer,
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
            chatLoop.execute(() -> service.disconnectGameServer(gameServer));
        }
    }
}
