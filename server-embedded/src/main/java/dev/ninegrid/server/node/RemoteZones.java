package dev.ninegrid.server.node;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.atlas.Opener;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Outside;
import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.server.zone.ZoneHandle;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The zones that the head has opened or taken over. */
final class RemoteZones implements Opener {
    private final Exchange exchange;
    private final NodeCodec codec;
    private final RandomGenerator random;
    private final Map<Integer, RemoteZone> bySlot = new TreeMap<>();

    RemoteZones(Exchange exchange, NodeCodec codec) {
        this.exchange = exchange;
        this.codec = codec;
        random = new SplittableRandom(exchange.self);
    }

    /** Slots are used again, so that sharding counts no empty ones. Ids are not, since by those clients know a new zone. */
    @Override
    public ZoneHandle open(Edition edition, Terrain terrain, int instance, String key, long seed, Outside outside) {
        bySlot.values().removeIf(zone -> zone.phase() == RemoteZone.Phase.ENDED);
        int slot = IntStream.range(1, Fabric.SLOTS)
                .filter(free -> !bySlot.containsKey(free))
                .findFirst()
                .orElseThrow();
        int id = slot + Fabric.SLOTS * random.nextInt(Integer.MAX_VALUE / Fabric.SLOTS);
        RemoteZone zone = add(id, terrain.name(), instance, key);
        zone.order.setSeed(seed);
        zone.seek();
        return zone;
    }

    /** Else the first zone node to start would get them all. */
    @Override
    public boolean opensAhead() {
        return false;
    }

    RemoteZone add(int id, String map, int instance, String key) {
        var zone = new RemoteZone(
                id,
                Nodes.ToHost.Open.newBuilder().setMap(map).setInstance(instance).setKey(key),
                exchange,
                codec);
        bySlot.put(Fabric.slotOf(id), zone);
        return zone;
    }

    Optional<RemoteZone> withId(int id) {
        return Optional.ofNullable(bySlot.get(Fabric.slotOf(id))).filter(zone -> zone.id == id);
    }

    List<RemoteZone> all() {
        return bySlot.values().stream()
                .filter(zone -> zone.phase() != RemoteZone.Phase.ENDED)
                .toList();
    }

    /** Whether it holds nothing that could still reach a zone. */
    boolean areSettled() {
        return exchange.members.willingHosts().isEmpty()
                || all().stream().allMatch(zone -> zone.phase() == RemoteZone.Phase.RUNNING);
    }
}
