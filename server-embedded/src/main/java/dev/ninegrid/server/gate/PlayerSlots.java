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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The admitted connections of all gates, and the limits on their number. A connection takes a slot when it enters the
 * world. If it drops, it keeps the slot until the directory releases it. Which connection has which name and unit is up
 * to the directory. Call it on the control thread.
 */
final class PlayerSlots {
    private final ZoneRouter zones;
    private final GateGroup.GateSetup setup;
    private final BooleanSupplier gatesAdmit;
    private final Runnable onChange;
    private final Consumer<ZoneMessage.Join> onEnter;

    /** By connection id, as are the other two. These are in the lobby, or on the way to their gate. */
    private final Map<Integer, Admission> waiting = new LinkedHashMap<>();

    private final Map<Integer, ZoneMessage.Join> slots = new LinkedHashMap<>();
    private final Map<Integer, Admission> connected = new LinkedHashMap<>();
    private final Map<ClientOrigin, Integer> slotsByOrigin = new HashMap<>();
    private volatile int size;
    private volatile int away;

    /** @param gatesAdmit false while every gate sheds load by refusing players */
    PlayerSlots(
            ZoneRouter zones,
            GateGroup.GateSetup setup,
            BooleanSupplier gatesAdmit,
            Runnable onChange,
            Consumer<ZoneMessage.Join> onEnter) {
        this.zones = zones;
        this.setup = setup;
        this.gatesAdmit = gatesAdmit;
        this.onChange = onChange;
        this.onEnter = onEnter;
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
        if (!gatesAdmit.getAsBoolean() && !joining.owner()) {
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

    void await(Admission admission) {
        waiting.put(admission.id(), admission);
    }

    /** False once the connection has entered the world, been kicked or ended. */
    boolean isWaiting(Admission admission) {
        return waiting.containsKey(admission.id());
    }

    /**
     * Gives a waiting connection a slot and tells the directory, or else closes it. The limits are checked again, since
     * others may have entered since its Hello.
     *
     * @param onSlot runs before the directory is told
     */
    void enter(Admission admission, Runnable onSlot) {
        if (waiting.remove(admission.id()) == null) {
            return;
        }
        try {
            checkAdmissible(admission.identity());
        } catch (DisconnectException refused) {
            admission.peer().closeFromAnyThread(refused.code(), refused.reason());
            return;
        }
        slots.put(admission.id(), admission.join());
        connected.put(admission.id(), admission);
        slotsByOrigin.merge(ClientOrigin.of(admission.identity().address()), 1, Integer::sum);
        changed();
        onSlot.run();
        zones.send(admission.join());
        onEnter.accept(admission.join());
    }

    /** Call when a socket has closed. The directory is not told of one that has been released or never entered. */
    void ended(int connectionId, boolean linkLost) {
        waiting.remove(connectionId);
        Admission ended = connected.remove(connectionId);
        if (ended == null) {
            return;
        }
        if (linkLost) {
            changed();
            zones.send(new ZoneMessage.Away(ended.join().connection()));
        } else {
            free(connectionId);
            zones.send(new ZoneMessage.Leave(ended.join().connection()));
        }
    }

    /** Frees the slot and closes the socket, without telling the directory. */
    void release(int connectionId, Code code, UserMessage reason) {
        Admission player = connected.remove(connectionId);
        free(connectionId);
        if (player != null) {
            player.peer().closeFromAnyThread(code, reason);
        }
    }

    /** Logs out the matching connections and returns their names. In a cluster, this works without a coordinator. */
    List<String> kick(Predicate<Identity> filter, Code code, UserMessage reason) {
        var names = new LinkedHashSet<>(kickWaiting(filter, code, reason));
        for (ZoneMessage.Join slot : List.copyOf(slots.values())) {
            if (filter.test(slot.identity())) {
                release(slot.connection().id(), code, reason);
                zones.send(new ZoneMessage.Leave(slot.connection()));
                names.add(slot.identity().name());
            }
        }
        return List.copyOf(names);
    }

    private List<String> kickWaiting(Predicate<Identity> filter, Code code, UserMessage reason) {
        List<Admission> found = waiting.values().stream()
                .filter(admission -> filter.test(admission.identity()))
                .toList();
        for (Admission admission : found) {
            waiting.remove(admission.id());
            admission.peer().closeFromAnyThread(code, reason);
        }
        return found.stream().map(admission -> admission.identity().name()).toList();
    }

    /** Closes all connections. When it returns, the directory has been told that their players are away. */
    void disconnectAll(Code code, UserMessage reason) {
        var unused = kickWaiting(anyone -> true, code, reason);
        for (Admission player : List.copyOf(connected.values())) {
            ended(player.id(), true);
            player.peer().closeFromAnyThread(code, reason);
        }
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

    /** The number of open connections, in the world or not. */
    int connections() {
        return waiting.size() + connected.size();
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
