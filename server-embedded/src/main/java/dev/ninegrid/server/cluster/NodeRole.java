package dev.ninegrid.server.cluster;

import java.util.Locale;

/** What a node of a cluster does. */
public enum NodeRole {
    /** Handles logins. The oldest such node is also the coordinator, which runs the player directory. */
    REALM,
    GATE,
    ZONE,
    /** The oldest such node runs the chat service, and the others stand by. */
    CHAT;

    /** The name as on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
