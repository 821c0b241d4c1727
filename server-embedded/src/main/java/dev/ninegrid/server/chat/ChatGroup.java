package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.text.UntrustedText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A recipient that forwards lines to the recipients in it. If it has a channel name, they may also speak in it. */
final class ChatGroup extends ChatRecipient {
    private static final int HISTORY_LINES = 50;

    /** In the order of joining, each with the name of the game server that added it. */
    final Map<ChatRecipient, String> contents = new LinkedHashMap<>();

    private final long historyId;
    private final Deque<PublishedLine> history = new ArrayDeque<>(0);
    private Inner.Group declared = Inner.Group.getDefaultInstance();
    private String channelKey = "";

    ChatGroup(String creator, String id, long historyId) {
        super(creator, id);
        this.historyId = historyId;
    }

    void declare(Inner.Group given) {
        declared = given.toBuilder().setId(id).build();
        channelKey = UntrustedText.nameKey(given.getChannel());
    }

    @Override
    Inner.Order declaration() {
        return Inner.Order.newBuilder().setGroup(declared).build();
    }

    Inner.Group declared() {
        return declared;
    }

    boolean isChannel() {
        return !channelKey.isEmpty();
    }

    String channelKey() {
        return channelKey;
    }

    /** 0 if the group keeps no history. */
    long historyId() {
        return declared.getKeepsHistory() ? historyId : 0;
    }

    void remember(PublishedLine line) {
        if (declared.getKeepsHistory()) {
            history.addLast(line);
            if (history.size() > HISTORY_LINES) {
                history.removeFirst();
            }
        }
    }

    Stream<PublishedLine> history() {
        return history.stream();
    }
}
