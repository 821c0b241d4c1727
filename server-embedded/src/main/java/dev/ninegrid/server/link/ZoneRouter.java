package dev.ninegrid.server.link;

import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.world.Cell;

/**
 * Takes a gate's messages to whichever zone has the player. On a single server this is the directory itself. In a
 * cluster it is a router that talks to the directory on the coordinator. Call it on the control thread; no method
 * blocks.
 */
public interface ZoneRouter {
    /** Messages arrive in order. A zone that is far behind drops inputs, and nothing else. */
    void send(ZoneMessage message);

    /**
     * What a join would do now, so that a gate can refuse early and can exempt returning players from its limits. It
     * changes nothing, and in a cluster it knows only this gate's players. The directory decides when the join arrives.
     */
    Takeover previewJoin(Identity joining);

    /** Reports the cell at the centre of the player's view, which decides their local chat channels. */
    void moved(ConnectionRef connection, String zoneTitle, Cell cell);
}
