package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.world.Position;
import java.util.Map;
import java.util.Optional;

/**
 * Another member of the player's party.
 *
 * @param away whether their connection has dropped
 * @param map the title of the map that they are on; empty if they are on none
 * @param unit their unit's id if they are in the player's zone, whether in view or not; else 0
 * @param position where they were within the last second; empty unless they are in the player's zone
 * @param attributes the public attributes behind their bars and their {@code dead_when}; empty unless they are in the
 *     player's zone
 */
public record PartyMember(
        String name, boolean away, String map, int unit, Optional<Position> position, Map<String, Object> attributes) {
    @Internal
    public PartyMember {}
}
