package dev.ninegrid.launcher.maps;

import dev.ninegrid.map.Portal;
import dev.ninegrid.nav.placement.AreaReachability;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Portals with one destination that touch each other, such as the tiles of a gate. It is enough that players can reach one of them.
 *
 * @param regions those from which a unit can step on it
 */
record AdjacentPortals(List<Portal> parts, Set<Integer> regions, AreaReachability access) {
    /** Splits portals that have one destination into those that touch. */
    static List<AdjacentPortals> of(List<Portal> portals, AreaReachability access) {
        var index = new STRtree();
        portals.forEach(portal -> index.insert(boxOf(portal), portal));
        var left = new LinkedHashSet<>(portals);
        var groups = new ArrayList<AdjacentPortals>();
        for (Portal first : portals) {
            var parts = new ArrayList<Portal>();
            var next = new ArrayDeque<>(List.of(first));
            while (!next.isEmpty()) {
                Portal part = next.remove();
                if (left.remove(part)) {
                    parts.add(part);
                    index.query(boxOf(part), near -> next.add((Portal) near));
                }
            }
            if (!parts.isEmpty()) {
                Set<Integer> regions = parts.stream()
                        .flatMap(part -> access.openPoints(part.area()).stream())
                        .map(access::regionAt)
                        .collect(Collectors.toSet());
                groups.add(new AdjacentPortals(parts, regions, access));
            }
        }
        return groups;
    }

    private static Envelope boxOf(Portal portal) {
        Bounds box = new Footprint(portal.area()).bounds();
        return new Envelope(box.minX(), box.maxX(), box.minY(), box.maxY());
    }

    Portal portal() {
        return parts.get(0);
    }

    Position place() {
        return new Footprint(portal().area()).middle();
    }

    String describe() {
        return "The portal " + (portal().name().isBlank() ? "" : "'" + UntrustedText.excerpt(portal().name()) + "' ")
                + "at " + place();
    }

    boolean contains(Position point) {
        return parts.stream().anyMatch(part -> new Footprint(part.area()).contains(point));
    }

    /** Whether players in these regions can use it: by walking onto it, or by clicking it if it lies in a wall. */
    boolean isUsableFrom(Set<Integer> from) {
        if (!regions.isEmpty()) {
            return !Collections.disjoint(regions, from);
        }
        return from.stream()
                .anyMatch(region -> parts.stream()
                        .anyMatch(part -> access.touchPoints(part.area(), region)
                                .findAny()
                                .isPresent()));
    }

    /**
     * The rest of a warning that starts with {@link #describe}, if players in these regions cannot walk onto the
     * portals.
     */
    Optional<String> problemFrom(Set<Integer> reached) {
        if (regions.isEmpty()) {
            return Optional.of(" lies in a wall or too near to a wall or the map's edge, so no unit can step on it"
                    + (isUsableFrom(reached) ? ", and only a click takes it" : "")
                    + ". Stretch it over open ground, further out than unitRadius.");
        }
        return isUsableFrom(reached)
                ? Optional.empty()
                : Optional.of(" cannot be reached from where players start or arrive. Open a way to it, or move it.");
    }
}
