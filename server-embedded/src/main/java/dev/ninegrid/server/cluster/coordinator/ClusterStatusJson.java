package dev.ninegrid.server.cluster.coordinator;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.zone.ZoneHandle;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Describes the nodes and zones as the coordinator sees them, for {@code ninegrid admin cluster}. */
final class ClusterStatusJson {
    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final List<RemoteZone> zones;

    ClusterStatusJson(NodeRpc rpc, ClusterSingletons singletons, List<RemoteZone> zones) {
        this.rpc = rpc;
        this.singletons = singletons;
        this.zones = zones;
    }

    JsonObject build(Map<ZoneHandle, Integer> playersByZone) {
        var nodeList = new JsonArray();
        rpc.members().all().stream()
                .sorted(Comparator.comparing(member -> member.node().name()))
                .forEach(member -> nodeList.add(describe(member)));
        var zoneList = new JsonArray();
        zones.forEach(zone -> zoneList.add(describe(zone, playersByZone.getOrDefault(zone, 0))));
        var cluster = new JsonObject();
        cluster.add("nodes", nodeList);
        cluster.add("zones", zoneList);
        return cluster;
    }

    private JsonObject describe(RemoteZone zone, int players) {
        var json = new JsonObject();
        json.addProperty("map", zone.order.getMap());
        json.addProperty("instance", zone.order.getInstance());
        json.addProperty("node", rpc.members().nameOf(zone.home()));
        boolean moving = zone.phase() == RemoteZone.ZonePhase.PACKING || zone.order.hasMovingZone();
        json.addProperty(
                "state", zone.phase() == RemoteZone.ZonePhase.RUNNING ? "running" : moving ? "moving" : "waiting");
        json.addProperty("players", players);
        return json;
    }

    private JsonObject describe(ClusterMembers.ClusterMember member) {
        var roles = new JsonArray();
        member.node().roles().stream().sorted().map(String::valueOf).forEach(roles::add);
        var json = new JsonObject();
        json.addProperty("node", member.node().name());
        json.add("roles", roles);
        json.addProperty(
                "state",
                !member.isReachable()
                        ? "unreachable"
                        : member.status().getDraining() ? "draining" : member.isAvailable() ? "up" : "joining");
        json.addProperty("head", member.id() == rpc.self());
        json.addProperty("runs_chat", member.id() == singletons.chatNode());
        json.addProperty("address", member.status().getAddress());
        json.addProperty("players", member.status().getPlayers());
        json.addProperty(
                "zones",
                zones.stream().filter(zone -> zone.home() == member.id()).count());
        return json;
    }
}
