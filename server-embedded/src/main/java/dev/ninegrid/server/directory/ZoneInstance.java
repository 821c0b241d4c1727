package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.zone.ZoneHandle;

/** The directory's record of one running zone. */
final class ZoneInstance {
    final int number;
    /** Empty unless it is private. */
    final String key;

    final ZoneHandle zone;
    String map;

    /** Includes players who are being transferred in or out. */
    int players;

    /** The number of arrivals so far, which shows whether it has stayed empty. */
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
