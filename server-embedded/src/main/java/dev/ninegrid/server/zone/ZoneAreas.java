package dev.ninegrid.server.zone;

import dev.ninegrid.map.Area;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The areas and portals of a zone's map: by id, by class and by place. */
final class ZoneAreas {
    final TriggerIndex index = new TriggerIndex();

    private final Map<Integer, ZoneArea> byId = new TreeMap<>();
    private final Map<String, List<ZoneArea>> byType = new HashMap<>();

    ZoneAreas(Scene scene, Terrain terrain) {
        for (Area area : terrain.areas()) {
            var inZone = new ZoneArea(scene, area);
            byId.put(area.id(), inZone);
            byType.computeIfAbsent(Area.key(area.type()), none -> new ArrayList<>())
                    .add(inZone);
        }
        byId.values().forEach(area -> index.add(area, area.shape()));
        for (ZonePortal portal : ZonePortal.group(terrain.portals())) {
            portal.parts.forEach(part -> index.add(portal, part.area()));
        }
    }

    List<ZoneArea> ofType(String type) {
        return byType.getOrDefault(Area.key(type), List.of());
    }

    @Nullable
    ZoneArea withId(int id) {
        return byId.get(id);
    }
}
