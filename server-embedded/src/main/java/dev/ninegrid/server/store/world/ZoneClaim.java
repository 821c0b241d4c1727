package dev.ninegrid.server.store.world;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The right to save a zone, and the state that it saved last. The right lasts until the next claim, which gets a higher
 * fencing token.
 *
 * @param data null if the zone has never saved anything
 * @param units sorted by id
 * @param lastUnitId the highest id among the zone's saved units, including damaged ones
 */
public record ZoneClaim(
        long id,
        long fencingToken,
        @Nullable Map<String, String> data,
        List<SavedUnit> units,
        int lastUnitId,
        List<ReturnedMail> returned) {
    public ZoneClaim {
        units = List.copyOf(units);
        returned = List.copyOf(returned);
    }

    /** A claim without saved units or messages, for a zone that is already in memory. */
    public static ZoneClaim of(long id, long fencingToken, @Nullable Map<String, String> data) {
        return new ZoneClaim(id, fencingToken, data, List.of(), 0, List.of());
    }
}
