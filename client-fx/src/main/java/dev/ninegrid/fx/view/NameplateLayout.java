package dev.ninegrid.fx.view;

import dev.ninegrid.fx.draw.PixelRect;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which names can be shown in one render pass. A name is never moved away from its unit. It is left out if it
 * would cover an earlier name, or another unit's body or bars, since it could then be read as that unit's.
 */
final class NameplateLayout {
    private record Occupied(int unitId, int left, int top, int right, int bottom) {
        boolean overlaps(PixelRect area) {
            return bottom > area.y() && top < area.bottom() && right > area.x() && left < area.right();
        }
    }

    private final List<Occupied> occupied = new ArrayList<>();
    private final List<PixelRect> blocked = new ArrayList<>();

    /** Keeps other units' names off an area. */
    void reserve(int unitId, PixelRect area) {
        occupied.add(new Occupied(unitId, area.x(), area.y(), area.right(), area.bottom()));
    }

    /** Keeps every name off an area, even one that insists. */
    void block(PixelRect area) {
        blocked.add(area);
    }

    /**
     * Call for the most important name first. Returns whether it is shown.
     *
     * @param insists whether it may cover bodies and bars
     */
    boolean place(int unitId, PixelRect name, boolean insists) {
        for (PixelRect earlier : blocked) {
            if (earlier.overlaps(name)) {
                return false;
            }
        }
        for (int i = 0; !insists && i < occupied.size(); i++) {
            if (occupied.get(i).overlaps(name) && occupied.get(i).unitId() != unitId) {
                return false;
            }
        }
        block(name);
        return true;
    }
}
