package dev.ninegrid.server.cluster.coordinator;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.link.PublishedGame;

/** Sends the coordinator's game and lobby information to every gate, including gates that join later. */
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

    private void tellAll(Nodes.ToGate.Builder update) {
        rpc.sendToAll(rpc.members().of(NodeRole.GATE), NodeRpc.envelope(update));
    }

    void joined(NodeInfo node) {
        if (node.is(NodeRole.GATE)) {
            rpc.send(node.id(), NodeRpc.envelope(game));
            rpc.send(node.id(), NodeRpc.envelope(Nodes.ToGate.newBuilder().setLobby(lobby)));
        }
    }
}
