package dev.ninegrid.server.zone;

import dev.ninegrid.map.Area;
import dev.ninegrid.map.Portal;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;

/** The areas and portals of a zone's map, and who has entered which. */
final class Landmarks {
    private static final int LONGEST_PART = Position.PER_TILE / 3;

    private final Scene scene;
    private final STRtree tree = new STRtree();
    private final Map<Integer, Landmark> byId = new HashMap<>();
    private final Map<String, List<Landmark>> byType = new HashMap<>();

    Landmarks(Scene scene, Terrain terrain) {
        this.scene = scene;
        for (Area area : terrain.areas()) {
            Landmark landmark = add(area, null);
            byId.put(area.id(), landmark);
            byType.computeIfAbsent(Area.key(area.type()), none -> new ArrayList<>())
                    .add(landmark);
        }
        terrain.portals().forEach(portal -> add(new Area(0, portal.name(), "", portal.area(), Map.of()), portal));
    }

    private Landmark add(Area area, @Nullable Portal portal) {
        var landmark = new Landmark(scene, area, portal);
        tree.insert(landmark.box, landmark);
        return landmark;
    }

    List<Landmark> ofType(String type) {
        return byType.getOrDefault(Area.key(type), List.of());
    }

    @Nullable
    Landmark withId(int id) {
        return byId.get(id);
    }

    List<Landmark> at(Position point) {
        var found = new ArrayList<Landmark>();
        tree.query(new Envelope(point.x(), point.x(), point.y(), point.y()), item -> {
            if (item instanceof Landmark landmark && landmark.contains(point)) {
                found.add(landmark);
            }
        });
        found.sort(Comparator.comparingInt(Landmark::id));
        return found;
    }

    /** A long stride is taken in parts, so that it skips no area. With no start, the unit has appeared there. */
    void follow(Actor actor, @Nullable Position from, Position to) {
        if (tree.isEmpty()) {
            return;
        }
        int parts = from == null ? 1 : 1 + from.distanceTo(to) / LONGEST_PART;
        for (int part = 1; part <= parts; part++) {
            reach(actor, from == null || part == parts ? to : from.toward(to, (double) part / parts), from == null);
        }
    }

    /** A player who appears on a portal must step off it before it works, or two portals could pass them to and fro. */
    private void reach(Actor actor, Position now, boolean appeared) {
        List<Landmark> before = actor.inside;
        actor.inside = at(now);
        boolean portalsAreOpen = !appeared && before.stream().allMatch(landmark -> landmark.portal == null);
        for (Landmark landmark : actor.inside) {
            if (landmark.portal == null && !before.contains(landmark)) {
                scene.referee.post(new Events.AreaEntered(actor, landmark));
            } else if (landmark.portal != null
                    && portalsAreOpen
                    && actor instanceof Avatar player
                    && player.departure() == null) {
                enter(player, landmark.portal);
            }
        }
    }

    private void enter(Avatar player, Portal portal) {
        if (scene.edition().terrain(portal.map()).isPresent()) {
            player.setOff(portal.map(), portal.arrival());
        } else {
            player.notice("", "This portal leads to '" + portal.map() + "', which this server does not run.");
        }
    }
}
