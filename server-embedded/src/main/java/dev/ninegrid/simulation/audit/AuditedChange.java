package dev.ninegrid.simulation.audit;

import dev.ninegrid.server.zone.entity.AttributeHolder;
import dev.ninegrid.server.zone.entity.Entity;
import java.util.Objects;

/**
 * An item count or an attribute that a request has changed.
 *
 * @param saved whether the value outlives a restart
 * @param asset whether it is an item or a currency of the player who made the request, and saved
 * @param initial the value that the holder would have had if the rules had never set it
 */
record AuditedChange(
        AttributeHolder holder,
        boolean isItem,
        String name,
        Object before,
        Object after,
        Object initial,
        boolean saved,
        boolean asset) {
    /** Zero unless the value is a whole number. */
    long delta() {
        return before instanceof Integer from && after instanceof Integer to ? (long) to - from : 0;
    }

    /** The value now. */
    Object current() {
        return Objects.requireNonNullElse(
                isItem ? ((Entity) holder).heldItems().get(name) : holder.valueOf(name), initial);
    }

    /** Names the value's place for a message, without anything that differs between runs. */
    String describePlace() {
        String owner = !(holder instanceof Entity entity)
                ? "the zone"
                : entity.isPlayer() ? "a player" : "a unit of the kind '" + entity.kind() + "'";
        return isItem ? owner : "the attribute '" + name + "' of " + owner;
    }
}
