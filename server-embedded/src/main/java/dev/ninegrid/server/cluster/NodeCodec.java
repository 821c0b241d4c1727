package dev.ninegrid.server.cluster;

import com.google.protobuf.ByteString;
import dev.ninegrid.api.Rank;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.text.UserMessage;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** Converts the messages of {@code server.link} to and from protobuf. A connection's gate is encoded as its node id. */
public final class NodeCodec {
    private final LongFunction<GateLink> gates;
    private final ToLongFunction<GateLink> ids;

    public NodeCodec(LongFunction<GateLink> gates, ToLongFunction<GateLink> ids) {
        this.gates = gates;
        this.ids = ids;
    }

    /** A codec for a node that reaches gates through {@link RemoteGate}s. It makes one for each gate and reuses it. */
    public static NodeCodec remote(LongFunction<GateLink> maker) {
        var made = new HashMap<Long, GateLink>();
        return new NodeCodec(id -> made.computeIfAbsent(id, maker::apply), RemoteGate::nodeOf);
    }

    public static Nodes.Identity encode(Identity who) {
        return Nodes.Identity.newBuilder()
                .setName(who.name())
                .setAccount(who.account())
                .setSession(who.session())
                .setAddress(ByteString.copyFrom(who.address().getAddress()))
                .setOwner(who.owner())
                .build();
    }

    public static Identity decode(Nodes.Identity who) {
        try {
            InetAddress address = InetAddress.getByAddress(who.getAddress().toByteArray());
            return new Identity(who.getName(), who.getAccount(), who.getSession(), address, who.getOwner());
        } catch (UnknownHostException wrongLength) {
            throw new IllegalArgumentException(wrongLength);
        }
    }

    public static Wire.Closed closed(Code code, UserMessage reason) {
        return UserMessageCodec.closed(code, reason);
    }

    public static Nodes.Kick encode(KickFilter filter, Code code, UserMessage reason) {
        return Nodes.Kick.newBuilder()
                .setTarget(filter.target().encode())
                .setOnlyGuests(filter.onlyGuests())
                .setSparedSession(filter.sparedSession())
                .setWhy(closed(code, reason))
                .build();
    }

    public static KickFilter decode(Nodes.Kick kick) {
        return new KickFilter(ModerationTarget.decode(kick.getTarget()), kick.getOnlyGuests(), kick.getSparedSession());
    }

    public static Nodes.Reply.Builder replyOf(List<Rank> ranks) {
        var reply = Nodes.Reply.newBuilder();
        ranks.forEach(rank -> reply.addRanksBuilder().setPlayer(rank.player()).setValue(rank.value()));
        return reply;
    }

    public static Nodes.Reply.Builder replyOf(Optional<Identity> player) {
        var reply = Nodes.Reply.newBuilder();
        player.map(NodeCodec::encode).ifPresent(reply::setPlayer);
        return reply;
    }

    public static List<Rank> ranksIn(Nodes.Reply reply) {
        return reply.getRanksList().stream()
                .map(rank -> new Rank(rank.getPlayer(), rank.getValue()))
                .toList();
    }

    public GateLink gateOn(long node) {
        return gates.apply(node);
    }

    public Nodes.Connection encode(ConnectionRef connection) {
        return Nodes.Connection.newBuilder()
                .setGate(ids.applyAsLong(connection.gate()))
                .setNumber(connection.id())
                .build();
    }

    public ConnectionRef decode(Nodes.Connection connectionId) {
        return new ConnectionRef(gates.apply(connectionId.getGate()), connectionId.getNumber());
    }

    public Nodes.Join encodeJoin(ZoneMessage.Join join) {
        return Nodes.Join.newBuilder()
                .setConnection(encode(join.connection()))
                .setIdentity(encode(join.identity()))
                .setSync(join.sync())
                .setLastInput(join.lastInput())
                .build();
    }

    public ZoneMessage.Join decode(Nodes.Join join) {
        return new ZoneMessage.Join(
                decode(join.getConnection()), decode(join.getIdentity()), join.getSync(), join.getLastInput());
    }

    public Nodes.Session encode(SessionState session) {
        var wire = Nodes.Session.newBuilder()
                .setJoin(encodeJoin(session.join()))
                .setAway(session.isAway())
                .setLeft(session.hasLeft())
                .setHidden(session.isHidden());
        session.debug().ifPresent(debug -> wire.setDebug(debug.wanted()));
        return wire.build();
    }

    public SessionState decode(Nodes.Session wire) {
        var session = new SessionState(decode(wire.getJoin()));
        session.setHidden(wire.getHidden());
        if (wire.hasDebug()) {
            session.apply(new ZoneMessage.Debug(session.connection(), wire.getDebug()));
        }
        if (wire.getAway()) {
            session.apply(new ZoneMessage.Away(session.connection()));
        }
        if (wire.getLeft()) {
            session.apply(new ZoneMessage.Leave(session.connection()));
        }
        return session;
    }

    public Nodes.Request encode(ZoneMessage message) {
        var wire = Nodes.Request.newBuilder().setConnection(encode(message.connection()));
        if (message instanceof ZoneMessage.Inputs inputs) {
            inputs.inputs().forEach(input -> wire.getInputsBuilder().addList(MoveCodec.encode(input)));
        } else if (message instanceof ZoneMessage.Join join) {
            wire.setJoin(encodeJoin(join));
        } else if (message instanceof ZoneMessage.Away) {
            wire.setAway(true);
        } else if (message instanceof ZoneMessage.Leave) {
            wire.setLeave(true);
        } else if (message instanceof ZoneMessage.Knock knock) {
            wire.getKnockBuilder()
                    .setHeading(knock.knockback().heading())
                    .setDistance(knock.knockback().distance());
        } else if (message instanceof ZoneMessage.Act act) {
            wire.setAct(act.act());
        } else if (message instanceof ZoneMessage.Sync sync) {
            wire.setSync(sync.sync());
        } else if (message instanceof ZoneMessage.Refresh) {
            wire.setRefresh(true);
        } else if (message instanceof ZoneMessage.Debug debug) {
            wire.setDebug(debug.wanted());
        } else if (message instanceof ZoneMessage.Order order) {
            wire.setOrder(order.order());
        } else {
            wire.setSkip(((ZoneMessage.Skip) message).lastInput());
        }
        return wire.build();
    }

    /** Empty for a kind that only a newer node knows. */
    public Optional<ZoneMessage> decode(Nodes.Request wire, long arrivedNanos) {
        ConnectionRef connection = decode(wire.getConnection());
        return Optional.ofNullable(
                switch (wire.getKindCase()) {
                    case INPUTS ->
                        new ZoneMessage.Inputs(
                                connection,
                                wire.getInputs().getListList().stream()
                                        .flatMap(input -> MoveCodec.decode(input).stream())
                                        .toList(),
                                arrivedNanos);
                    case JOIN -> decode(wire.getJoin());
                    case AWAY -> new ZoneMessage.Away(connection);
                    case LEAVE -> new ZoneMessage.Leave(connection);
                    case KNOCK ->
                        new ZoneMessage.Knock(
                                connection,
                                new Knockback(
                                        wire.getKnock().getHeading(),
                                        wire.getKnock().getDistance()));
                    case ACT -> new ZoneMessage.Act(connection, wire.getAct());
                    case SYNC -> new ZoneMessage.Sync(connection, wire.getSync());
                    case REFRESH -> new ZoneMessage.Refresh(connection);
                    case DEBUG -> new ZoneMessage.Debug(connection, wire.getDebug());
                    case ORDER -> new ZoneMessage.Order(connection, wire.getOrder());
                    case SKIP -> new ZoneMessage.Skip(connection, wire.getSkip());
                    case KIND_NOT_SET -> null;
                });
    }
}
