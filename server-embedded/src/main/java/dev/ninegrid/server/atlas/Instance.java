package dev.ninegrid.server.atlas;

import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.server.zone.ZoneRunner;

/** One zone, as the atlas knows it. */
final class Instance {
    final int number;
    final ZoneRunner runner;

    /** Those who are on their way in or out count too. */
    int players;

    /** How many have come so far, which tells whether it has stayed empty. */
    long visits;

    Terrain terrain;

    Instance(int number, Terrain terrain, ZoneRunner runner) {
        this.number = number;
        this.terrain = terrain;
        this.runner = runner;
    }

    String map() {
        return terrain.name();
    }

    String title() {
        return terrain.map().inZone(0, number).title();
    }
}
