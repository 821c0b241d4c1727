package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Optional;

/**
 * One entry of the player's quest list.
 *
 * @param step what to do now
 * @param offer whether the player has yet to take the quest
 * @param goal where to go on this map; empty if the quest has no goal, or no portal leads toward it. For a unit it may
 *     be a few tiles off, so prefer the unit's own position while that is in view
 * @param unit the id of the unit that is the goal; 0 for none
 * @param map the title of the goal's map if that is another one, in which case the goal is a portal; else empty
 */
public record QuestEntry(String title, String step, boolean offer, Optional<Position> goal, int unit, String map) {
    @Internal
    public QuestEntry {}

    /** Whether an earlier list lacks this quest, or has it at another step. */
    @Internal
    public boolean isNewSince(List<QuestEntry> earlier) {
        return earlier.stream()
                .noneMatch(old -> old.title.equals(title) && old.step.equals(step) && old.offer == offer);
    }
}
