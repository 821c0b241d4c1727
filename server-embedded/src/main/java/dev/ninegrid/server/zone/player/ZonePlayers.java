package dev.ninegrid.server.zone.player;

import dev.ninegrid.api.Rank;
import dev.ninegrid.server.link.ArrayBackedMap;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a zone's players by identity and by connection. Only {@link PlayerLifecycle} adds and removes them. */
public final class ZonePlayers {
    private final ArrayBackedMap<String, ZonePlayer> byKey = new ArrayBackedMap<>();
    private final Map<ConnectionRef, ZonePlayer> byConnection = new HashMap<>();

    /** In order of arrival. Later changes do not affect the returned list. */
    public List<ZonePlayer> all() {
        return byKey.all();
    }

    public @Nullable ZonePlayer withConnection(ConnectionRef connection) {
        return byConnection.get(connection);
    }

    public Optional<ZonePlayer> find(Identity player) {
        return Optional.ofNullable(byKey.get(player.key()));
    }

    /** One unsorted row for each player who has a whole-number value for the attribute. */
    public List<Rank> ranksBy(String attribute) {
        return all().stream()
                .map(ZonePlayer::entity)
                .flatMap(player -> player.valueOf(attribute) instanceof Integer value
                        ? Stream.of(new Rank(player.name(), value))
                        : Stream.empty())
                .toList();
    }

    void add(ZonePlayer player) {
        byKey.put(player.identity().key(), player);
        byConnection.put(player.connection(), player);
    }

    void handOver(ZonePlayer player, ZoneMessage.Join join) {
        byConnection.remove(player.connection());
        player.handOverTo(join);
        byConnection.put(player.connection(), player);
    }

    void remove(ZonePlayer player) {
        byKey.remove(player.identity().key());
        byConnection.remove(player.connection());
    }
}
