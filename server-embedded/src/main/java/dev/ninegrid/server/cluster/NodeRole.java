package dev.ninegrid.server.cluster;

import java.util.Locale;

/** What a node of a cluster does. */
public enum NodeRole {
    /** Takes logins. The oldest such node is the head, which knows where everyone is. */
    REALM,
    GATE,
    ZONE,
    /** The oldest such node runs the chat service, and the others stand by. */
    CHAT;

    /** As it is typed. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
