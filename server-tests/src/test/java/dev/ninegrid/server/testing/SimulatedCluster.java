package dev.ninegrid.server.testing;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.world.Unit;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Real nodes on a fake clock, with a fake transport that gives the same guarantees as Pekko and no more. Each hop takes
 * one tick.
 */
public final class SimulatedCluster {
    private static final Duration UNTIL_UNREACHABLE = Duration.ofSeconds(1);
    private static final Duration UNTIL_REMOVED = Duration.ofSeconds(2);

    public final MockTicker clock = Ticker.newMockTicker();
    public final Map<Scenario.Moment, List<Unit>> history = new HashMap<>();
    public final Database database;
    public LoadedGame game;

    /** Sharding's messages are dropped while it is set. */
    public boolean losesMail;

    /** The notes that are dropped, as if their sender had failed to encode them or their receiver to read them. */
    public Predicate<NodeMessage> losesNote = note -> false;

    private final List<SimulatedNode> everyone = new ArrayList<>();
    private final List<SimulatedNode> members = new ArrayList<>();
    private final Map<Integer, SimulatedNode> slots = new TreeMap<>();
    private final Map<Integer, List<Nodes.ToZone>> handedOff = new HashMap<>();
    private final Map<Nodes.Singleton.Kind, SimulatedNode> offices = new EnumMap<>(Nodes.Singleton.Kind.class);
    private final List<Event> events = new ArrayList<>();

    private record Event(long dueNanos, Runnable task) {}

    public SimulatedCluster(LoadedGame game, Database database) {
        this.game = game;
        this.database = database;
    }

    public SimulatedNode start(NodeRole... roles) {
        return start(new ServerSetup().sandbox(true), roles);
    }

    public SimulatedNode start(ServerSetup setup, NodeRole... roles) {
        var member =
                new SimulatedNode(new NodeInfo(everyone.size() + 1, "node " + (everyone.size() + 1), Set.of(roles)));
        everyone.add(member);
        member.server = new Scenario(clock, null, member, setup, database, world -> game);
        member.server.runFor(Duration.ofMillis(20));
        return member;
    }

    public void play(LoadedGame next) {
        game = next;
        members.forEach(node -> node.server.components.play(next));
    }

    public Scenario at(int port) {
        return everyone.get(port - 1).server;
    }

    public SimulatedNode hostOf(ScenarioPlayer player) {
        return slots.get(ClusterTransport.slotOf(player.view().map().zone()));
    }

    public SimulatedNode gateOf(ScenarioPlayer player) {
        return everyone.stream()
                .filter(node -> node.server.equals(player.serverOf(Wire.Hello.Service.GATE)))
                .findAny()
                .orElseThrow();
    }

    /** On the nodes that are alive and in the cluster. */
    public List<ZoneSimulation> zones() {
        return members.stream()
                .filter(node -> !node.cutOff)
                .flatMap(node -> node.server.zones.zones().stream())
                .toList();
    }

    public void work() {
        List<Event> due = events.stream()
                .filter(event -> event.dueNanos() <= clock.nanoTime())
                .toList();
        events.removeIf(event -> event.dueNanos() <= clock.nanoTime());
        due.forEach(event -> event.task().run());
        List.copyOf(everyone).stream().filter(node -> node.server != null).forEach(node -> node.server.work());
    }

    private void after(Duration delay, Runnable task) {
        events.add(new Event(clock.nanoTime() + delay.toNanos(), task));
    }

    private void placeSingletons() {
        Map.of(Nodes.Singleton.Kind.COORDINATOR, NodeRole.REALM, Nodes.Singleton.Kind.CHAT, NodeRole.CHAT)
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByKey())
                .filter(office -> !offices.containsKey(office.getKey()))
                .forEach(office -> members.stream()
                        .filter(node -> node.self.is(office.getValue()))
                        .findFirst()
                        .ifPresent(oldest -> {
                            offices.put(office.getKey(), oldest);
                            oldest.tell(listener -> listener.startSingleton(office.getKey()));
                        }));
    }

    private void route(Nodes.ToZone message) {
        int slot = ClusterTransport.slotOf(message.getZone());
        if (handedOff.containsKey(slot)) {
            handedOff.get(slot).add(message);
            return;
        }
        SimulatedNode home = slots.computeIfAbsent(
                slot,
                free -> members.stream()
                        .filter(node -> node.self.is(NodeRole.ZONE) && !node.leaving)
                        .min(Comparator.comparingInt(node -> Collections.frequency(List.copyOf(slots.values()), node)))
                        .orElse(null));
        if (home != null && !home.cutOff) {
            home.tell(listener -> listener.receive(message));
        }
    }

    public final class SimulatedNode implements ClusterTransport {
        public Scenario server;
        private final CompletableFuture<String> expulsion = new CompletableFuture<>();
        private final NodeInfo self;
        private TransportListener listener;
        private Executor loop;
        private boolean cutOff;
        private boolean leaving;
        private long bytesSent;

        private SimulatedNode(NodeInfo self) {
            this.self = self;
        }

        SimulatedCluster cluster() {
            return SimulatedCluster.this;
        }

        /** Queues a task. Saves go through this, so that the node can die with one unwritten. */
        void later(Runnable task) {
            after(Duration.ZERO, () -> {
                if (!server.crashed) {
                    task.run();
                }
            });
        }

        private void tell(Consumer<TransportListener> call) {
            loop.execute(() -> call.accept(listener));
        }

        public void kill() {
            server.crash();
            cutOff();
        }

        /** Partitions the node from the cluster. It keeps running, and still reaches the database. */
        public void cutOff() {
            cutOff = true;
            after(
                    UNTIL_UNREACHABLE,
                    () -> others().forEach(other -> other.tell(listener -> listener.reachable(self.id(), false))));
            after(UNTIL_REMOVED, this::remove);
        }

        public void drain() {
            CompletableFuture<Void> drained = server.components.topology.drain();
            server.runUntil(drained::isDone);
            server.crash();
        }

        private Stream<SimulatedNode> others() {
            return members.stream().filter(other -> !other.equals(this) && !other.cutOff);
        }

        private void remove() {
            members.remove(this);
            others().forEach(other -> other.tell(listener -> listener.gone(self.id())));
            ownSlots().forEach(this::giveUp);
            offices.values().removeIf(this::equals);
            after(Duration.ofMillis(100), SimulatedCluster.this::placeSingletons);
        }

        @Override
        public NodeInfo self() {
            return self;
        }

        @Override
        public InetSocketAddress address() {
            return FakeUdpPath.loopback((int) self.id());
        }

        @Override
        public CompletableFuture<Void> join(TransportListener node, Executor thread) {
            listener = node;
            loop = thread;
            members.add(this);
            List.copyOf(members).forEach(member -> tell(own -> own.joined(member.self)));
            others().forEach(other -> other.tell(its -> its.joined(self)));
            after(Duration.ZERO, SimulatedCluster.this::placeSingletons);
            return CompletableFuture.completedFuture(null);
        }

        @Override
        public CompletableFuture<String> expulsion() {
            return expulsion;
        }

        @Override
        public void withdraw(String why) {
            var unused = leave().thenRun(() -> expulsion.complete(why));
        }

        @Override
        public void send(long node, NodeMessage note) {
            if (losesNote.test(note)) {
                return;
            }
            bytesSent += node == self.id() ? 0 : note.getSerializedSize();
            after(
                    Duration.ZERO,
                    () -> members.stream()
                            .filter(to -> to.self.id() == node && (to.equals(this) || !(cutOff || to.cutOff)))
                            .forEach(to -> to.tell(its -> its.receive(self.id(), note, clock.nanoTime()))));
        }

        @Override
        public boolean isBackedUp(long node) {
            return false;
        }

        @Override
        public void send(Nodes.ToZone message) {
            if (!cutOff && !losesMail && !leaving) {
                after(Duration.ZERO, () -> route(message));
            }
        }

        @Override
        public long bytesSent() {
            return bytesSent;
        }

        @Override
        public CompletableFuture<Void> leave() {
            leaving = true;
            return CompletableFuture.allOf(
                            ownSlots().stream().map(this::handOff).toArray(CompletableFuture<?>[]::new))
                    .thenCompose(vacated -> CompletableFuture.allOf(offices.keySet().stream()
                            .filter(office -> equals(offices.get(office)))
                            .map(listener::stopSingleton)
                            .toArray(CompletableFuture<?>[]::new)))
                    .thenCompose(dismissed -> {
                        var left = new CompletableFuture<Void>();
                        after(Duration.ofMillis(100), () -> {
                            remove();
                            left.complete(null);
                        });
                        return left;
                    });
        }

        private CompletableFuture<Void> handOff(int slot) {
            handedOff.put(slot, new ArrayList<>());
            return listener.vacate(slot).thenRun(() -> giveUp(slot));
        }

        private List<Integer> ownSlots() {
            return slots.keySet().stream()
                    .filter(slot -> equals(slots.get(slot)))
                    .toList();
        }

        /** Releases a shard. Messages that waited for the hand-off go to its next owner. */
        private void giveUp(int slot) {
            if (slots.remove(slot, this) && handedOff.containsKey(slot)) {
                handedOff.remove(slot).forEach(SimulatedCluster.this::route);
            }
        }

        @Override
        public void close() {
            kill();
        }
    }
}
