package dev.ninegrid.server.node;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Overseer;
import dev.ninegrid.server.link.Unwanted;
import dev.ninegrid.server.zone.ZoneHandle;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Carries out an operator's orders for the whole cluster. Any node can expel, so that no ban waits for a head. */
final class Oversight implements Overseer {
    private final Exchange exchange;
    private final Offices offices;
    private final Gates gates;
    private final Supplier<Optional<Head>> head;

    /** @param head any thread may ask it */
    Oversight(Exchange exchange, Offices offices, Gates gates, Supplier<Optional<Head>> head) {
        this.exchange = exchange;
        this.offices = offices;
        this.gates = gates;
        this.head = head;
    }

    @Override
    public Optional<String> nodeName() {
        return Optional.of(exchange.fabric.self().name());
    }

    @Override
    public boolean seesAll() {
        return head.get().isPresent();
    }

    @Override
    public CompletableFuture<List<String>> expel(Unwanted unwanted, Code code, String reason) {
        return gates.expel(unwanted, code, reason);
    }

    @Override
    public CompletableFuture<List<Wire.Welcome.Member>> members() {
        return CompletableFuture.supplyAsync(
                () -> head.get().stream()
                        .flatMap(holder -> holder.roster.members())
                        .toList(),
                exchange.loop);
    }

    @Override
    public CompletableFuture<List<String>> describeCluster() {
        return CompletableFuture.supplyAsync(
                () -> head.get().map(this::describe).map(String::valueOf).stream()
                        .toList(),
                exchange.loop);
    }

    private JsonObject describe(Head holder) {
        var nodes = new JsonArray();
        exchange.members.all().stream()
                .sorted(Comparator.comparing(member -> member.node.name()))
                .forEach(member -> nodes.add(describe(member, holder)));
        var zones = new JsonArray();
        Map<ZoneHandle, Integer> players = holder.playersByZone();
        for (RemoteZone zone : holder.zones()) {
            var json = new JsonObject();
            json.addProperty("map", zone.order.getMap());
            json.addProperty("instance", zone.order.getInstance());
            json.addProperty("node", exchange.members.nameOf(zone.home()));
            json.addProperty(
                    "state",
                    zone.phase() == RemoteZone.Phase.RUNNING
                            ? "running"
                            : zone.phase() == RemoteZone.Phase.PACKING || zone.order.hasParcel()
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

    private JsonObject describe(Members.Member member, Head holder) {
        var roles = new JsonArray();
        member.node.roles().stream().sorted().map(String::valueOf).forEach(roles::add);
        var json = new JsonObject();
        json.addProperty("node", member.node.name());
        json.add("roles", roles);
        json.addProperty(
                "state",
                !member.reachable
                        ? "unreachable"
                        : member.status.getDraining() ? "draining" : member.isWilling() ? "up" : "joining");
        json.addProperty("head", member.id() == exchange.self);
        json.addProperty("runs_chat", member.id() == offices.chat.node());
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
