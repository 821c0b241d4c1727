package dev.ninegrid.server.cluster.coordinator;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.directory.ZoneOpener;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.server.zone.player.DirectoryLink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Opens zones on the cluster's nodes, and tracks those that this coordinator has opened or adopted. */
final class RemoteZoneOpener implements ZoneOpener {
    private final NodeRpc rpc;
    private final NodeCodec codec;
    private final RandomGenerator random;
    private final Map<Integer, RemoteZone> bySlot = new TreeMap<>();

    RemoteZoneOpener(NodeRpc rpc, NodeCodec codec) {
        this.rpc = rpc;
        this.codec = codec;
        random = new SplittableRandom(rpc.self());
    }

    /**
     * Sharding slots are reused, so that unused slots do not count when zones are spread over the nodes. Zone ids are
     * never reused, because clients detect a new zone by its id.
     */
    @Override
    public ZoneHandle open(
            GameVersion gameVersion, ZoneMap zoneMap, int instance, String key, long seed, DirectoryLink outside) {
        bySlot.values().removeIf(zone -> zone.phase() == RemoteZone.ZonePhase.ENDED);
        int slot = IntStream.range(1, ClusterTransport.SLOTS)
                .filter(free -> !bySlot.containsKey(free))
                .findFirst()
                .orElseThrow();
        int id = slot + ClusterTransport.SLOTS * random.nextInt(Integer.MAX_VALUE / ClusterTransport.SLOTS);
        RemoteZone zone = add(id, zoneMap.name(), instance, key);
        zone.order.setSeed(seed);
        zone.requestPlacement();
        return zone;
    }

    /** Zones open only on demand. If they opened at startup, the first zone node to start would get them all. */
    @Override
    public boolean opensEagerly() {
        return false;
    }

    RemoteZone add(int id, String map, int instance, String key) {
        var zone = new RemoteZone(
                id,
                Nodes.ToZoneNode.Open.newBuilder()
                        .setMap(map)
                        .setInstance(instance)
                        .setKey(key),
                rpc,
                codec);
        bySlot.put(ClusterTransport.slotOf(id), zone);
        return zone;
    }

    Optional<RemoteZone> withId(int id) {
        return Optional.ofNullable(bySlot.get(ClusterTransport.slotOf(id))).filter(zone -> zone.id == id);
    }

    List<RemoteZone> all() {
        return bySlot.values().stream()
                .filter(zone -> zone.phase() != RemoteZone.ZonePhase.ENDED)
                .toList();
    }

    /** Whether no zone has queued calls that could still be delivered. */
    boolean areSettled() {
        return rpc.members().availableZoneNodes().isEmpty()
                || all().stream().allMatch(zone -> zone.phase() == RemoteZone.ZonePhase.RUNNING);
    }
}
