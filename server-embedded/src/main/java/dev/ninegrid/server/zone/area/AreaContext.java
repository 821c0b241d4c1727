package dev.ninegrid.server.zone.area;

import dev.ninegrid.server.game.ZoneMap;
import java.util.random.RandomGenerator;

/** What an area needs from its zone. */
public interface AreaContext {
    /** The zone's current map, which a reload may have replaced since the area was created. */
    ZoneMap map();

    RandomGenerator random();
}
