package dev.ninegrid.server.store.world;

import java.util.List;

/**
 * Tells which saved zone a new one continues.
 *
 * @param key empty unless it is a private instance
 * @param instance which of its server's copies of the map it is, from 1; a private one's is 1
 * @param formerMaps the names that the map has had
 */
public record ZoneAddress(String game, String map, String key, int instance, List<String> formerMaps) {
    public ZoneAddress {
        formerMaps = List.copyOf(formerMaps);
    }
}
