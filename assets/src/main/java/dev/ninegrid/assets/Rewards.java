package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import java.util.HashSet;
import java.util.List;

/**
 * Records the quest rewards that each player has been paid. No rule depends on the record: an invariant sees only the
 * present state, and needs it to tell that a reward has been paid twice.
 */
final class Rewards implements Game {
    /** The rewards' names, separated by spaces. */
    private static final Attribute<String> REWARDS =
            Attribute.text("rewards", "").saved();

    @Override
    public void define(Rules rules) {
        rules.declare(REWARDS);
        rules.invariant(
                "no quest reward is paid twice", zone -> zone.players().stream().allMatch(Rewards::areDistinct));
    }

    static void record(Player player, String reward) {
        player.set(REWARDS, (player.get(REWARDS) + " " + reward).strip());
    }

    private static boolean areDistinct(Player player) {
        List<String> paid = List.of(player.get(REWARDS).split(" ", -1));
        return paid.size() == 1 || new HashSet<>(paid).size() == paid.size();
    }
}
