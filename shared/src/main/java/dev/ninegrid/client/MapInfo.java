package dev.ninegrid.client;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Grid;

/**
 * What a client knows of the map without downloading it.
 *
 * @param revision rises each time that the server's map changes, and starts again with the server
 */
public record MapInfo(String name, Bounds bounds, Grid grid, int revision) {}
