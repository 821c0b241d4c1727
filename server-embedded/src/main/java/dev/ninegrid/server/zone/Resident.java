package dev.ninegrid.server.zone;

import dev.ninegrid.move.Drive;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.Save;
import dev.ninegrid.server.store.SavedPlayer;
import dev.ninegrid.world.Unit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A player who has a unit in the zone, through whatever connections they have in turn. */
final class Resident {
    private static final String STAMINA = "stamina";
    private static final long PRESENT = Long.MAX_VALUE;

    private final int unitId;
    private final Map<String, String> data;
    private ZoneMessage.Join join;
    private Viewer viewer;
    private Walker walker;
    private long leavesInFrame = PRESENT;
    private @Nullable Claim claim;

    /** @param claim null if nothing is saved for this player */
    Resident(int unitId, ZoneMessage.Join join, @Nullable Claim claim) {
        this.unitId = unitId;
        this.join = join;
        this.claim = claim;
        SavedPlayer saved = claim == null ? null : claim.saved();
        data = new HashMap<>(saved == null ? Map.of() : saved.data());
        String stamina = data.getOrDefault(STAMINA, "");
        viewer = new Viewer(unitId, join.sync());
        walker = new Walker(
                stamina.matches("[0-9]{1,9}")
                        ? Math.min(Drive.FULL_STAMINA, Integer.parseInt(stamina))
                        : Drive.FULL_STAMINA,
                join.lastInput());
    }

    void handOverTo(ZoneMessage.Join next) {
        join = next;
        viewer = new Viewer(unitId, next.sync());
        walker = new Walker(walker.stamina(), next.lastInput());
        leavesInFrame = PRESENT;
    }

    void goAwayUntil(long frame) {
        walker = new Walker(walker.stamina(), 0);
        leavesInFrame = frame;
    }

    boolean isAway() {
        return leavesInFrame != PRESENT;
    }

    boolean isOverdue(long frame) {
        return frame >= leavesInFrame;
    }

    /** Empty if nothing is saved for this player, or nothing has changed since the last time. */
    Optional<Save> takeSave(String map, Unit unit) {
        if (claim == null) {
            return Optional.empty();
        }
        data.put(STAMINA, Integer.toString(walker.stamina()));
        var now = new SavedPlayer(map, unit.position(), unit.facing(), Map.copyOf(data));
        if (now.equals(claim.saved())) {
            return Optional.empty();
        }
        claim = new Claim(claim.epoch(), now);
        return Optional.of(new Save(identity().account(), claim.epoch(), now));
    }

    /** Tells whether it was being saved. */
    boolean stopSaving() {
        boolean was = claim != null;
        claim = null;
        return was;
    }

    int unitId() {
        return unitId;
    }

    Identity identity() {
        return join.identity();
    }

    ZoneMessage.Seat seat() {
        return join.seat();
    }

    Viewer viewer() {
        return viewer;
    }

    Walker walker() {
        return walker;
    }
}
