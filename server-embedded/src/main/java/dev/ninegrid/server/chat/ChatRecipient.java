package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import java.util.LinkedHashSet;
import java.util.Set;

/** Anything that a line can be addressed to: a member or a group. */
abstract sealed class ChatRecipient permits ChatMember, ChatGroup {
    /** The game server that created it; empty for the group that all share. */
    final String creator;

    /** Unique among the recipients of the same creator. */
    final String id;

    final Set<ChatGroup> parents = new LinkedHashSet<>();

    /** The number of the last traversal of the group graph that visited this recipient. */
    long lastTraversal;

    ChatRecipient(String creator, String id) {
        this.creator = creator;
        this.id = id;
    }

    /** The order that would recreate it in its current state. */
    abstract Inner.Order declaration();

    /** Its id as the given game server would write it, which includes the creator if that is another server. */
    String idFor(String server) {
        return creator.equals(server) ? id : creator + "/" + id;
    }
}
