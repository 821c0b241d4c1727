package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import java.util.List;

/** Which nodes hold the two offices that a cluster has one each of, as those nodes have said. */
final class Offices {
    final Latest<Boolean> head = new Latest<>();
    final Latest<Wire.ChatPass> chat = new Latest<>();

    private List<Inner.Order> will = List.of();

    void note(long from, Nodes.Office news) {
        boolean isHead = news.getKind() == Nodes.Office.Kind.HEAD;
        if (news.getPhase() == Nodes.Office.Phase.TAKEN && isHead) {
            head.put(from, true);
            will = List.of();
        } else if (news.getPhase() == Nodes.Office.Phase.TAKEN) {
            chat.put(from, news.getDoor());
        } else if (news.getPhase() == Nodes.Office.Phase.LEFT && isHead) {
            head.remove(from);
            will = news.getHoldingsList();
        } else if (news.getPhase() == Nodes.Office.Phase.LEFT) {
            chat.remove(from);
        }
    }

    void gone(long node) {
        head.remove(node);
        chat.remove(node);
    }

    /** What the last head had at the chat service, if it left in good order and none has followed yet. */
    List<Inner.Order> will() {
        return will;
    }
}
