package dev.ninegrid.server.directory;

import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.server.zone.ZoneRunner;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.player.DirectoryLink;

/** Starts zones for the directory, in this process or on a cluster's nodes. */
public interface ZoneOpener {
    /** Instances of a map are counted from 1. The key is empty for a public one. */
    ZoneHandle open(
            GameVersion gameVersion, ZoneMap zoneMap, int instance, String key, long seed, DirectoryLink callbacks);

    /** Whether every map gets a zone at the start, and not only when its first player arrives. */
    boolean opensEagerly();

    static ZoneOpener inThisProcess(ZoneRunner.ZoneStarter starter, ZoneSimulation.Dependencies parts) {
        return new ZoneOpener() {
            private int lastId;

            @Override
            public ZoneHandle open(
                    GameVersion gameVersion,
                    ZoneMap zoneMap,
                    int instance,
                    String key,
                    long seed,
                    DirectoryLink callbacks) {
                var site = new ZoneSimulation.ZoneSpec(++lastId, instance, key, gameVersion, zoneMap, seed, callbacks);
                return starter.start(inbox -> new ZoneSimulation(site, parts, inbox), ZoneSimulation::start);
            }

            @Override
            public boolean opensEagerly() {
                return true;
            }
        };
    }
}
