package dev.ninegrid.client;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.CellGrid;

/**
 * What a client knows of the map without downloading it.
 *
 * @param revision differs for each map and each time that one changes, and starts again with the server
 * @param zone differs for each running copy of a map; each counts its own frames and units
 * @param instance which copy of this map it is, from 1
 */
public record MapInfo(String name, Bounds bounds, CellGrid grid, int revision, int zone, int instance) {}
