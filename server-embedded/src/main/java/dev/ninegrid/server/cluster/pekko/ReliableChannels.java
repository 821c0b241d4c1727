package dev.ninegrid.server.cluster.pekko;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRole;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.delivery.ConsumerController;
import org.apache.pekko.actor.typed.delivery.ProducerController;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.Member;
import org.apache.pekko.cluster.MemberStatus;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.Subscribe;

/**
 * Keeps a line to and from each member of the cluster. Pekko's reliable delivery puts each in order, repeats what is
 * lost, and splits what is too large for Artery's frames.
 */
final class ReliableChannels {
    static final String NAME = "lines";

    /** With more bundles than this waiting for the node's thread, their sender is held back. */
    private static final int MAX_UNREAD = 500;

    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration ASK_AGAIN_AFTER = Duration.ofMillis(100);

    private final Map<Long, OutboundQueue> queues = new ConcurrentHashMap<>();
    private final Map<Long, List<ActorRef<?>>> actors = new HashMap<>();
    private final LongAdder bytesSent;
    private final ListenerDispatcher node;
    private final long self;

    ReliableChannels(ListenerDispatcher node, long self, LongAdder bytesSent) {
        this.node = node;
        this.self = self;
        this.bytesSent = bytesSent;
    }

    static String nameOf(Address node) {
        return node.getHost().orElseThrow() + ":" + node.getPort().orElseThrow();
    }

    private static NodeInfo nodeOf(Member member) {
        return new NodeInfo(
                member.uniqueAddress().longUid(),
                nameOf(member.address()),
                Stream.of(NodeRole.values())
                        .filter(role -> member.hasRole(role.toString()))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    /** Any thread may call it. */
    Optional<OutboundQueue> to(long other) {
        return Optional.ofNullable(queues.get(other));
    }

    Behavior<ClusterEvent.ClusterDomainEvent> behavior() {
        return Behaviors.setup(context -> {
            Cluster cluster = Cluster.get(context.getSystem());
            cluster.subscriptions().tell(Subscribe.create(context.getSelf(), ClusterEvent.ClusterDomainEvent.class));
            return Behaviors.receiveMessage(event -> {
                // To a node that is out itself, all others seem to go. A head would then void the claims of their
                // players.
                if (cluster.isTerminated() || cluster.selfMember().status().equals(MemberStatus.down())) {
                    return Behaviors.same();
                }
                if (event instanceof ClusterEvent.MemberRemoved removed) {
                    close(context, removed.member().uniqueAddress().longUid());
                } else if (event instanceof ClusterEvent.MemberEvent news) {
                    open(context, news.member());
                } else if (event instanceof ClusterEvent.ReachabilityEvent news) {
                    long other = news.member().uniqueAddress().longUid();
                    node.tell(listener -> listener.reachable(other, news instanceof ClusterEvent.ReachableMember));
                }
                return Behaviors.same();
            });
        });
    }

    private void open(ActorContext<?> context, Member member) {
        NodeInfo other = nodeOf(member);
        if (other.id() == self || actors.containsKey(other.id())) {
            return;
        }
        var queue = new OutboundQueue(bytesSent);
        queues.put(other.id(), queue);
        node.tell(listener -> listener.joined(other));

        ActorRef<ProducerController.Command<Nodes.Bundle>> out = context.spawnAnonymous(
                ProducerController.create(Nodes.Bundle.class, nameOf(self, other.id()), Optional.empty()));
        ActorRef<ProducerController.RequestNext<Nodes.Bundle>> writer =
                context.spawnAnonymous(Behaviors.receiveMessage(room -> {
                    queue.takeRoom(room);
                    return Behaviors.same();
                }));
        out.tell(new ProducerController.Start<>(writer));
        connect(context.getSystem(), member, out);

        ActorRef<ConsumerController.Command<Nodes.Bundle>> in =
                context.spawn(ConsumerController.create(), nameOf(other.id(), self));
        ActorRef<ConsumerController.Delivery<Nodes.Bundle>> reader = context.spawnAnonymous(reader(other.id()));
        in.tell(new ConsumerController.Start<>(reader));
        actors.put(other.id(), List.of(out, writer, in, reader));
    }

    /**
     * Asks for the other end until it is there. A reference made from its path will not do: if a note comes too soon,
     * Artery's compression takes that path for dead letters from then on.
     */
    private void connect(ActorSystem<?> system, Member member, ActorRef<ProducerController.Command<Nodes.Bundle>> out) {
        long other = member.uniqueAddress().longUid();
        var unused = system.classicSystem()
                .actorSelection("%s/system/%s/%s".formatted(member.address(), NAME, nameOf(self, other)))
                .resolveOne(PATIENCE)
                .whenComplete((itsEnd, absent) -> {
                    if (itsEnd != null) {
                        out.tell(new ProducerController.RegisterConsumer<>(Adapter.toTyped(itsEnd)));
                    } else if (queues.containsKey(other)) {
                        system.scheduler()
                                .scheduleOnce(
                                        ASK_AGAIN_AFTER, () -> connect(system, member, out), system.executionContext());
                    }
                });
    }

    /** By both ids, so that a node which has restarted at the same address is a stranger. */
    private static String nameOf(long from, long to) {
        return Long.toHexString(from) + "-" + Long.toHexString(to);
    }

    private Behavior<ConsumerController.Delivery<Nodes.Bundle>> reader(long from) {
        var unread = new AtomicInteger();
        return Behaviors.receiveMessage(delivery -> {
            long arrivedNanos = System.nanoTime();
            boolean holdsBack = unread.incrementAndGet() > MAX_UNREAD;
            node.loop().execute(() -> {
                unread.decrementAndGet();
                delivery.message()
                        .getNotesList()
                        .forEach(note -> node.tellNow(listener -> listener.receive(from, note, arrivedNanos)));
                if (holdsBack) {
                    delivery.confirmTo().tell(ConsumerController.confirmed());
                }
            });
            if (!holdsBack) {
                delivery.confirmTo().tell(ConsumerController.confirmed());
            }
            return Behaviors.same();
        });
    }

    private void close(ActorContext<?> context, long other) {
        if (queues.remove(other) != null) {
            Objects.requireNonNull(actors.remove(other)).forEach(context::stop);
            node.tell(listener -> listener.gone(other));
        }
    }
}
