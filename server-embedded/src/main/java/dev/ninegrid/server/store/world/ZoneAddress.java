package dev.ninegrid.server.store.world;

import java.util.List;

/**
 * Identifies the saved zone that a newly opened zone continues.
 *
 * @param key empty unless it is a private instance
 * @param instance the number of this copy of the map on its server, from 1; always 1 for a private instance
 * @param formerMaps the map's earlier names
 */
public record ZoneAddress(String game, String map, String key, int instance, List<String> formerMaps) {
    public ZoneAddress {
        formerMaps = List.copyOf(formerMaps);
    }
}
