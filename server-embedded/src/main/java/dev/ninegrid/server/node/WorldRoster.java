package dev.ninegrid.server.node;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.backstage.Core;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PlayersByName;
import dev.ninegrid.server.link.Unwanted;
import dev.ninegrid.server.link.Wishes;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Who is in the world, at whichever gate. It keeps each name to one unit, as each gate does for its own players. */
final class WorldRoster {
    private final Core core;
    private final PlayersByName<Wishes> byName = new PlayersByName<>(Wishes::identity);
    private final Map<Seat, Wishes> bySeat = new HashMap<>();

    WorldRoster(Core core) {
        this.core = core;
    }

    Optional<Wishes> at(Seat seat) {
        return Optional.ofNullable(bySeat.get(seat));
    }

    Optional<Identity> holderOf(String name) {
        return byName.holderOf(name).map(Wishes::identity);
    }

    List<Wishes> all() {
        return List.copyOf(byName.all());
    }

    Stream<Wire.Welcome.Member> members() {
        return byName.all().stream()
                .map(player -> Wire.Welcome.Member.newBuilder()
                        .setName(player.identity().name())
                        .setAway(player.isAway())
                        .build());
    }

    void take(ZoneMessage message) {
        if (message instanceof ZoneMessage.Join join) {
            if (seat(join, ByteString.EMPTY)) {
                core.atlas.send(join);
            }
            return;
        }
        at(message.seat()).ifPresent(player -> {
            player.note(message);
            if (player.hasLeft()) {
                released(message.seat());
            }
            core.atlas.send(message);
        });
    }

    /** Tells whether the name was to be had. The atlas is not told. */
    boolean seat(ZoneMessage.Join join, ByteString chatTicket) {
        Identity comer = join.identity();
        Wishes holder = byName.holderOf(comer.name()).orElse(null);
        Optional<String> taken =
                holder == null ? Optional.empty() : comer.nameProblemWith(holder.identity(), holder.isAway());
        if (taken.isPresent()) {
            join.seat().release(Code.NAME_TAKEN, taken.get());
            return false;
        }
        if (holder != null && holder.identity().key().equals(comer.key())) {
            // Zone and chat are told nothing but the join, so that nobody sees a leave.
            bySeat.remove(holder.seat());
            holder.seat().release(Code.TAKEN_OVER, comer.takeoverNews());
        } else if (holder != null) {
            remove(holder, Code.NAME_TAKEN, comer.displacementNews());
        }
        add(new Wishes(join));
        enterChat(join, chatTicket);
        return true;
    }

    void add(Wishes player) {
        byName.put(player);
        bySeat.put(player.seat(), player);
    }

    void enterChat(ZoneMessage.Join join, ByteString ticket) {
        Seat seat = join.seat();
        core.social.entered(
                join.identity(),
                pass -> seat.tell(
                        Wire.ServerMessage.newBuilder().setChatPass(pass).build()),
                ticket);
    }

    private void remove(Wishes player, Code code, String reason) {
        take(new ZoneMessage.Leave(player.seat()));
        player.seat().release(code, reason);
    }

    /** The seat has no unit any more. */
    void released(Seat seat) {
        Wishes player = bySeat.remove(seat);
        if (player != null) {
            byName.remove(player);
            core.social.left(player.identity());
        }
    }

    /** Its players' units stand for the grace period. */
    void gateGone(GateLink gate) {
        all().stream()
                .filter(player -> player.seat().gate().equals(gate) && !player.isAway())
                .forEach(player -> take(new ZoneMessage.Away(player.seat())));
    }

    List<String> expel(Unwanted unwanted, Wire.Closed why) {
        List<Wishes> found = all().stream()
                .filter(player -> unwanted.test(player.identity()))
                .toList();
        found.forEach(player -> remove(player, why.getCode(), why.getReason()));
        return found.stream().map(player -> player.identity().name()).toList();
    }
}
