package dev.ninegrid.server.cluster.pekko;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeRole;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.apache.pekko.cluster.sharding.typed.ShardingMessageExtractor;
import org.apache.pekko.cluster.sharding.typed.javadsl.ClusterSharding;
import org.apache.pekko.cluster.sharding.typed.javadsl.Entity;
import org.apache.pekko.cluster.sharding.typed.javadsl.EntityTypeKey;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.ClusterSingleton;
import org.apache.pekko.cluster.typed.ClusterSingletonSettings;
import org.apache.pekko.cluster.typed.SingletonActor;
import org.apache.pekko.pattern.Patterns;

/**
 * The actors that Pekko places: zone slots and singletons. Each is a proxy for something that runs on the node's own
 * threads, and stops only when that has stopped.
 */
final class ActorPlacement {
    private static final String ZONE = "zone";
    private static final Duration REGISTRATION_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration ASK_AGAIN_AFTER = Duration.ofMillis(100);

    private enum Signal {
        STOP,
        STOPPED
    }

    private ActorPlacement() {}

    /** Starts sharding. Each slot is an entity in a shard of its own, so that nodes get equal numbers of zones. */
    static ActorRef<Nodes.ToZone> shardZones(ActorSystem<?> system, ListenerDispatcher node) {
        return ClusterSharding.get(system)
                .init(Entity.of(
                                EntityTypeKey.create(Object.class, ZONE),
                                entity -> slot(Integer.parseInt(entity.getEntityId()), node))
                        .withRole(NodeRole.ZONE.toString())
                        .withStopMessage(Signal.STOP)
                        .withMessageExtractor(new ShardingMessageExtractor<Nodes.ToZone, Object>() {
                            @Override
                            public String entityId(Nodes.ToZone message) {
                                return Integer.toString(ClusterTransport.slotOf(message.getZone()));
                            }

                            @Override
                            public String shardId(String entityId) {
                                return entityId;
                            }

                            @Override
                            public Object unwrapMessage(Nodes.ToZone message) {
                                return message;
                            }
                        }));
    }

    private static Behavior<Object> slot(int slot, ListenerDispatcher node) {
        return proxy(node, listener -> listener.vacate(slot));
    }

    static void startSingleton(
            Nodes.Singleton.Kind kind, NodeRole role, ActorSystem<?> system, ListenerDispatcher node) {
        Behavior<Object> holder = Behaviors.setup(context -> {
            node.tell(listener -> listener.startSingleton(kind));
            return proxy(node, listener -> listener.stopSingleton(kind));
        });
        // Nodes find a singleton by this name, so it must stay the same across a rolling upgrade.
        String name = kind == Nodes.Singleton.Kind.COORDINATOR ? "HEAD" : "CHAT";
        var unused = ClusterSingleton.get(system)
                .init(SingletonActor.of(holder, name)
                        .withSettings(ClusterSingletonSettings.create(system).withRole(role.toString()))
                        .withStopMessage(Signal.STOP));
    }

    private static Behavior<Object> proxy(
            ListenerDispatcher node, Function<ClusterTransport.TransportListener, CompletableFuture<Void>> stop) {
        return Behaviors.receive((context, message) -> {
            if (message instanceof Nodes.ToZone queued) {
                node.tell(listener -> listener.receive(queued));
            } else if (message.equals(Signal.STOP)) {
                context.pipeToSelf(node.ask(stop), (stopped, failure) -> Signal.STOPPED);
            }
            return message.equals(Signal.STOPPED) ? Behaviors.stopped() : Behaviors.same();
        });
    }

    /**
     * Completes when Pekko's shard coordinator knows this node, so that zones can be placed here. The result is never
     * null, which Pekko's timer would drop.
     */
    static CompletableFuture<Address> whenRegistered(ActorSystem<?> system) {
        Address self = Cluster.get(system).selfMember().address();
        return Patterns.ask(
                        org.apache.pekko.cluster.sharding.ClusterSharding.get(system)
                                .shardRegion(ZONE),
                        ShardRegion.getCurrentRegionsInstance(),
                        REGISTRATION_TIMEOUT)
                .toCompletableFuture()
                .handle((answer, failure) -> answer instanceof ShardRegion.CurrentRegions regions
                        && regions.getRegions().contains(self))
                .thenCompose(known -> known
                        ? CompletableFuture.completedFuture(self)
                        : Patterns.after(ASK_AGAIN_AFTER, system, () -> whenRegistered(system)));
    }
}
