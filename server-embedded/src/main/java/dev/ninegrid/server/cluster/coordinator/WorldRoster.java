package dev.ninegrid.server.cluster.coordinator;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.directory.WorldServices;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.PlayerNameIndex;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Who is in the world, at whichever gate. It keeps each name to one unit, as each gate does for its own players. */
public final class WorldRoster {
    private final WorldServices world;
    private final PlayerNameIndex<SessionState> byName = new PlayerNameIndex<>(SessionState::identity);
    private final Map<ConnectionRef, SessionState> byConnection = new HashMap<>();

    WorldRoster(WorldServices world) {
        this.world = world;
    }

    Optional<SessionState> at(ConnectionRef connection) {
        return Optional.ofNullable(byConnection.get(connection));
    }

    Optional<Identity> holderOf(String name) {
        return byName.holderOf(name).map(SessionState::identity);
    }

    List<SessionState> all() {
        return List.copyOf(byName.all());
    }

    public Stream<Wire.Welcome.Member> members() {
        return byName.all().stream()
                .map(player -> Wire.Welcome.Member.newBuilder()
                        .setName(player.identity().name())
                        .setAway(player.isAway())
                        .build());
    }

    void take(ZoneMessage message) {
        if (message instanceof ZoneMessage.Join join) {
            if (connectionId(join, ByteString.EMPTY)) {
                world.directory.send(join);
            }
            return;
        }
        at(message.connection()).ifPresent(player -> {
            player.apply(message);
            if (player.hasLeft()) {
                released(message.connection());
            }
            world.directory.send(message);
        });
    }

    /** Tells whether the name was to be had. The atlas is not told. */
    boolean connectionId(ZoneMessage.Join join, ByteString chatTicket) {
        Identity issued = join.identity();
        SessionState holder = byName.holderOf(issued.name()).orElse(null);
        Optional<String> taken =
                holder == null ? Optional.empty() : issued.nameProblemWith(holder.identity(), holder.isAway());
        if (taken.isPresent()) {
            join.connection().release(Code.NAME_TAKEN, taken.get());
            return false;
        }
        if (holder != null && holder.identity().key().equals(issued.key())) {
            // Zone and chat are told nothing but the join, so that nobody sees a leave.
            byConnection.remove(holder.connection());
            holder.connection().release(Code.TAKEN_OVER, issued.takeoverNews());
        } else if (holder != null) {
            remove(holder, Code.NAME_TAKEN, issued.displacementNews());
        }
        add(new SessionState(join));
        enterChat(join, chatTicket);
        return true;
    }

    void add(SessionState player) {
        byName.put(player);
        byConnection.put(player.connection(), player);
    }

    void enterChat(ZoneMessage.Join join, ByteString ticket) {
        ConnectionRef connection = join.connection();
        world.social.entered(
                join.identity(),
                pass -> connection.tell(
                        Wire.ServerMessage.newBuilder().setChatPass(pass).build()),
                ticket);
    }

    private void remove(SessionState player, Code code, String reason) {
        take(new ZoneMessage.Leave(player.connection()));
        player.connection().release(code, reason);
    }

    /** The seat has no unit any more. */
    void released(ConnectionRef connection) {
        SessionState player = byConnection.remove(connection);
        if (player != null) {
            byName.remove(player);
            world.social.left(player.identity());
        }
    }

    /** Its players' units stand for the grace period. */
    void gateGone(GateLink gate) {
        all().stream()
                .filter(player -> player.connection().gate().equals(gate) && !player.isAway())
                .forEach(player -> take(new ZoneMessage.Away(player.connection())));
    }

    List<String> kick(KickFilter filter, Wire.Closed why) {
        List<SessionState> found =
                all().stream().filter(player -> filter.test(player.identity())).toList();
        found.forEach(player -> remove(player, why.getCode(), why.getReason()));
        return found.stream().map(player -> player.identity().name()).toList();
    }
}
