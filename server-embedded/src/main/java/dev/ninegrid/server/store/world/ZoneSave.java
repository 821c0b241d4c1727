package dev.ninegrid.server.store.world;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A zone's own changes, to be written only if its fencing token is still that of the latest {@link ZoneClaim}.
 *
 * @param fencingToken named {@code epoch} in the files of unsaved changes, like its column
 * @param data null if the zone's own attributes and timers have not changed
 * @param units the units that are new or have changed
 * @param removedUnits the ids of the units that were removed
 * @param settledMessages the ids of the {@linkplain ReturnedMail returned messages} that the zone has handled
 */
public record ZoneSave(
        long zoneId,
        @SerializedName("epoch") long fencingToken,
        @Nullable Map<String, String> data,
        List<SavedUnit> units,
        Set<Integer> removedUnits,
        Set<Long> settledMessages,
        AfterSave then) {
    /** What becomes of the zone after this save. */
    public enum AfterSave {
        RUNS_ON,
        CLOSES,
        IS_DELETED
    }

    public ZoneSave {
        data = data == null ? null : Map.copyOf(data);
        units = List.copyOf(units);
        removedUnits = Set.copyOf(removedUnits);
        settledMessages = Set.copyOf(settledMessages);
    }

    public boolean isEmpty() {
        return data == null
                && units.isEmpty()
                && removedUnits.isEmpty()
                && settledMessages.isEmpty()
                && then == AfterSave.RUNS_ON;
    }
}
