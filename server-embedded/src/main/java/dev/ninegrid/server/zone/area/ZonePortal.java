package dev.ninegrid.server.zone.area;

import dev.ninegrid.map.Portal;
import dev.ninegrid.map.PortalDestination;
import dev.ninegrid.nav.placement.AreaReachability;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.world.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** All of a map's portals that have one destination. They count as one, so a doorway that is made of several tiles or objects does too. */
public final class ZonePortal implements Trigger {
    final List<Portal> parts;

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

    /** Whether a unit here touches a part that nobody can step on, such as a door in a wall. */
    public boolean isTouchedInWall(Position position, AreaReachability access) {
        return parts.stream()
                .map(Portal::area)
                .anyMatch(area -> access.touches(position, area)
                        && access.openPoints(area).isEmpty());
    }

    public void take(PlayerEntity player) {
        Portal portal = parts.get(0);
        ZoneContext context = player.context();
        PortalDestination.Candidate target =
                context.gameVersion().targetOf(context.map(), portal).orElse(null);
        if (target == null) {
            player.notice("", "This portal leads to '" + portal.map() + "', which this server does not run.");
            return;
        }
        Position arrival = portal.arrival();
        if (arrival == null) {
            arrival = context.gameVersion()
                    .map(target.map())
                    .flatMap(there -> there.entryPoint(target.entry(), context.random()))
                    .orElse(null);
        }
        player.setOff(target.map(), arrival);
    }
}
