package dev.ninegrid.server.directory;

import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.ZoneHandle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The players that an atlas has in hand, by who they are, by their names and by their connections. */
final class OnlinePlayers {
    private final Map<String, OnlinePlayer> byKey = new LinkedHashMap<>();
    private final Map<String, OnlinePlayer> byName = new HashMap<>();
    private final Map<ConnectionRef, OnlinePlayer> bySeat = new HashMap<>();

    /** Gives the joining seat to the player's visit, or to a new one that has yet to {@link #begin}. */
    OnlinePlayer seat(ZoneMessage.Join join) {
        OnlinePlayer online =
                Objects.requireNonNullElseGet(of(join.identity()), () -> new OnlinePlayer(new SessionState(join)));
        online.identity = join.identity();
        bySeat.remove(online.session.connection());
        bySeat.put(join.connection(), online);
        byName.put(PlayerText.nameKey(join.identity().name()), online);
        return online;
    }

    /** False if it has begun already. */
    boolean begin(OnlinePlayer online) {
        return byKey.putIfAbsent(online.identity.key(), online) == null;
    }

    /** Begins it, at the seat that it wishes. Nobody finds it by name unless it is {@linkplain #listByName listed}. */
    void add(OnlinePlayer online) {
        byKey.put(online.identity.key(), online);
        if (!online.session.hasLeft()) {
            bySeat.put(online.session.connection(), online);
        }
    }

    void listByName(OnlinePlayer online) {
        byName.put(PlayerText.nameKey(online.identity.name()), online);
    }

    void unseat(ConnectionRef connection) {
        bySeat.remove(connection);
    }

    void end(OnlinePlayer online) {
        byKey.remove(online.identity.key());
        byName.remove(PlayerText.nameKey(online.identity.name()), online);
        bySeat.remove(online.session.connection(), online);
    }

    @Nullable
    OnlinePlayer of(Identity player) {
        return byKey.get(player.key());
    }

    @Nullable
    OnlinePlayer at(ConnectionRef connection) {
        return bySeat.get(connection);
    }

    Optional<OnlinePlayer> called(String name) {
        return Optional.ofNullable(byName.get(PlayerText.nameKey(name)));
    }

    List<OnlinePlayer> all() {
        return List.copyOf(byKey.values());
    }

    List<OnlinePlayer> in(ZoneHandle zone) {
        return byKey.values().stream()
                .filter(online -> online.instance != null && online.instance.zone.equals(zone))
                .toList();
    }
}
