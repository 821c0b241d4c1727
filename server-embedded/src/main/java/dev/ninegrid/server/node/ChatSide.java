package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.backstage.Backstage;
import dev.ninegrid.server.chat.ChatService;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** This node's chat service, and the head that uses it. */
final class ChatSide {
    /** Players chat on while one head follows another. */
    private static final Duration KEEP = Duration.ofMinutes(5);

    final ChatService service;

    private final Exchange exchange;
    private final Executor chatLoop;
    private long head = Node.NONE;

    /** Only for the chat's thread. */
    private Consumer<Inner.FromGame> host = orders -> {};

    ChatSide(Exchange exchange, Backstage.Parts parts) {
        this.exchange = exchange;
        chatLoop = parts.chatLoop();
        service = parts.newChatService(KEEP);
    }

    void receive(long from, Nodes.ToChat message) {
        if (!message.hasOrders()) {
            head = from;
            chatLoop.execute(() -> host = service.admit(
                    Backstage.GAME_SERVER,
                    news -> exchange.send(
                            from, Exchange.note(Nodes.ToHead.newBuilder().setFromChat(news)))));
        } else if (from == head) {
            chatLoop.execute(() -> host.accept(message.getOrders()));
        }
    }

    void gone(long node) {
        if (node == head) {
            head = Node.NONE;
            chatLoop.execute(() -> service.dismiss(Backstage.GAME_SERVER));
        }
    }
}
