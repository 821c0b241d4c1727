package dev.ninegrid.server.atlas;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Wishes;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.zone.ZoneHandle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The players that an atlas has in hand, by who they are, by their names and by their connections. */
final class Visits {
    private final Map<String, Visit> byKey = new LinkedHashMap<>();
    private final Map<String, Visit> byName = new HashMap<>();
    private final Map<Seat, Visit> bySeat = new HashMap<>();

    /** Gives the joining seat to the player's visit, or to a new one that has yet to {@link #begin}. */
    Visit seat(ZoneMessage.Join join) {
        Visit visit = Objects.requireNonNullElseGet(of(join.identity()), () -> new Visit(new Wishes(join)));
        visit.identity = join.identity();
        bySeat.remove(visit.wishes.seat());
        bySeat.put(join.seat(), visit);
        byName.put(PlayerText.nameKey(join.identity().name()), visit);
        return visit;
    }

    /** False if it has begun already. */
    boolean begin(Visit visit) {
        return byKey.putIfAbsent(visit.identity.key(), visit) == null;
    }

    /** Begins it, at the seat that it wishes. Nobody finds it by name unless it is {@linkplain #listByName listed}. */
    void add(Visit visit) {
        byKey.put(visit.identity.key(), visit);
        if (!visit.wishes.hasLeft()) {
            bySeat.put(visit.wishes.seat(), visit);
        }
    }

    void listByName(Visit visit) {
        byName.put(PlayerText.nameKey(visit.identity.name()), visit);
    }

    void unseat(Seat seat) {
        bySeat.remove(seat);
    }

    void end(Visit visit) {
        byKey.remove(visit.identity.key());
        byName.remove(PlayerText.nameKey(visit.identity.name()), visit);
        bySeat.remove(visit.wishes.seat(), visit);
    }

    @Nullable
    Visit of(Identity player) {
        return byKey.get(player.key());
    }

    @Nullable
    Visit at(Seat seat) {
        return bySeat.get(seat);
    }

    Optional<Visit> called(String name) {
        return Optional.ofNullable(byName.get(PlayerText.nameKey(name)));
    }

    List<Visit> all() {
        return List.copyOf(byKey.values());
    }

    List<Visit> in(ZoneHandle zone) {
        return byKey.values().stream()
                .filter(visit -> visit.instance != null && visit.instance.zone.equals(zone))
                .toList();
    }
}
