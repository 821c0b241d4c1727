package dev.ninegrid.server.gate;

import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneRouter;

/** Builds a process's gates, once the topology has made the links that they send through. */
public interface GateFactory {
    GateGroup create(ZoneRouter zones, WorldLink world);
}
