package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.CellGrid;

/**
 * What a client knows of the map without downloading it.
 *
 * @param revision changes with the map and with each reload of it; the numbering restarts with the server
 * @param zone identifies the running copy of the map; each zone numbers its own frames and units
 * @param instance which copy of this map it is, from 1
 * @param title what to show to players, before translation: its title in {@code game.json}, or else its name
 * @param music the name of one of the game's sounds; empty for none
 * @param tint the colour of its ambient light, as #rrggbb; empty for none
 */
public record MapInfo(
        String name,
        Bounds bounds,
        @Internal CellGrid grid,
        int revision,
        int zone,
        int instance,
        String title,
        String music,
        String tint) {
    @Internal
    public MapInfo {}
}
