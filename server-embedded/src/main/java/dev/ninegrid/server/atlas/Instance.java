package dev.ninegrid.server.atlas;

import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.zone.ZoneHandle;

/** One zone, as the atlas knows it. */
final class Instance {
    final int number;
    /** Empty unless it is private. */
    final String key;

    final ZoneHandle zone;
    String map;

    /** Those who are on their way in or out count too. */
    int players;

    /** How many have come so far, which tells whether it has stayed empty. */
    long visits;

    /** Whether its players have been told that it has stalled. */
    boolean stallIsTold;

    /** Whether it has yet to answer an audit. */
    boolean isBeingAudited;

    Instance(int number, String map, String key, ZoneHandle zone) {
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

    Instance enter() {
        players++;
        visits++;
        return this;
    }
}
