package dev.ninegrid.server.node;

import com.google.protobuf.ByteString;
import dev.ninegrid.api.Rank;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.protocol.MoveCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Unwanted;
import dev.ninegrid.server.link.Wishes;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.store.Target;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** Converts the inner messages for their way between nodes. A seat's gate travels as its node's id. */
final class NodeCodec {
    private final LongFunction<GateLink> gates;
    private final ToLongFunction<GateLink> ids;

    NodeCodec(LongFunction<GateLink> gates, ToLongFunction<GateLink> ids) {
        this.gates = gates;
        this.ids = ids;
    }

    /** For a node that reaches gates as {@link RemoteGate}s, each of which it makes once. */
    static NodeCodec remote(LongFunction<GateLink> maker) {
        var made = new HashMap<Long, GateLink>();
        return new NodeCodec(id -> made.computeIfAbsent(id, maker::apply), RemoteGate::nodeOf);
    }

    static Nodes.Identity encode(Identity who) {
        return Nodes.Identity.newBuilder()
                .setName(who.name())
                .setAccount(who.account())
                .setSession(who.session())
                .setAddress(ByteString.copyFrom(who.address().getAddress()))
                .setOwner(who.owner())
                .build();
    }

    static Identity decode(Nodes.Identity who) {
        try {
            InetAddress address = InetAddress.getByAddress(who.getAddress().toByteArray());
            return new Identity(who.getName(), who.getAccount(), who.getSession(), address, who.getOwner());
        } catch (UnknownHostException wrongLength) {
            throw new IllegalArgumentException(wrongLength);
        }
    }

    static Wire.Closed closed(Code code, String reason) {
        return Wire.Closed.newBuilder().setCode(code).setReason(reason).build();
    }

    static Nodes.Expel encode(Unwanted unwanted, Code code, String reason) {
        return Nodes.Expel.newBuilder()
                .setTarget(unwanted.target().encode())
                .setOnlyGuests(unwanted.onlyGuests())
                .setSparedSession(unwanted.sparedSession())
                .setWhy(closed(code, reason))
                .build();
    }

    static Unwanted decode(Nodes.Expel expel) {
        return new Unwanted(Target.decode(expel.getTarget()), expel.getOnlyGuests(), expel.getSparedSession());
    }

    static Nodes.Reply.Builder replyOf(List<Rank> ranks) {
        var reply = Nodes.Reply.newBuilder();
        ranks.forEach(rank -> reply.addRanksBuilder().setPlayer(rank.player()).setValue(rank.value()));
        return reply;
    }

    static Nodes.Reply.Builder replyOf(Optional<Identity> player) {
        var reply = Nodes.Reply.newBuilder();
        player.map(NodeCodec::encode).ifPresent(reply::setPlayer);
        return reply;
    }

    static List<Rank> ranksIn(Nodes.Reply reply) {
        return reply.getRanksList().stream()
                .map(rank -> new Rank(rank.getPlayer(), rank.getValue()))
                .toList();
    }

    GateLink gateOn(long node) {
        return gates.apply(node);
    }

    Nodes.Seat encode(Seat seat) {
        return Nodes.Seat.newBuilder()
                .setGate(ids.applyAsLong(seat.gate()))
                .setNumber(seat.number())
                .build();
    }

    Seat decode(Nodes.Seat seat) {
        return new Seat(gates.apply(seat.getGate()), seat.getNumber());
    }

    Nodes.Join encodeJoin(ZoneMessage.Join join) {
        return Nodes.Join.newBuilder()
                .setSeat(encode(join.seat()))
                .setIdentity(encode(join.identity()))
                .setSync(join.sync())
                .setLastInput(join.lastInput())
                .build();
    }

    ZoneMessage.Join decode(Nodes.Join join) {
        return new ZoneMessage.Join(
                decode(join.getSeat()), decode(join.getIdentity()), join.getSync(), join.getLastInput());
    }

    Nodes.Wishes encode(Wishes wishes) {
        var wire = Nodes.Wishes.newBuilder()
                .setJoin(encodeJoin(wishes.join()))
                .setAway(wishes.isAway())
                .setLeft(wishes.hasLeft());
        wishes.debug().ifPresent(debug -> wire.setDebug(debug.wanted()));
        return wire.build();
    }

    Wishes decode(Nodes.Wishes wire) {
        var wishes = new Wishes(decode(wire.getJoin()));
        if (wire.hasDebug()) {
            wishes.note(new ZoneMessage.Debug(wishes.seat(), wire.getDebug()));
        }
        if (wire.getAway()) {
            wishes.note(new ZoneMessage.Away(wishes.seat()));
        }
        if (wire.getLeft()) {
            wishes.note(new ZoneMessage.Leave(wishes.seat()));
        }
        return wishes;
    }

    Nodes.Request encode(ZoneMessage message) {
        var wire = Nodes.Request.newBuilder().setSeat(encode(message.seat()));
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
    Optional<ZoneMessage> decode(Nodes.Request wire, long arrivedNanos) {
        Seat seat = decode(wire.getSeat());
        return Optional.ofNullable(
                switch (wire.getKindCase()) {
                    case INPUTS ->
                        new ZoneMessage.Inputs(
                                seat,
                                wire.getInputs().getListList().stream()
                                        .flatMap(input -> MoveCodec.decode(input).stream())
                                        .toList(),
                                arrivedNanos);
                    case JOIN -> decode(wire.getJoin());
                    case AWAY -> new ZoneMessage.Away(seat);
                    case LEAVE -> new ZoneMessage.Leave(seat);
                    case KNOCK ->
                        new ZoneMessage.Knock(
                                seat,
                                new Knockback(
                                        wire.getKnock().getHeading(),
                                        wire.getKnock().getDistance()));
                    case ACT -> new ZoneMessage.Act(seat, wire.getAct());
                    case SYNC -> new ZoneMessage.Sync(seat, wire.getSync());
                    case REFRESH -> new ZoneMessage.Refresh(seat);
                    case DEBUG -> new ZoneMessage.Debug(seat, wire.getDebug());
                    case ORDER -> new ZoneMessage.Order(seat, wire.getOrder());
                    case SKIP -> new ZoneMessage.Skip(seat, wire.getSkip());
                    case KIND_NOT_SET -> null;
                });
    }
}
