package dev.ninegrid.server.node;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.GateDoor;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Unwanted;
import dev.ninegrid.server.net.Denial;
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

/** All the gates of the cluster, as one door. */
final class Gates implements GateDoor {
    private static final Logger LOG = LoggerFactory.getLogger(Gates.class);
    private static final Duration PATIENCE = Duration.ofSeconds(8);
    private static final Duration LOOK_AGAIN_AFTER = Duration.ofMillis(100);

    private final Exchange exchange;
    private final Offices offices;
    private final Set<Long> strangers = new HashSet<>();

    /** Of this node's certificate. Clients accept no other at a gate. */
    String fingerprint = "";

    Gates(Exchange exchange, Offices offices) {
        this.exchange = exchange;
        this.offices = offices;
    }

    private Stream<Members.Member> open() {
        return exchange.members.of(NodeRole.GATE).stream()
                .filter(gate -> gate.isWilling() && gate.status.getOpen() && hasSameCertificate(gate));
    }

    private boolean hasSameCertificate(Members.Member gate) {
        boolean same = gate.status.getFingerprint().equals(fingerprint);
        if (!same && strangers.add(gate.id())) {
            LOG.error(
                    "The gate on {} gets no players, since its certificate is not this realm's. Give all nodes the same TLS settings.",
                    gate.node.name());
        }
        return same;
    }

    @Override
    public CompletableFuture<String> expect(ByteString ticket, Identity identity) {
        var address = new CompletableFuture<String>();
        var comer = Nodes.ToGate.Expect.newBuilder().setTicket(ticket).setIdentity(NodeCodec.encode(identity));
        offer(Exchange.note(Nodes.ToGate.newBuilder().setExpect(comer)), address, exchange.now() + PATIENCE.toNanos());
        return address;
    }

    private void offer(Note.Builder comer, CompletableFuture<String> address, long deadlineNanos) {
        Members.Member gate = open().min(Comparator.comparing((Members.Member one) -> one.status.getOverloaded())
                        .thenComparingDouble(one -> (double) one.status.getLoad() / one.status.getCapacity()))
                .orElse(null);
        if (exchange.now() - deadlineNanos >= 0) {
            address.completeExceptionally(Denial.unavailable("No gate is open."));
        } else if (gate == null) {
            exchange.after(LOOK_AGAIN_AFTER, () -> offer(comer, address, deadlineNanos));
        } else {
            // Or all who come within one second would go to one gate.
            gate.status =
                    gate.status.toBuilder().setLoad(gate.status.getLoad() + 1).build();
            var unused = exchange.ask(gate.id(), comer).whenComplete((reply, failure) -> {
                if (failure == null) {
                    address.complete(gate.status.getAddress());
                } else {
                    gate.doubt();
                    offer(comer, address, deadlineNanos);
                }
            });
        }
    }

    /** The head too, for it has the players of gates that are gone. */
    @Override
    public CompletableFuture<List<String>> expel(Unwanted unwanted, Code code, String reason) {
        Nodes.Expel expel = NodeCodec.encode(unwanted, code, reason);
        return CompletableFuture.completedFuture(expel).thenComposeAsync(this::expel, exchange.loop);
    }

    private CompletableFuture<List<String>> expel(Nodes.Expel expel) {
        return exchange.askAll(
                        exchange.members.of(NodeRole.GATE).stream().map(Members.Member::id),
                        Exchange.note(Nodes.ToGate.newBuilder().setExpel(expel)))
                .thenCombine(
                        exchange.askAll(
                                Stream.of(offices.head.node()),
                                Exchange.note(Nodes.ToHead.newBuilder().setExpel(expel))),
                        (gates, head) -> Stream.concat(gates.stream(), head.stream())
                                .flatMap(reply -> reply.getNamesList().stream())
                                .distinct()
                                .toList());
    }

    @Override
    public CompletableFuture<Optional<Identity>> holderOf(String name) {
        return exchange.ask(
                        offices.head.node(),
                        Exchange.note(Nodes.ToHead.newBuilder().setHolderOf(name)))
                .thenApply(reply ->
                        reply.hasPlayer() ? Optional.of(NodeCodec.decode(reply.getPlayer())) : Optional.empty());
    }

    @Override
    public int population() {
        return open().mapToInt(gate -> gate.status.getPlayers()).sum();
    }

    @Override
    public int capacity() {
        return open().mapToInt(gate -> gate.status.getCapacity()).sum();
    }

    @Override
    public boolean isFull() {
        return open().findAny().isPresent() && open().allMatch(gate -> gate.status.getOverloaded());
    }
}
