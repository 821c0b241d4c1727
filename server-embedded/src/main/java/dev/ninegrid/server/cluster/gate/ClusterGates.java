package dev.ninegrid.server.cluster.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.link.GateAdmissionLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All gates of the cluster, as the realm sees them. It sends each player to the least loaded gate. */
public final class ClusterGates implements GateAdmissionLink {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterGates.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(8);
    private static final Duration LOOK_AGAIN_AFTER = Duration.ofMillis(100);

    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final Set<Long> mismatchedGates = new HashSet<>();

    /** The fingerprint of this node's certificate. Clients accept a gate only if it has the same one. */
    private String fingerprint = "";

    public ClusterGates(NodeRpc rpc, ClusterSingletons singletons) {
        this.rpc = rpc;
        this.singletons = singletons;
    }

    public void setFingerprint(String value) {
        fingerprint = value;
    }

    private Stream<ClusterMembers.ClusterMember> open() {
        return rpc.members().of(NodeRole.GATE).stream()
                .filter(gate -> gate.isAvailable() && gate.status().getOpen() && hasSameCertificate(gate));
    }

    private boolean hasSameCertificate(ClusterMembers.ClusterMember gate) {
        boolean same = gate.status().getFingerprint().equals(fingerprint);
        if (!same && mismatchedGates.add(gate.id())) {
            LOG.error(
                    "The gate on {} gets no players, since its certificate is not this realm's. Give all nodes the same TLS settings.",
                    gate.node().name());
        }
        return same;
    }

    @Override
    public CompletableFuture<String> registerTicket(ByteString ticket, Identity identity) {
        var address = new CompletableFuture<String>();
        var issued = Nodes.ToGate.IssuedTicket.newBuilder().setTicket(ticket).setIdentity(NodeCodec.encode(identity));
        offer(
                NodeRpc.envelope(Nodes.ToGate.newBuilder().setIssuedTicket(issued)),
                address,
                rpc.now() + TIMEOUT.toNanos());
        return address;
    }

    private void offer(NodeMessage.Builder issued, CompletableFuture<String> address, long deadlineNanos) {
        ClusterMembers.ClusterMember gate = open().min(Comparator.comparing((ClusterMembers.ClusterMember one) ->
                                one.status().getOverloaded())
                        .thenComparingDouble(one ->
                                (double) one.status().getLoad() / one.status().getCapacity()))
                .orElse(null);
        if (rpc.now() - deadlineNanos >= 0) {
            address.completeExceptionally(RequestRefusedException.unavailable(UserMessage.of("No gate is open.")));
        } else if (gate == null) {
            rpc.after(LOOK_AGAIN_AFTER, () -> offer(issued, address, deadlineNanos));
        } else {
            // Counts the player now, or all logins until the gate's next status would go to the same gate.
            gate.addLoad();
            var unused = rpc.ask(gate.id(), issued).whenComplete((reply, failure) -> {
                if (failure == null) {
                    address.complete(gate.status().getAddress());
                } else {
                    gate.markUnresponsive();
                    offer(issued, address, deadlineNanos);
                }
            });
        }
    }

    /** Asks every gate, and also the coordinator, which still has the players of gates that have left. */
    @Override
    public CompletableFuture<List<String>> kick(KickFilter filter, Code code, UserMessage reason) {
        Nodes.Kick kick = NodeCodec.encode(filter, code, reason);
        return CompletableFuture.completedFuture(kick).thenComposeAsync(this::kick, rpc.loop());
    }

    private CompletableFuture<List<String>> kick(Nodes.Kick kick) {
        return rpc.askAll(
                        rpc.members().of(NodeRole.GATE).stream().map(ClusterMembers.ClusterMember::id),
                        NodeRpc.envelope(Nodes.ToGate.newBuilder().setKick(kick)))
                .thenCombine(
                        rpc.askAll(
                                Stream.of(singletons.coordinatorNode()),
                                NodeRpc.envelope(
                                        Nodes.ToCoordinator.newBuilder().setKick(kick))),
                        (gates, coordinator) -> Stream.concat(gates.stream(), coordinator.stream())
                                .flatMap(reply -> reply.getNamesList().stream())
                                .distinct()
                                .toList());
    }

    @Override
    public CompletableFuture<Optional<Identity>> holderOf(String name) {
        return rpc.ask(
                        singletons.coordinatorNode(),
                        NodeRpc.envelope(Nodes.ToCoordinator.newBuilder().setHolderOf(name)))
                .thenApply(reply ->
                        reply.hasPlayer() ? Optional.of(NodeCodec.decode(reply.getPlayer())) : Optional.empty());
    }

    @Override
    public int population() {
        return open().mapToInt(gate -> gate.status().getPlayers()).sum();
    }

    @Override
    public int capacity() {
        return open().mapToInt(gate -> gate.status().getCapacity()).sum();
    }

    @Override
    public boolean isFull() {
        return open().findAny().isPresent()
                && open().allMatch(gate -> gate.status().getOverloaded());
    }
}
