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
 * Keeps a channel to and from each member of the cluster. Pekko's reliable delivery orders the messages, resends lost
 * ones, and splits those that are too large for Artery's frames.
 */
final class ReliableChannels {
    static final String NAME = "lines";

    /** With more bundles than this waiting for the node's thread, their sender is held back. */
    private static final int MAX_UNREAD = 500;

    private static final Duration TIMEOUT = Duration.ofSeconds(2);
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
                // A node that has been removed itself sees all others leave. A coordinator would then void their
                // players' claims.
                if (cluster.isTerminated() || cluster.selfMember().status().equals(MemberStatus.down())) {
                    return Behaviors.same();
                }
                if (event instanceof ClusterEvent.MemberRemoved removed) {
                    close(context, removed.member().uniqueAddress().longUid());
                } else if (event instanceof ClusterEvent.MemberEvent update) {
                    open(context, update.member());
                } else if (event instanceof ClusterEvent.ReachabilityEvent update) {
                    long other = update.member().uniqueAddress().longUid();
                    node.tell(listener -> listener.reachable(other, update instanceof ClusterEvent.ReachableMember));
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
                context.spawnAnonymous(Behaviors.receiveMessage(demand -> {
                    queue.onDemand(demand);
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
     * Resolves the remote consumer, retrying until it exists. A reference built from its path does not work: if a
     * message arrives too early, Artery's compression maps that path to dead letters from then on.
     */
    private void connect(ActorSystem<?> system, Member member, ActorRef<ProducerController.Command<Nodes.Bundle>> out) {
        long other = member.uniqueAddress().longUid();
        var unused = system.classicSystem()
                .actorSelection("%s/system/%s/%s".formatted(member.address(), NAME, nameOf(self, other)))
                .resolveOne(TIMEOUT)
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

    /** Named by both node ids, so that a node which restarts at the same address gets new channels. */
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
                        .getMessagesList()
                        .forEach(envelope -> node.tellNow(listener -> listener.receive(from, envelope, arrivedNanos)));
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
