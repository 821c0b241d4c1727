package dev.ninegrid.server.zone.history;

import dev.ninegrid.server.game.rules.Cause;
import org.jspecify.annotations.Nullable;

/**
 * One committed change.
 *
 * @param order increases with each change in the zone
 * @param frame the frame that shows the change to clients
 * @param before null if the value had none, as for one that is loaded
 * @param line the file and line of the game's code that made the change, if it was looked up
 */
public record ValueChange(
        long order,
        long frame,
        ValueKey key,
        @Nullable Object before,
        @Nullable Object after,
        Cause cause,
        @Nullable String line) {}
