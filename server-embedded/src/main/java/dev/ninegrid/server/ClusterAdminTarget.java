package dev.ninegrid.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.coordinator.Coordinator;
import dev.ninegrid.server.cluster.coordinator.RemoteZone;
import dev.ninegrid.server.cluster.gate.ClusterGates;
import dev.ninegrid.server.link.AdminTarget;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.zone.ZoneHandle;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Carries out admin orders for the whole cluster. Any node can kick, so a ban never waits for a coordinator. */
final class ClusterAdminTarget implements AdminTarget {
    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final ClusterGates gates;
    private final Supplier<Optional<Coordinator>> coordinator;

    /** @param coordinator gives the coordinator if it runs on this node; called from any thread */
    ClusterAdminTarget(
            NodeRpc rpc,
            ClusterSingletons singletons,
            ClusterGates gates,
            Supplier<Optional<Coordinator>> coordinator) {
        this.rpc = rpc;
        this.singletons = singletons;
        this.gates = gates;
        this.coordinator = coordinator;
    }

    @Override
    public Optional<String> nodeName() {
        return Optional.of(rpc.transport.self().name());
    }

    @Override
    public boolean canListPlayers() {
        return coordinator.get().isPresent();
    }

    @Override
    public CompletableFuture<List<String>> kick(KickFilter filter, Code code, String reason) {
        return gates.kick(filter, code, reason);
    }

    @Override
    public CompletableFuture<List<Wire.Welcome.Member>> members() {
        return CompletableFuture.supplyAsync(
                () -> coordinator.get().stream()
                        .flatMap(holder -> holder.roster.members())
                        .toList(),
                rpc.loop);
    }

    @Override
    public CompletableFuture<List<String>> describeCluster() {
        return CompletableFuture.supplyAsync(
                () -> coordinator.get().map(this::describe).map(String::valueOf).stream()
                        .toList(),
                rpc.loop);
    }

    private JsonObject describe(Coordinator holder) {
        var nodes = new JsonArray();
        rpc.members.all().stream()
                .sorted(Comparator.comparing(member -> member.node.name()))
                .forEach(member -> nodes.add(describe(member, holder)));
        var zones = new JsonArray();
        Map<ZoneHandle, Integer> players = holder.playersByZone();
        for (RemoteZone zone : holder.zones()) {
            var json = new JsonObject();
            json.addProperty("map", zone.order.getMap());
            json.addProperty("instance", zone.order.getInstance());
            json.addProperty("node", rpc.members.nameOf(zone.home()));
            json.addProperty(
                    "state",
                    zone.phase() == RemoteZone.ZonePhase.RUNNING
                            ? "running"
                            : zone.phase() == RemoteZone.ZonePhase.PACKING || zone.order.hasMovingZone()
                                    ? "moving"
                                    : "waiting");
            json.addProperty("players", players.getOrDefault(zone, 0));
            zones.add(json);
        }
        var cluster = new JsonObject();
        cluster.add("nodes", nodes);
        cluster.add("zones", zones);
        return cluster;
    }

    private JsonObject describe(ClusterMembers.ClusterMember member, Coordinator holder) {
        var roles = new JsonArray();
        member.node.roles().stream().sorted().map(String::valueOf).forEach(roles::add);
        var json = new JsonObject();
        json.addProperty("node", member.node.name());
        json.add("roles", roles);
        json.addProperty(
                "state",
                !member.reachable
                        ? "unreachable"
                        : member.status.getDraining() ? "draining" : member.isAvailable() ? "up" : "joining");
        json.addProperty("head", member.id() == rpc.self);
        json.addProperty("runs_chat", member.id() == singletons.chat.node());
        json.addProperty("address", member.status.getAddress());
        json.addProperty("players", member.status.getPlayers());
        json.addProperty(
                "zones",
                holder.zones().stream()
                        .filter(zone -> zone.home() == member.id())
                        .count());
        return json;
    }
}
