package dev.ninegrid.server.zone.area;

import dev.ninegrid.map.Area;
import dev.ninegrid.server.game.ZoneMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The areas and portals of a zone's map, indexed by id, by class and by position. */
public final class AreaIndex {
    private final TriggerIndex triggers = new TriggerIndex();
    private final Map<Integer, ZoneArea> byId = new TreeMap<>();
    private final Map<String, List<ZoneArea>> byType = new HashMap<>();
    private final List<ZonePortal> portals;
    private final AreaContext host;

    public AreaIndex(AreaContext host, ZoneMap map) {
        this.host = host;
        for (Area area : map.areas()) {
            var inZone = new ZoneArea(host, area);
            byId.put(area.id(), inZone);
            byType.computeIfAbsent(Area.key(area.type()), none -> new ArrayList<>())
                    .add(inZone);
        }
        byId.values().forEach(area -> triggers.add(area, area.shape()));
        portals = ZonePortal.group(map.portals());
        for (ZonePortal portal : portals) {
            portal.parts().forEach(part -> triggers.add(portal, part.area()));
        }
    }

    public TriggerIndex triggers() {
        return triggers;
    }

    public List<ZoneArea> ofType(String type) {
        return byType.getOrDefault(Area.key(type), List.of());
    }

    public @Nullable ZoneArea withId(int id) {
        return byId.get(id);
    }

    /** Identifies a trigger in a checkpoint: an area by its id, and a portal by a negative number. */
    public int numberOf(Trigger trigger) {
        return trigger instanceof ZoneArea area ? area.id() : -1 - portals.indexOf((ZonePortal) trigger);
    }

    public @Nullable Trigger withNumber(int number) {
        return number >= 0 ? withId(number) : -1 - number < portals.size() ? portals.get(-1 - number) : null;
    }

    /** The indexed area that a map object is, or a new one if the object is not among the map's areas. */
    public ZoneArea areaOf(Area object) {
        return Objects.requireNonNullElseGet(
                matching(object.id(), object.type(), object.name()), () -> new ZoneArea(host, object));
    }

    /** The indexed area that has an older area's id, class and name, or else the older area itself. */
    ZoneArea successorOf(ZoneArea old) {
        return Objects.requireNonNullElse(matching(old.id(), old.type(), old.name()), old);
    }

    private @Nullable ZoneArea matching(int id, String type, String name) {
        ZoneArea area = byId.get(id);
        return area != null && area.type().equals(type) && area.name().equals(name) ? area : null;
    }
}
