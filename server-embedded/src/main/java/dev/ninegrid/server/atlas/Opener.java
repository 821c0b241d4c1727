package dev.ninegrid.server.atlas;

import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Outside;
import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.server.zone.Zone;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.server.zone.ZoneRunner;
import java.util.SplittableRandom;

/** Starts the zones that an atlas wants, in this process or in a cluster. */
public interface Opener {
    /** Instances of a map are counted from 1. The key is empty for a public one. */
    ZoneHandle open(Edition edition, Terrain terrain, int instance, String key, long seed, Outside outside);

    /** Whether each map is to run before anyone has come to it. */
    boolean opensAhead();

    static Opener inThisProcess(ZoneRunner.Starter starter, Zone.Parts parts) {
        return new Opener() {
            private int lastId;

            @Override
            public ZoneHandle open(
                    Edition edition, Terrain terrain, int instance, String key, long seed, Outside outside) {
                var site =
                        new Zone.Site(++lastId, instance, key, edition, terrain, new SplittableRandom(seed), outside);
                return starter.start(inbox -> new Zone(site, parts, inbox), Zone::start);
            }

            @Override
            public boolean opensAhead() {
                return true;
            }
        };
    }
}
