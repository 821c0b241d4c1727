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

/** The actors whose place Pekko decides. Each stands for something that runs on the node's own threads, and stops when that has. */
final class ActorPlacement {
    private static final String ZONE = "zone";
    private static final Duration REGISTRY_PATIENCE = Duration.ofSeconds(1);
    private static final Duration ASK_AGAIN_AFTER = Duration.ofMillis(100);

    private enum Signal {
        STOP,
        STOPPED
    }

    private ActorPlacement() {}

    /** Each zone's slot is an entity, in a shard of its own so that nodes get as many each. It returns the way to them. */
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
            Nodes.Office.Kind office, NodeRole role, ActorSystem<?> system, ListenerDispatcher node) {
        Behavior<Object> holder = Behaviors.setup(context -> {
            node.tell(listener -> listener.startSingleton(office));
            return proxy(node, listener -> listener.stopSingleton(office));
        });
        var unused = ClusterSingleton.get(system)
                .init(SingletonActor.of(holder, office.name())
                        .withSettings(ClusterSingletonSettings.create(system).withRole(role.toString()))
                        .withStopMessage(Signal.STOP));
    }

    private static Behavior<Object> proxy(
            ListenerDispatcher node, Function<ClusterTransport.TransportListener, CompletableFuture<Void>> stop) {
        return Behaviors.receive((context, message) -> {
            if (message instanceof Nodes.ToZone mail) {
                node.tell(listener -> listener.receive(mail));
            } else if (message.equals(Signal.STOP)) {
                context.pipeToSelf(node.ask(stop), (stopped, failure) -> Signal.STOPPED);
            }
            return message.equals(Signal.STOPPED) ? Behaviors.stopped() : Behaviors.same();
        });
    }

    /** Completes when the coordinator knows of this node, so that a zone can be placed here. Not with null, which Pekko's timer would drop. */
    static CompletableFuture<Address> whenRegistered(ActorSystem<?> system) {
        Address self = Cluster.get(system).selfMember().address();
        return Patterns.ask(
                        org.apache.pekko.cluster.sharding.ClusterSharding.get(system)
                                .shardRegion(ZONE),
                        ShardRegion.getCurrentRegionsInstance(),
                        REGISTRY_PATIENCE)
                .toCompletableFuture()
                .handle((answer, failure) -> answer instanceof ShardRegion.CurrentRegions regions
                        && regions.getRegions().contains(self))
                .thenCompose(known -> known
                        ? CompletableFuture.completedFuture(self)
                        : Patterns.after(ASK_AGAIN_AFTER, system, () -> whenRegistered(system)));
    }
}
