package dev.ninegrid.server.cluster.coordinator;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.link.PublishedGame;

/** Keeps every gate up to date with the head's game and lobby, those that join later too. */
final class GateBroadcaster {
    private final NodeRpc rpc;
    private Nodes.ToGate.Builder game = Nodes.ToGate.newBuilder();
    private Wire.Welcome lobby = Wire.Welcome.getDefaultInstance();

    GateBroadcaster(NodeRpc rpc) {
        this.rpc = rpc;
    }

    void publish(PublishedGame next) {
        game = Nodes.ToGate.newBuilder()
                .setFiles(Nodes.ToGate.Files.newBuilder().setGame(next.info()).addAllContents(next.files()));
        tellAll(game);
    }

    void publish(Wire.Welcome next) {
        if (!next.equals(lobby)) {
            lobby = next;
            tellAll(Nodes.ToGate.newBuilder().setLobby(lobby));
        }
    }

    private void tellAll(Nodes.ToGate.Builder news) {
        rpc.sendToAll(rpc.members.of(NodeRole.GATE), NodeRpc.note(news));
    }

    void joined(NodeInfo node) {
        if (node.is(NodeRole.GATE)) {
            rpc.send(node.id(), NodeRpc.note(game));
            rpc.send(node.id(), NodeRpc.note(Nodes.ToGate.newBuilder().setLobby(lobby)));
        }
    }
}
