package dev.ninegrid.server.zone.area;

import dev.ninegrid.map.Area;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.zone.entity.ZoneContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The areas and portals of a zone's map: by id, by class and by place. */
public final class AreaIndex {
    public final TriggerIndex index = new TriggerIndex();

    private final Map<Integer, ZoneArea> byId = new TreeMap<>();
    private final Map<String, List<ZoneArea>> byType = new HashMap<>();

    public AreaIndex(ZoneContext context, ZoneMap zoneMap) {
        for (Area area : zoneMap.areas()) {
            var inZone = new ZoneArea(context, area);
            byId.put(area.id(), inZone);
            byType.computeIfAbsent(Area.key(area.type()), none -> new ArrayList<>())
                    .add(inZone);
        }
        byId.values().forEach(area -> index.add(area, area.shape()));
        for (ZonePortal portal : ZonePortal.group(zoneMap.portals())) {
            portal.parts.forEach(part -> index.add(portal, part.area()));
        }
    }

    public List<ZoneArea> ofType(String type) {
        return byType.getOrDefault(Area.key(type), List.of());
    }

    public @Nullable ZoneArea withId(int id) {
        return byId.get(id);
    }
}
