package dev.ninegrid.server.gate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One gate's open connections that have entered the world. Call it on the gate's thread. */
final class GateConnections {
    private final Map<Integer, PlayerConnection> byId = new LinkedHashMap<>();
    private volatile int size;

    void add(int connectionId, PlayerConnection player) {
        byId.put(connectionId, player);
        size = byId.size();
    }

    void remove(int connectionId) {
        byId.remove(connectionId);
        size = byId.size();
    }

    /** A copy, since a failed write ends its connection and so changes the map. */
    List<PlayerConnection> connected() {
        return List.copyOf(byId.values());
    }

    Optional<PlayerConnection> at(int connectionId) {
        return Optional.ofNullable(byId.get(connectionId));
    }

    /** Any thread may call it. */
    int size() {
        return size;
    }
}
