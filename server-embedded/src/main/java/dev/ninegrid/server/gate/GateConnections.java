package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Takeover;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.server.net.ClientOrigin;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.text.UserMessage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * This gate's connections that have entered the world, and the limits on their number. A connection that has dropped
 * keeps its slot until the directory releases it. Which connection has which name and unit is up to the directory.
 */
final class GateConnections {
    private final ZoneRouter zones;
    private final Gate.GateSetup setup;
    private final LoadShedder loadShedder;
    private final Runnable onChange;

    /** By connection id, as is {@link #connected}. */
    private final Map<Integer, ZoneMessage.Join> slots = new LinkedHashMap<>();

    private final Map<Integer, PlayerConnection> connected = new LinkedHashMap<>();
    private final Map<ClientOrigin, Integer> slotsByOrigin = new HashMap<>();
    private volatile int size;
    private volatile int away;

    GateConnections(ZoneRouter zones, Gate.GateSetup setup, LoadShedder loadShedder, Runnable onChange) {
        this.zones = zones;
        this.setup = setup;
        this.loadShedder = loadShedder;
        this.onChange = onChange;
    }

    /** A login that replaces another needs no new slot, so only the rest are subject to the limits. */
    void checkAdmissible(Identity joining) throws DisconnectException {
        Takeover takeover = zones.previewJoin(joining);
        switch (takeover.kind()) {
            case NO_CONFLICT -> checkLimits(joining);
            case REFUSED -> throw new DisconnectException(Code.NAME_TAKEN, takeover.reason());
            case SAME_PLAYER, DISPLACES_HOLDER -> {}
        }
    }

    private void checkLimits(Identity joining) throws DisconnectException {
        if (slots.size() >= setup.maxPlayers() && !joining.owner()) {
            throw new DisconnectException(
                    Code.FULL,
                    UserMessage.of("The server is full, with %s players. Try again later.", setup.maxPlayers()));
        }
        if (!loadShedder.admits() && !joining.owner()) {
            throw new DisconnectException(
                    Code.FULL,
                    UserMessage.of(
                            "The server is full: it has all the players that it can keep up with. Try again later."));
        }
        // Players who are away have no socket, so the limit on sockets would not stop one address filling the world.
        ClientOrigin origin = ClientOrigin.of(joining.address());
        if (!origin.isThisMachine() && slotsByOrigin.getOrDefault(origin, 0) >= setup.maxPerAddress()) {
            throw new DisconnectException(
                    Code.FULL,
                    UserMessage.of(
                            "Your address has %s players here already."
                                    + " Wait for one to leave, or ask the host to raise max_connections_per_address.",
                            setup.maxPerAddress()));
        }
    }

    void enter(PlayerConnection player, ZoneMessage.Join join) throws DisconnectException {
        checkAdmissible(join.identity());
        slots.put(join.connection().id(), join);
        connected.put(join.connection().id(), player);
        slotsByOrigin.merge(ClientOrigin.of(join.identity().address()), 1, Integer::sum);
        changed();
        zones.send(join);
    }

    /** Call when a socket has closed. It does nothing for a connection that has been released or never entered. */
    void ended(int connectionId, boolean linkLost) {
        ZoneMessage.Join slot = slots.get(connectionId);
        if (slot == null) {
            return;
        }
        connected.remove(connectionId);
        if (linkLost) {
            changed();
            zones.send(new ZoneMessage.Away(slot.connection()));
        } else {
            free(connectionId);
            zones.send(new ZoneMessage.Leave(slot.connection()));
        }
    }

    /** Frees the slot and closes the socket, without telling the directory. */
    void release(int connectionId, Code code, UserMessage reason) {
        PlayerConnection player = connected.remove(connectionId);
        free(connectionId);
        if (player != null) {
            player.peer().close(code, reason);
        }
    }

    /** Logs out the matching connections and returns their names. In a cluster, this works without a coordinator. */
    List<String> kick(Predicate<Identity> filter, Code code, UserMessage reason) {
        List<ZoneMessage.Join> found = slots.values().stream()
                .filter(slot -> filter.test(slot.identity()))
                .toList();
        for (ZoneMessage.Join slot : found) {
            release(slot.connection().id(), code, reason);
            zones.send(new ZoneMessage.Leave(slot.connection()));
        }
        return found.stream().map(slot -> slot.identity().name()).toList();
    }

    private void free(int connectionId) {
        ZoneMessage.Join slot = slots.remove(connectionId);
        if (slot != null) {
            slotsByOrigin.computeIfPresent(
                    ClientOrigin.of(slot.identity().address()), (origin, count) -> count == 1 ? null : count - 1);
            changed();
        }
    }

    private void changed() {
        size = slots.size();
        away = slots.size() - connected.size();
        onChange.run();
    }

    /** A copy, since a failed write ends its connection and so changes the map. */
    List<PlayerConnection> connected() {
        return List.copyOf(connected.values());
    }

    Optional<PlayerConnection> at(int connectionId) {
        return Optional.ofNullable(connected.get(connectionId));
    }

    /** The number of slots in use. Any thread may call it. */
    int size() {
        return size;
    }

    /** The number of slots whose connection has dropped. Any thread may call it. */
    int away() {
        return away;
    }
}
