package dev.ninegrid.server;

import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Cleans up and checks saved data that no zone loads. Its methods block on the database. */
final class SavedDataMaintenance {
    static final Duration PERIOD = Duration.ofDays(1);

    private static final Logger LOG = LoggerFactory.getLogger(SavedDataMaintenance.class);
    private static final Duration PRIVATE_INSTANCE_LIFE = Duration.ofDays(7);
    private static final int MAX_WARNINGS = 10;

    private final Database database;

    SavedDataMaintenance(Database database) {
        this.database = database;
    }

    void deleteExpired() {
        try {
            int deleted = database.zones().deletePrivateOlderThan(PRIVATE_INSTANCE_LIFE);
            if (deleted > 0) {
                LOG.info(
                        "Deleted the private instances that nobody has come back to in {} days: {}",
                        PRIVATE_INSTANCE_LIFE.toDays(),
                        deleted);
            }
            database.deleteOldStamps();
        } catch (StoreException failure) {
            LOG.warn("Expired private instances stay for another day. {}", failure.getMessage());
        }
    }

    /** Logs and returns a warning for each map that has saved state, and that the game neither has nor has renamed. */
    List<UserMessage> checkMaps(GameVersion gameVersion) {
        String game = gameVersion.data().id();
        try {
            List<UserMessage> warnings = database.zones().mapsOf(game).stream()
                    .filter(map -> gameVersion.mapBySavedName(map).isEmpty())
                    .sorted()
                    .limit(MAX_WARNINGS)
                    .map(map -> UserMessage.of(
                            "The map '%s' has saved state, but is not in the game."
                                    + " If it has a new name, list it under \"renamed\" in game.json."
                                    + " If it is gone for good, delete that state with 'ninegrid admin reset-zone'.",
                            UntrustedText.clean(map)))
                    .toList();
            warnings.forEach(warning -> LOG.warn("{}", warning));
            return warnings;
        } catch (StoreException failure) {
            LOG.warn("The saved maps could not be compared with the game's. {}", failure.getMessage());
            return List.of();
        }
    }
}
