package dev.ninegrid.server.gate;

import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneRouter;

/** Builds a process's gate, once the topology has made the links that the gate sends through. */
public interface GateFactory {
    Gate create(ZoneRouter zones, WorldLink world);
}
