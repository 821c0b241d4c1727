package dev.ninegrid.server.link;

/** How a gate reaches the zones, whichever of them holds a player. Call it on the gate's thread. */
public interface ZoneRouter {
    /** Never blocks. Messages arrive in order; a zone that is far behind drops inputs, and nothing else. */
    void send(ZoneMessage message);
}
