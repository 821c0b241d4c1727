package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import dev.ninegrid.server.net.Listener;
import dev.ninegrid.server.social.ServiceLink;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The head's way to the chat service, on whichever node that runs. */
final class ClusterChatLink implements ServiceLink {
    private final Exchange exchange;
    private final Offices offices;
    private final CompletableFuture<Void> firstTry = new CompletableFuture<>();

    /** What the last head had there, for when the service has moved as well. */
    private final List<Inner.Order> will;

    private @Nullable Listener listener;
    private long service = Node.NONE;

    ClusterChatLink(Exchange exchange, Offices offices) {
        this.exchange = exchange;
        this.offices = offices;
        will = offices.will();
    }

    @Override
    public CompletableFuture<Void> open(Listener social) {
        listener = social;
        follow();
        return firstTry;
    }

    /** Call when the office may have changed hands. */
    void follow() {
        if (listener != null && offices.chat.node() != service) {
            listener.down();
            service = offices.chat.node();
            exchange.send(service, Note.newBuilder().setToChat(Nodes.ToChat.getDefaultInstance()));
        }
        if (listener != null && service == Node.NONE) {
            firstTry.complete(null);
        }
    }

    void receive(long from, Inner.FromChat message) {
        if (listener == null || from != service) {
            return;
        }
        if (message.hasHoldings()) {
            List<Inner.Order> held = message.getHoldings().getOrdersList();
            listener.up(
                    offices.chat.value().orElseThrow(),
                    held.isEmpty() ? will : held,
                    orders -> exchange.send(
                            service,
                            Note.newBuilder()
                                    .setToChat(Nodes.ToChat.newBuilder().setOrders(orders))));
            firstTry.complete(null);
        } else {
            listener.receive(message);
        }
    }

    @Override
    public void close() {
        listener = null;
        service = Node.NONE;
    }
}
