package dev.ninegrid.launcher.maps;

import dev.ninegrid.launcher.maps.MapWarning.WarningKind;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.PortalDestination;
import dev.ninegrid.map.PortalEntries;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.placement.AreaReachability;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Checks portals from both ends, and finds the ground that players can get to through them. */
final class PortalCheck {
    private final Map<String, CheckedMap> maps = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Link> links = new ArrayList<>();

    private static final class CheckedMap {
        final String name;
        final GameMap map;
        final NavMesh mesh;
        final AreaReachability access;
        final Set<Integer> spawnRegions;
        final Set<Integer> reached;
        final List<AdjacentPortals> portalGroups;
        final List<MapWarning> warnings = new ArrayList<>();

        CheckedMap(String name, GameMap map, NavMesh mesh) {
            this.name = name;
            this.map = map;
            this.mesh = mesh;
            access = new AreaReachability(mesh);
            spawnRegions = access.spawnRegions(map.spawnAreas());
            reached = new HashSet<>(spawnRegions);
            var groups = map.portals().stream()
                    .collect(Collectors.groupingBy(
                            portal -> List.of(portal.name(), portal.destination(), Objects.toString(portal.arrival())),
                            LinkedHashMap::new,
                            Collectors.toList()));
            portalGroups = groups.values().stream()
                    .flatMap(parts -> AdjacentPortals.of(parts, access).stream())
                    .toList();
        }
    }

    private record Link(CheckedMap from, AdjacentPortals group, CheckedMap to, List<Position> arrivals) {}

    void add(String name, GameMap map, NavMesh mesh) {
        maps.put(name, new CheckedMap(name, map, mesh));
    }

    /**
     * Checks the portals' destinations. Call it after adding all of a game's maps, and not for a single map.
     *
     * @param broken maps that exist but did not open
     */
    void followLinks(Set<String> broken) {
        for (CheckedMap from : maps.values()) {
            for (AdjacentPortals group : from.portalGroups) {
                String destination = group.portal().destination();
                Optional<PortalDestination.Candidate> target =
                        PortalDestination.candidates(from.name, destination).stream()
                                .filter(candidate ->
                                        maps.containsKey(candidate.map()) || broken.contains(candidate.map()))
                                .findFirst();
                if (target.isEmpty()) {
                    warn(
                            from,
                            group,
                            WarningKind.MISSING_MAP,
                            PortalDestination.noMap(from.name, destination).english());
                } else {
                    Optional.ofNullable(maps.get(target.get().map()))
                            .ifPresent(to -> link(from, group, to, target.get()));
                }
            }
        }
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Link link : links) {
                if (link.group().isUsableFrom(link.from().reached)) {
                    grew |= link.to()
                            .reached
                            .addAll(link.arrivals().stream()
                                    .map(link.to().access::regionAt)
                                    .toList());
                }
            }
        }
    }

    private void link(CheckedMap from, AdjacentPortals group, CheckedMap to, PortalDestination.Candidate target) {
        if (target.guessed()) {
            warn(
                    from,
                    group,
                    WarningKind.WRONG_FOLDER,
                    PortalDestination.guessed(from.name, group.portal().destination(), target)
                            .english());
        }
        List<Position> arrivals = arrivalsOf(from, group, to, target);
        links.add(new Link(from, group, to, arrivals));
        String lead = group.describe() + " leads to ";
        arrivals.stream()
                .filter(point -> to.portalGroups.stream().anyMatch(other -> other.contains(point)))
                .findFirst()
                .ifPresent(point -> warn(
                        from,
                        group,
                        WarningKind.ARRIVAL_ON_PORTAL,
                        lead
                                + "%s on '%s', which is inside a portal. Players must step off that before it works, so arrive beside it."
                                        .formatted(point, to.name)));
        arrivals.stream()
                .filter(point -> isSealedIn(to, to.access.regionAt(point)))
                .findFirst()
                .ifPresent(point -> warn(
                        from,
                        group,
                        WarningKind.ARRIVAL_SEALED_IN,
                        lead
                                + "%s on '%s', from where players can reach no portal and no spawn area. Open a way out, or arrive elsewhere."
                                        .formatted(point, to.name)));
    }

    private static List<Position> arrivalsOf(
            CheckedMap from, AdjacentPortals group, CheckedMap to, PortalDestination.Candidate target) {
        Position point = group.portal().arrival();
        if (point == null) {
            List<Shape> entry = target.entry().isEmpty()
                    ? List.of()
                    : PortalEntries.of(to.map).shapesOf(target.entry());
            if (entry.isEmpty() && !target.entry().isEmpty()) {
                warn(
                        from,
                        group,
                        WarningKind.MISSING_ENTRY,
                        PortalDestination.noEntry(from.name, group.portal().destination(), target)
                                .english());
            }
            List<Position> open = (entry.isEmpty() ? to.map.spawnAreas() : entry)
                    .stream()
                            .flatMap(area -> to.access.spawnPoints(area).stream())
                            .toList();
            if (!open.isEmpty() || entry.isEmpty()) {
                return open;
            }
            point = new Footprint(entry.get(0)).middle();
        }
        if (!to.mesh.contains(point)) {
            warn(
                    from,
                    group,
                    WarningKind.BLOCKED_ARRIVAL,
                    "%s leads to %s on '%s', which is %s, so players appear on the nearest open ground. Choose a place where a unit can stand."
                            .formatted(
                                    group.describe(),
                                    point,
                                    to.name,
                                    to.map.bounds().contains(point) ? "in or against a wall" : "outside that map"));
        }
        return List.of(point);
    }

    private static boolean isSealedIn(CheckedMap map, int region) {
        return !map.spawnRegions.contains(region)
                && map.portalGroups.stream().noneMatch(group -> group.isUsableFrom(Set.of(region)));
    }

    private static void warn(CheckedMap map, AdjacentPortals group, WarningKind kind, String message) {
        map.warnings.add(new MapWarning(kind, group.place(), UntrustedText.clean(message)));
    }

    /** Whether players can get there from a spawn area, on foot or through portals. */
    boolean isReached(String name, Position point) {
        CheckedMap map = Objects.requireNonNull(maps.get(name));
        return map.reached.contains(map.access.regionAt(point));
    }

    List<MapWarning> warningsOf(String name) {
        CheckedMap map = Objects.requireNonNull(maps.get(name));
        var warnings = new ArrayList<>(map.warnings);
        for (AdjacentPortals group : map.portalGroups) {
            group.problemFrom(map.reached)
                    .ifPresent(problem -> warnings.add(
                            new MapWarning(WarningKind.UNREACHABLE_PORTAL, group.place(), group.describe() + problem)));
        }
        return warnings;
    }
}
