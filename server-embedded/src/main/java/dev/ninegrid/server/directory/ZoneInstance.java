package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.zone.ZoneHandle;

/** One zone, as the atlas knows it. */
final class ZoneInstance {
    final int number;
    /** Empty unless it is private. */
    final String key;

    final ZoneHandle zone;
    String map;

    /** Those who are on their way in or out count too. */
    int players;

    /** How many have come so far, which tells whether it has stayed empty. */
    long arrivals;

    /** Whether its players have been told that it has stalled. */
    boolean stallAnnounced;

    /** Whether it has yet to answer an audit. */
    boolean isBeingAudited;

    ZoneInstance(int number, String map, String key, ZoneHandle zone) {
        this.key = key;
        this.number = number;
        this.map = map;
        this.zone = zone;
    }

    boolean isPublic() {
        return key.isEmpty();
    }

    String title() {
        return PublishedMap.titleOf(map, number);
    }

    ZoneInstance enter() {
        players++;
        arrivals++;
        return this;
    }
}
