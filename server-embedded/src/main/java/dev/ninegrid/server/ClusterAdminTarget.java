package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.coordinator.Coordinator;
import dev.ninegrid.server.cluster.gate.ClusterGates;
import dev.ninegrid.server.link.AdminTarget;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.text.UserMessage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Carries out admin orders for the whole cluster. Any node can kick, so a ban never waits for a coordinator. */
final class ClusterAdminTarget implements AdminTarget {
    private final NodeRpc rpc;

    private final ClusterGates gates;
    private final Supplier<Optional<Coordinator>> coordinator;

    /** @param coordinator gives the coordinator if it runs on this node; called from any thread */
    ClusterAdminTarget(NodeRpc rpc, ClusterGates gates, Supplier<Optional<Coordinator>> coordinator) {

        this.rpc = rpc;

        this.gates = gates;
        this.coordinator = coordinator;
    }

    @Override
    public Optional<String> nodeName() {
        return Optional.of(rpc.transport().self().name());
    }

    @Override
    public boolean canListPlayers() {
        return coordinator.get().isPresent();
    }

    @Override
    public CompletableFuture<List<String>> kick(KickFilter filter, Code code, UserMessage reason) {
        return gates.kick(filter, code, reason);
    }

    @Override
    public CompletableFuture<List<Wire.Welcome.Member>> members() {
        return CompletableFuture.supplyAsync(
                () -> coordinator.get().stream().flatMap(Coordinator::members).toList(), rpc.loop());
    }

    @Override
    public CompletableFuture<List<String>> describeCluster() {
        return CompletableFuture.supplyAsync(
                () -> coordinator.get().map(Coordinator::describeCluster).stream()
                        .toList(),
                rpc.loop());
    }
}
