package dev.ninegrid.client;

import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.wire.Wire;
import java.util.Map;

/** What only the player is told of their own unit. */
record Holdings(Map<String, Object> attributes, Map<String, Long> items, Map<String, Long> cooldowns, boolean leaving) {
    static final Holdings NONE = new Holdings(Map.of(), Map.of(), Map.of(), false);

    Holdings after(Wire.Frame header) {
        Holdings base = header.hasEpoch() ? NONE : this;
        if (!header.hasAttributes() && !header.hasItems() && !header.hasCooldowns() && !header.getLeaving()) {
            return base;
        }
        return new Holdings(
                header.hasAttributes()
                        ? AttributeCodec.decode(header.getAttributes().getByNameMap())
                        : base.attributes,
                header.hasItems() ? header.getItems().getByNameMap() : base.items,
                header.hasCooldowns() ? header.getCooldowns().getByNameMap() : base.cooldowns,
                header.getLeaving() || base.leaving);
    }
}
