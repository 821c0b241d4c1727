package dev.ninegrid.server.cluster.gate;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.link.PublishedMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The maps that zone nodes have sent to this gate. Each node numbers its revisions, so the gate renumbers them. */
final class GateMapCache {
    private final Map<MapKey, PublishedMap> bySource = new HashMap<>();
    private final Map<Integer, PublishedMap> bySlot = new HashMap<>();
    private int lastRevision;

    private record MapKey(long node, String name) {}

    void put(long node, Nodes.ToGate.Files files) {
        Wire.MapInfo info = files.getMap();
        bySource.put(
                new MapKey(node, info.getName()),
                Stream.concat(bySource.values().stream(), bySlot.values().stream())
                        .filter(known -> content(known.info()).equals(content(info)))
                        .findAny()
                        .orElseGet(() -> new PublishedMap(
                                info.toBuilder().setRevision(++lastRevision).build(), files.getContentsList())));
    }

    private static Wire.MapInfo content(Wire.MapInfo info) {
        return info.toBuilder().clearRevision().clearZone().clearInstance().build();
    }

    PublishedMap of(long node, Nodes.Batch batch) {
        PublishedMap map = Objects.requireNonNull(bySource.get(new MapKey(node, batch.getMap())));
        return bySlot.compute(
                ClusterTransport.slotOf(batch.getZone()),
                (slot, last) -> last != null
                                && last.revision() == map.revision()
                                && last.info().getZone() == batch.getZone()
                        ? last
                        : map.inZone(batch.getZone(), batch.getInstance()));
    }

    /** The name of the zone's map, or empty if the zone has sent no frame yet. */
    String nameOf(int zone) {
        return Optional.ofNullable(bySlot.get(ClusterTransport.slotOf(zone)))
                .map(map -> map.info().getName())
                .orElse("");
    }

    void gone(long node) {
        bySource.keySet().removeIf(source -> source.node() == node);
    }
}
