package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import java.util.LinkedHashSet;
import java.util.Set;

/** Whatever can receive a line. */
abstract sealed class ChatRecipient permits ChatMember, ChatGroup {
    /** The game server that created it; empty for the group that all share. */
    final String creator;

    /** Among its creator's. */
    final String id;

    final Set<ChatGroup> holders = new LinkedHashSet<>();

    /** The last walk through the groups that came by here. */
    long walk;

    ChatRecipient(String creator, String id) {
        this.creator = creator;
        this.id = id;
    }

    /** The order that would create it as it is. */
    abstract Inner.Order declaration();

    /** Its id, as the given game server would write it. */
    String idFor(String server) {
        return creator.equals(server) ? id : creator + "/" + id;
    }
}
