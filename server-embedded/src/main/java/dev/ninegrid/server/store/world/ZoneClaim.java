package dev.ninegrid.server.store.world;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The right to save a zone, which lasts until the next claim, and what it has saved.
 *
 * @param data null if it has never saved anything
 * @param units in the order of their ids
 * @param lastUnitId the highest among its rows, those that are damaged too
 */
public record ZoneClaim(
        long id,
        long fencingToken,
        @Nullable Map<String, String> data,
        List<SavedUnit> units,
        int lastUnitId,
        List<ReturnedMessage> returned) {
    public ZoneClaim {
        units = List.copyOf(units);
        returned = List.copyOf(returned);
    }

    /** The right alone, for a zone that is in memory already. */
    public static ZoneClaim of(long id, long fencingToken, @Nullable Map<String, String> data) {
        return new ZoneClaim(id, fencingToken, data, List.of(), 0, List.of());
    }
}
