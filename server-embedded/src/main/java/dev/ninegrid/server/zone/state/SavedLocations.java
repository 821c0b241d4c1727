package dev.ninegrid.server.zone.state;

import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.SavedData;
import dev.ninegrid.server.store.world.SavedPlayer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads and writes a player's location in one game, and decides where they appear if its map is gone. */
public final class SavedLocations {
    /**
     * A location on a public map. For a player in a private instance it is their entrance, to which they return if the
     * instance has closed.
     */
    private static final String PLACE = "place";

    private static final String PRIVATE_PLACE = "private_place";

    /**
     * A location whose map is no longer in the game, perhaps by mistake. It is used again if the map returns within a
     * few logins.
     */
    private static final String LOST_PLACE = "lost_place";

    private static final String LOGINS_SINCE_LOST = "logins_since_lost_place";
    private static final int LOGINS_TO_KEEP_LOST_PLACE = 5;

    /** Older rows have one location for all games. The first game that has its map takes it. */
    private static final String PLACE_IN_ANY_GAME = "place_in_any_game";

    private static final Pattern SOME_GAMES_PLACE = Pattern.compile("[^.]+\\." + PLACE);

    private SavedLocations() {}

    /** Where a player appears, and their data as it is to be saved next. */
    record LoginLocation(PlayerLocation to, @Nullable PlayerLocation entrance, Map<String, String> data) {}

    static LoginLocation atLogin(GameVersion gameVersion, SavedPlayer saved) {
        var all = new HashMap<>(saved.data());
        if (all.keySet().stream().noneMatch(SOME_GAMES_PLACE.asMatchPredicate())) {
            all.put(
                    PLACE_IN_ANY_GAME,
                    PlayerLocation.on(saved.map(), saved.position(), saved.facing())
                            .encode());
        }
        Optional<String> own = SavedData.ofPlayer(gameVersion.data().id(), all).get(PLACE);
        Optional<PlayerLocation> place =
                find(gameVersion, own.or(() -> Optional.ofNullable(all.get(PLACE_IN_ANY_GAME))));
        if (own.isEmpty() && place.isPresent()) {
            all.remove(PLACE_IN_ANY_GAME);
        }
        SavedData data = SavedData.ofPlayer(gameVersion.data().id(), all);
        Optional<PlayerLocation> regained = find(gameVersion, data.get(LOST_PLACE));
        int logins = 1 + NumberUtils.toInt(data.get(LOGINS_SINCE_LOST).orElse(""), 0);
        if (own.isPresent() && place.isEmpty() && regained.isEmpty()) {
            data.put(LOST_PLACE, own.get());
            data.put(LOGINS_SINCE_LOST, 0);
        } else if (data.get(LOST_PLACE).isPresent() && regained.isEmpty() && logins < LOGINS_TO_KEEP_LOST_PLACE) {
            data.put(LOGINS_SINCE_LOST, logins);
        } else {
            data.put(LOST_PLACE, null);
            data.put(LOGINS_SINCE_LOST, null);
        }
        PlayerLocation outside = regained.or(() -> place).orElse(PlayerTransfer.startOf(gameVersion));
        return find(gameVersion, data.get(PRIVATE_PLACE))
                .map(inside -> new LoginLocation(inside, outside, data.toMap()))
                .orElseGet(() -> new LoginLocation(outside, null, data.toMap()));
    }

    private static Optional<PlayerLocation> find(GameVersion gameVersion, Optional<String> stored) {
        return stored.flatMap(PlayerLocation::decode)
                .flatMap(place -> gameVersion.mapBySavedName(place.map()).map(zoneMap -> place.onMap(zoneMap.name())));
    }

    public static void write(SavedData data, PlayerLocation now, @Nullable PlayerLocation entrance) {
        data.put(PLACE, (now.isPrivate() && entrance != null ? entrance : now).encode());
        data.put(PRIVATE_PLACE, now.isPrivate() ? now.encode() : null);
    }
}
