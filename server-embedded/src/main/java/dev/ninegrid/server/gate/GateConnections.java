package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PlayerNameIndex;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.server.net.ClientOrigin;
import dev.ninegrid.server.net.DisconnectException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is in the world, connected or away. It keeps each name to one unit, and each unit to one connection. */
final class GateConnections {
    private final ZoneRouter zones;
    private final ChatLink chat;
    private final Gate.GateSetup setup;
    private final LoadShedder loadShedder;
    private final Runnable onChange;
    private final PlayerNameIndex<PlayerSlot> byName = new PlayerNameIndex<>(PlayerSlot::identity);
    private final Map<Integer, PlayerSlot> bySeat = new HashMap<>();
    private final Map<Integer, PlayerConnection> connected = new LinkedHashMap<>();
    private final Map<ClientOrigin, Integer> countByOrigin = new HashMap<>();
    private volatile int size;
    private volatile int away;

    private record PlayerSlot(Identity identity, ZoneMessage.ConnectionRef connection) {}

    GateConnections(ZoneRouter zones, ChatLink chat, Gate.GateSetup setup, LoadShedder loadShedder, Runnable onChange) {
        this.loadShedder = loadShedder;
        this.chat = chat;
        this.zones = zones;
        this.setup = setup;
        this.onChange = onChange;
    }

    void checkRoomFor(Identity joining) throws DisconnectException {
        PlayerSlot holder = byName.holderOf(joining.name()).orElse(null);
        if (holder == null) {
            if (byName.all().size() >= setup.maxPlayers() && !joining.owner()) {
                throw new DisconnectException(
                        Code.FULL, "The server is full, with " + setup.maxPlayers() + " players. Try again later.");
            }
            if (!loadShedder.admits() && !joining.owner()) {
                throw new DisconnectException(
                        Code.FULL,
                        "The server is full: it has all the players that it can keep up with. Try again later.");
            }
            // Units that are away hold no connection, so the limit on those would not stop one address filling the
            // world.
            ClientOrigin origin = ClientOrigin.of(joining.address());
            if (!origin.isThisMachine() && countByOrigin.getOrDefault(origin, 0) >= setup.maxPerAddress()) {
                throw new DisconnectException(
                        Code.FULL,
                        "Your address has " + setup.maxPerAddress()
                                + " players here already. Wait for one to leave, or ask the host to raise max_connections_per_address.");
            }
        } else {
            Optional<String> taken = joining.nameProblemWith(
                    holder.identity(),
                    !connected.containsKey(holder.connection().id()));
            if (taken.isPresent()) {
                throw new DisconnectException(Code.NAME_TAKEN, taken.get());
            }
        }
    }

    private static boolean isSame(PlayerSlot holder, Identity joining) {
        return holder.identity().key().equals(joining.key());
    }

    void enter(PlayerConnection player, ZoneMessage.Join join) throws DisconnectException {
        Identity joining = join.identity();
        checkRoomFor(joining);
        PlayerSlot holder = byName.holderOf(joining.name()).orElse(null);
        if (holder != null && isSame(holder, joining)) {
            // Zone and chat are told nothing but the join, so that nobody sees a leave.
            unseat(holder, Code.TAKEN_OVER, joining.takeoverNews());
        } else if (holder != null) {
            remove(holder, Code.NAME_TAKEN, joining.displacementNews());
        }
        var slot = new PlayerSlot(joining, join.connection());
        byName.put(slot);
        countByOrigin.merge(ClientOrigin.of(joining.address()), 1, Integer::sum);
        bySeat.put(join.connection().id(), slot);
        connected.put(join.connection().id(), player);
        changed();
        zones.send(join);
        chat.entered(
                joining,
                pass -> player.peer()
                        .writer()
                        .send(Wire.ServerMessage.newBuilder().setChatPass(pass)));
    }

    /** The end of a connection that has been replaced changes nothing. */
    void ended(int connectionId, boolean linkLost) {
        PlayerSlot slot = bySeat.get(connectionId);
        if (slot == null) {
            return;
        }
        if (linkLost) {
            connected.remove(connectionId);
            changed();
            zones.send(new ZoneMessage.Away(slot.connection()));
        } else {
            forget(slot);
            chat.left(slot.identity());
            zones.send(new ZoneMessage.Leave(slot.connection()));
        }
    }

    /** Frees a seat whose unit needs no removing. */
    void release(int connectionId, Code code, String reason) {
        PlayerSlot slot = bySeat.get(connectionId);
        if (slot != null) {
            unseat(slot, code, reason);
            chat.left(slot.identity());
        }
    }

    private void unseat(PlayerSlot slot, Code code, String reason) {
        PlayerConnection player = forget(slot);
        if (player != null) {
            player.peer().close(code, reason);
        }
    }

    List<String> kick(Predicate<Identity> unwanted, Code code, String reason) {
        List<PlayerSlot> found = byName.all().stream()
                .filter(slot -> unwanted.test(slot.identity()))
                .toList();
        found.forEach(slot -> remove(slot, code, reason));
        return found.stream().map(slot -> slot.identity().name()).toList();
    }

    private void remove(PlayerSlot slot, Code code, String reason) {
        release(slot.connection().id(), code, reason);
        zones.send(new ZoneMessage.Leave(slot.connection()));
    }

    private @Nullable PlayerConnection forget(PlayerSlot slot) {
        byName.remove(slot);
        bySeat.remove(slot.connection().id());
        countByOrigin.computeIfPresent(
                ClientOrigin.of(slot.identity().address()), (origin, count) -> count == 1 ? null : count - 1);
        PlayerConnection player = connected.remove(slot.connection().id());
        changed();
        return player;
    }

    private void changed() {
        size = byName.all().size();
        away = byName.all().size() - connected.size();
        onChange.run();
    }

    /** A copy, since a write that fails ends its player. */
    List<PlayerConnection> connected() {
        return List.copyOf(connected.values());
    }

    Optional<Identity> holderOf(String name) {
        return byName.holderOf(name).map(PlayerSlot::identity);
    }

    Optional<PlayerConnection> at(int connectionId) {
        return Optional.ofNullable(connected.get(connectionId));
    }

    Stream<Wire.Welcome.Member> members() {
        return byName.all().stream()
                .map(slot -> Wire.Welcome.Member.newBuilder()
                        .setName(slot.identity().name())
                        .setAway(!connected.containsKey(slot.connection().id()))
                        .build());
    }

    /** Any thread may call this and the next. */
    int size() {
        return size;
    }

    int away() {
        return away;
    }
}
