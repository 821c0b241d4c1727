package dev.ninegrid.client.sync;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.wire.Wire;
import java.util.Map;

/** The state of the player's unit that only its owner receives. */
public record PrivateState(
        Map<String, Object> attributes, Map<String, Long> items, Map<String, Long> cooldowns, boolean leaving) {
    static final PrivateState NONE = new PrivateState(Map.of(), Map.of(), Map.of(), false);

    PrivateState after(Wire.Frame header) {
        PrivateState base = header.hasEpoch() ? NONE : this;
        if (!header.hasAttributes() && !header.hasItems() && !header.hasCooldowns() && !header.getLeaving()) {
            return base;
        }
        return new PrivateState(
                header.hasAttributes()
                        ? AttributeCodec.decode(header.getAttributes().getByNameMap())
                        : base.attributes,
                header.hasItems() ? header.getItems().getByNameMap() : base.items,
                header.hasCooldowns() ? header.getCooldowns().getByNameMap() : base.cooldowns,
                header.getLeaving() || base.leaving);
    }
}
