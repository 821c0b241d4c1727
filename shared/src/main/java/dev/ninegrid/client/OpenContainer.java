package dev.ninegrid.client;

import dev.ninegrid.Internal;
import java.util.Map;
import java.util.OptionalInt;

/**
 * A container or storage that the player has open. Use it with {@link Trading#deposit} and {@link Trading#withdraw}.
 *
 * @param title the name of its unit, which may be empty
 * @param isStorage whether these are the player's own items, which nobody else sees
 * @param items the count of each item in it
 */
public record OpenContainer(
        long serial,
        OptionalInt unit,
        String title,
        boolean isStorage,
        boolean acceptsDeposits,
        Map<String, Integer> items)
        implements Interaction {
    @Internal
    public OpenContainer {}
}
