package dev.ninegrid.server.cluster.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.ClusterSingletons;
import dev.ninegrid.server.cluster.LastClaimWinsValue;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.directory.PlayerNameIndex;
import dev.ninegrid.server.directory.TakeoverRule;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.Takeover;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Routes the messages of one gate's connections in a cluster. Inputs and actions go directly to the player's zone.
 * Joins, logouts and settings go through the coordinator. It keeps each connection's session, so that whatever was
 * sent while there was no coordinator reaches the next one.
 */
public final class SessionRouter implements ZoneRouter {
    private static final int SECONDS_UNTIL_NOTICE = 3;
    private static final int SECONDS_UNTIL_REFUSAL = 60;
    private static final UserMessage NOT_THERE =
            UserMessage.of("This map's server does not answer just now. Try again in a while.");

    final ZoneRequestSender sender;
    final GateMapCache maps = new GateMapCache();

    private final NodeRpc rpc;
    private final ClusterSingletons singletons;
    private final NodeCodec codec;
    private final Map<Integer, SessionRoute> byConnection = new LinkedHashMap<>();

    /** For conflicts between logins at this gate, which are settled without waiting for the coordinator. */
    private final PlayerNameIndex<SessionRoute> byName = new PlayerNameIndex<>(route -> route.session.identity());

    static final class SessionRoute {
        final SessionState session;
        private final LastClaimWinsValue<Integer> zone = new LastClaimWinsValue<>();
        private Nodes.ToCoordinator.@Nullable Moved lastMove;
        private String map = "";
        private int secondsWaited;
        private boolean warned;
        ByteString chatTicket = ByteString.EMPTY;

        /** The latest inputs that had a click, for click traces. */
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
            releaseReplaced(join.identity());
            var route = new SessionRoute(join);
            byConnection.put(route.connection().id(), route);
            byName.put(route);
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
        if (message instanceof ZoneMessage.Leave) {
            remove(message.connection().id());
        }
        if (goesDirectlyToZone(message)) {
            toZone(route, message);
        } else if (singletons.coordinatorNode() != NodeInfo.NONE) {
            toCoordinator(Nodes.ToCoordinator.newBuilder().setRequest(codec.encode(message)));
        } else {
            message.reject(NOT_THERE);
        }
    }

    /**
     * Closes this gate's connection that loses to the joining one. If both were reported to a new coordinator, and the
     * zone already had the newer one, the older one would look like a new login and take the unit back.
     */
    private void releaseReplaced(Identity joining) {
        byName.holderOf(joining.name()).ifPresent(holder -> {
            Takeover takeover = TakeoverRule.decide(joining, holder.session);
            switch (takeover.kind()) {
                case SAME_PLAYER -> {
                    remove(holder.connection().id());
                    holder.connection().release(Code.TAKEN_OVER, takeover.reason());
                }
                case DISPLACES_HOLDER -> {
                    send(new ZoneMessage.Leave(holder.connection()));
                    holder.connection().release(Code.NAME_TAKEN, takeover.reason());
                }
                case NO_CONFLICT, REFUSED -> {}
            }
        });
    }

    private static boolean goesDirectlyToZone(ZoneMessage message) {
        return message instanceof ZoneMessage.Inputs
                || message instanceof ZoneMessage.Act
                || message instanceof ZoneMessage.Knock
                || message instanceof ZoneMessage.Refresh;
    }

    /** Between zones, inputs are dropped, and the next zone sends snapshots without being asked. */
    private void toZone(@Nullable SessionRoute route, ZoneMessage message) {
        Integer zone = route == null ? null : route.zone.value().orElse(null);
        if (zone != null) {
            sender.send(zone, message);
        } else {
            message.reject(route != null && route.warned ? NOT_THERE : ZoneMessage.WHILE_LEAVING);
        }
    }

    private void toCoordinator(Nodes.ToCoordinator.Builder message) {
        rpc.send(singletons.coordinatorNode(), NodeRpc.envelope(message));
    }

    private void recoverFromLoss(ZoneMessage lost) {
        SessionRoute route = byConnection.get(lost.connection().id());
        if (lost instanceof ZoneMessage.Inputs inputs) {
            toZone(route, new ZoneMessage.Skip(lost.connection(), inputs.lastSequence()));
        } else if (lost instanceof ZoneMessage.Refresh || lost instanceof ZoneMessage.Skip) {
            toZone(route, lost);
        } else {
            lost.reject(UserMessage.of("This map's server did not answer in time. Try again if nothing came of it."));
        }
    }

    void attach(SessionRoute route, long node, int zone) {
        boolean hasMoved = route.zone.value().equals(Optional.of(zone));
        route.zone.removeValue(zone);
        route.zone.put(node, zone);
        route.secondsWaited = 0;
        route.warned = false;
        route.connection().attach(zone);
        // The coordinator sees no inputs, so it could not tell this zone about those sent to the previous one.
        if (!hasMoved && route.session.lastInput() > 0) {
            sender.send(zone, new ZoneMessage.Skip(route.connection(), route.session.lastInput()));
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
                route.connection()
                        .release(
                                Code.UNAVAILABLE,
                                UserMessage.of("No server runs your map just now. Try again in a while."));
            }
        }
    }

    /** What a new coordinator must know about this gate. */
    public List<Nodes.NodeState.Player> state() {
        return byConnection.values().stream()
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
    public Takeover previewJoin(Identity joining) {
        return TakeoverRule.decide(
                joining,
                byName.holderOf(joining.name()).map(holder -> holder.session).orElse(null));
    }

    @Override
    public void moved(ConnectionRef connection, String zoneTitle, Cell cell) {
        SessionRoute route = byConnection.get(connection.id());
        if (route != null) {
            route.lastMove = Nodes.ToCoordinator.Moved.newBuilder()
                    .setConnection(route.connection().id())
                    .setTitle(zoneTitle)
                    .setCell(WorldCodec.encode(cell))
                    .build();
            route.map = route.zone.value().map(maps::nameOf).orElse(route.map);
            toCoordinator(Nodes.ToCoordinator.newBuilder().setMoved(route.lastMove));
        }
    }

    /** Forgets a connection that has logged out, or that has been released. */
    void remove(int connectionId) {
        Optional.ofNullable(byConnection.remove(connectionId)).ifPresent(byName::remove);
    }
}
