package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.PublishedGame;

/** Keeps every gate up to date with the head's game and lobby, those that join later too. */
final class GateNews {
    private final Exchange exchange;
    private Nodes.ToGate.Builder game = Nodes.ToGate.newBuilder();
    private Wire.Welcome lobby = Wire.Welcome.getDefaultInstance();

    GateNews(Exchange exchange) {
        this.exchange = exchange;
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
        exchange.sendToAll(exchange.members.of(NodeRole.GATE), Exchange.note(news));
    }

    void joined(Node node) {
        if (node.is(NodeRole.GATE)) {
            exchange.send(node.id(), Exchange.note(game));
            exchange.send(node.id(), Exchange.note(Nodes.ToGate.newBuilder().setLobby(lobby)));
        }
    }
}
