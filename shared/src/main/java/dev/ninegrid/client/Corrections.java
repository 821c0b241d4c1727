package dev.ninegrid.client;

import dev.ninegrid.Internal;
import java.util.ArrayList;
import java.util.List;

/**
 * How well prediction has done on this connection.
 *
 * @param checks how often the server has sent the true state of the player's unit
 * @param count how many corrections those checks caused
 * @param latest the last 200, oldest first
 */
public record Corrections(long checks, long count, List<Correction> latest) {
    @Internal
    public static final Corrections NONE = new Corrections(0, 0, List.of());

    private static final int KEPT = 200;

    public Corrections {
        latest = List.copyOf(latest);
    }

    @Internal
    public Corrections afterCheck(List<Correction> found) {
        if (found.isEmpty()) {
            return new Corrections(checks + 1, count, latest);
        }
        var all = new ArrayList<>(latest);
        all.addAll(found);
        return new Corrections(
                checks + 1, count + found.size(), all.subList(Math.max(0, all.size() - KEPT), all.size()));
    }
}
