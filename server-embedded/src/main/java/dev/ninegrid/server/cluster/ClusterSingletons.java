package dev.ninegrid.server.cluster;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import java.util.List;
import java.util.Optional;

/** Which nodes run the coordinator and the chat service, as those nodes have announced. */
public final class ClusterSingletons {
    private final LastClaimWinsValue<Boolean> coordinator = new LastClaimWinsValue<>();
    private final LastClaimWinsValue<Wire.ChatPass> chat = new LastClaimWinsValue<>();

    private List<Inner.Order> handedOverChatState = List.of();

    /** {@link NodeInfo#NONE} while there is no coordinator. */
    public long coordinatorNode() {
        return coordinator.node();
    }

    /** {@link NodeInfo#NONE} while no node runs the chat service. */
    public long chatNode() {
        return chat.node();
    }

    /** Where players reach the chat service. */
    public Optional<Wire.ChatPass> chatEndpoint() {
        return chat.value();
    }

    public void apply(long from, Nodes.Singleton update) {
        boolean isCoordinator = update.getKind() == Nodes.Singleton.Kind.COORDINATOR;
        if (update.getPhase() == Nodes.Singleton.Phase.STARTED && isCoordinator) {
            coordinator.put(from, true);
            handedOverChatState = List.of();
        } else if (update.getPhase() == Nodes.Singleton.Phase.STARTED) {
            chat.put(from, update.getEndpoint());
        } else if (update.getPhase() == Nodes.Singleton.Phase.STOPPED && isCoordinator) {
            coordinator.remove(from);
            handedOverChatState = update.getChatStateList();
        } else if (update.getPhase() == Nodes.Singleton.Phase.STOPPED) {
            chat.remove(from);
        }
    }

    public void gone(long node) {
        coordinator.remove(node);
        chat.remove(node);
    }

    /** The previous coordinator's chat members and groups, if it stopped gracefully and has no successor yet. */
    public List<Inner.Order> handedOverChatState() {
        return handedOverChatState;
    }
}
