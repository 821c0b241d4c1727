package dev.ninegrid.server.zone.area;

import dev.ninegrid.map.Portal;
import dev.ninegrid.nav.placement.AreaReachability;
import dev.ninegrid.world.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * All of a map's portals that share a destination. They act as one trigger, so that a doorway made of several tiles or
 * objects is entered only once.
 */
public final class ZonePortal implements Trigger {
    private final List<Portal> parts;

    private ZonePortal(List<Portal> parts) {
        this.parts = parts;
    }

    static List<ZonePortal> group(List<Portal> portals) {
        var byDestination = portals.stream()
                .collect(Collectors.groupingBy(
                        portal -> List.of(portal.map(), portal.entry(), Objects.toString(portal.arrival())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byDestination.values().stream().map(ZonePortal::new).toList();
    }

    List<Portal> parts() {
        return parts;
    }

    /** One of the parts, from which the shared destination can be read. */
    public Portal definition() {
        return parts.get(0);
    }

    /** Whether a unit at the position touches a part that nobody can step on, such as a door in a wall. */
    public boolean isTouchedInWall(Position position, AreaReachability access) {
        return parts.stream()
                .map(Portal::area)
                .anyMatch(area -> access.touches(position, area)
                        && access.openPoints(area).isEmpty());
    }
}
