package dev.ninegrid.server.cluster.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.LatestClaim;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.world.Cell;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A gate's players, as the rest of the cluster must know them. What is quick goes straight to their zone, and what must
 * last goes to the head. With no head that is kept, and the next one is told how things stand.
 */
public final class SessionRouter implements ZoneRouter, ChatLink {
    private static final int SECONDS_UNTIL_NOTICE = 3;
    private static final int SECONDS_UNTIL_REFUSAL = 60;
    private static final String NOT_THERE = "This map's server does not answer just now. Try again in a while.";

    final ZoneRequestSender sender;
    final GateMapCache maps = new GateMapCache();

    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final NodeCodec codec;
    private final Map<Integer, SessionRoute> byConnection = new LinkedHashMap<>();
    private final Map<String, SessionRoute> byKey = new HashMap<>();

    static final class SessionRoute {
        final SessionState session;
        private final LatestClaim<Integer> zone = new LatestClaim<>();
        private Nodes.ToCoordinator.@Nullable Moved lastMove;
        private String map = "";
        private int secondsWaited;
        private boolean warned;
        ByteString chatTicket = ByteString.EMPTY;

        /** The last that had a click. */
        ZoneMessage.@Nullable Inputs click;

        private SessionRoute(ZoneMessage.Join join) {
            session = new SessionState(join);
        }

        private ConnectionRef connection() {
            return session.connection();
        }
    }

    SessionRouter(NodeRpc rpc, ClusterSingletons singletons, NodeCodec codec) {
        this.rpc = rpc;
        this.singletons = singletons;
        this.codec = codec;
        sender = new ZoneRequestSender(rpc, codec, this::recoverFromLoss);
    }

    Optional<SessionRoute> at(int connectionId) {
        return Optional.ofNullable(byConnection.get(connectionId));
    }

    @Override
    public void send(ZoneMessage message) {
        if (message instanceof ZoneMessage.Join join) {
            left(join.identity());
            var route = new SessionRoute(join);
            byConnection.put(route.connection().id(), route);
            byKey.put(join.identity().key(), route);
        }
        SessionRoute route = byConnection.get(message.connection().id());
        if (route != null) {
            route.session.apply(message);
        }
        if (message instanceof ZoneMessage.Inputs inputs
                && route != null
                && inputs.inputs().stream().anyMatch(input -> input.intent() instanceof Intent.WalkTo)) {
            route.click = inputs;
        }
        if (goesDirectlyToZone(message)) {
            toZone(message);
        } else if (singletons.coordinator.node() != NodeInfo.NONE) {
            toCoordinator(Nodes.ToCoordinator.newBuilder().setRequest(codec.encode(message)));
        } else {
            message.reject(NOT_THERE);
        }
    }

    private static boolean goesDirectlyToZone(ZoneMessage message) {
        return message instanceof ZoneMessage.Inputs
                || message instanceof ZoneMessage.Act
                || message instanceof ZoneMessage.Knock
                || message instanceof ZoneMessage.Refresh;
    }

    /** Between zones, inputs are skipped and the next zone sends snapshots unasked. */
    private void toZone(ZoneMessage message) {
        Optional<SessionRoute> route = at(message.connection().id());
        route.flatMap(known -> known.zone.value())
                .ifPresentOrElse(
                        zone -> sender.send(zone, message),
                        () -> message.reject(
                                route.filter(known -> known.warned).isPresent()
                                        ? NOT_THERE
                                        : ZoneMessage.WHILE_LEAVING));
    }

    private void toCoordinator(Nodes.ToCoordinator.Builder message) {
        rpc.send(singletons.coordinator.node(), NodeRpc.envelope(message));
    }

    private void recoverFromLoss(ZoneMessage lost) {
        if (lost instanceof ZoneMessage.Inputs inputs) {
            toZone(new ZoneMessage.Skip(
                    lost.connection(),
                    inputs.inputs().get(inputs.inputs().size() - 1).sequence()));
        } else if (lost instanceof ZoneMessage.Refresh || lost instanceof ZoneMessage.Skip) {
            toZone(lost);
        } else {
            lost.reject("This map's server did not answer in time. Try again if nothing came of it.");
        }
    }

    void attach(SessionRoute route, long node, int zone) {
        boolean hasMoved = route.zone.value().equals(Optional.of(zone));
        route.zone.removeValue(zone);
        route.zone.put(node, zone);
        route.secondsWaited = 0;
        route.warned = false;
        route.connection().attach(zone);
        // The head sees no inputs, so it could not tell this zone of those that went to the last.
        if (!hasMoved && route.session.join().lastInput() > 0) {
            sender.send(
                    zone,
                    new ZoneMessage.Skip(
                            route.connection(), route.session.join().lastInput()));
        }
    }

    void detach(SessionRoute route, long node) {
        if (route.zone.remove(node)) {
            route.connection().detach();
            route.zone.value().ifPresent(overtaken -> {
                route.connection().attach(overtaken);
                sender.send(overtaken, new ZoneMessage.Refresh(route.connection()));
            });
        }
    }

    public void unreachable(long node) {
        byConnection.values().stream()
                .filter(route -> route.zone.node() == node)
                .forEach(SessionRouter::warn);
    }

    public void gone(long node) {
        byConnection.values().forEach(route -> detach(route, node));
        maps.gone(node);
    }

    private static void warn(SessionRoute route) {
        if (!route.warned) {
            route.warned = true;
            route.connection().warn(ZoneMessage.NOT_ANSWERING);
        }
    }

    /** Call once a second. */
    public void tick() {
        sender.expireUnacknowledged();
        for (SessionRoute route : List.copyOf(byConnection.values())) {
            if (route.zone.node() == NodeInfo.NONE && ++route.secondsWaited >= SECONDS_UNTIL_NOTICE) {
                warn(route);
            }
            if (route.secondsWaited == SECONDS_UNTIL_REFUSAL) {
                send(new ZoneMessage.Leave(route.connection()));
                route.connection().release(Code.UNAVAILABLE, "No server runs your map just now. Try again in a while.");
            }
        }
    }

    public List<Nodes.NodeState.Player> state() {
        return byConnection.values().stream()
                .filter(route -> !route.session.hasLeft())
                .map(route -> {
                    var player = Nodes.NodeState.Player.newBuilder()
                            .setSession(codec.encode(route.session))
                            .setMap(route.map)
                            .setChatTicket(route.chatTicket);
                    return (route.lastMove == null ? player : player.setMoved(route.lastMove)).build();
                })
                .toList();
    }

    @Override
    public void entered(Identity player, Consumer<Wire.ChatPass> passes) {
        // The head learns it from the join, and tells the seat of each pass.
    }

    @Override
    public void moved(Identity player, String title, Cell cell) {
        SessionRoute route = byKey.get(player.key());
        if (route != null) {
            route.lastMove = Nodes.ToCoordinator.Moved.newBuilder()
                    .setConnection(route.connection().id())
                    .setTitle(title)
                    .setCell(WorldCodec.encode(cell))
                    .build();
            route.map = route.zone.value().map(maps::nameOf).orElse(route.map);
            toCoordinator(Nodes.ToCoordinator.newBuilder().setMoved(route.lastMove));
        }
    }

    @Override
    public void left(Identity player) {
        Optional.ofNullable(byKey.remove(player.key()))
                .ifPresent(route -> byConnection.remove(route.connection().id()));
    }

    @Override
    public CompletableFuture<Boolean> muteChanged(String name) {
        return rpc.ask(
                        singletons.coordinator.node(),
                        NodeRpc.envelope(Nodes.ToCoordinator.newBuilder().setMuteChanged(name)))
                .thenApply(Nodes.Reply::getYes);
    }
}
