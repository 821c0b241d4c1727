package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import java.util.List;

/** Which nodes hold the two offices that a cluster has one each of, as those nodes have said. */
public final class ClusterSingletons {
    public final LatestClaim<Boolean> coordinator = new LatestClaim<>();
    public final LatestClaim<Wire.ChatPass> chat = new LatestClaim<>();

    private List<Inner.Order> handedOverChatState = List.of();

    public void apply(long from, Nodes.Office news) {
        boolean isHead = news.getKind() == Nodes.Office.Kind.HEAD;
        if (news.getPhase() == Nodes.Office.Phase.TAKEN && isHead) {
            coordinator.put(from, true);
            handedOverChatState = List.of();
        } else if (news.getPhase() == Nodes.Office.Phase.TAKEN) {
            chat.put(from, news.getDoor());
        } else if (news.getPhase() == Nodes.Office.Phase.LEFT && isHead) {
            coordinator.remove(from);
            handedOverChatState = news.getHoldingsList();
        } else if (news.getPhase() == Nodes.Office.Phase.LEFT) {
            chat.remove(from);
        }
    }

    public void gone(long node) {
        coordinator.remove(node);
        chat.remove(node);
    }

    /** What the last head had at the chat service, if it left in good order and none has followed yet. */
    public List<Inner.Order> handedOverChatState() {
        return handedOverChatState;
    }
}
