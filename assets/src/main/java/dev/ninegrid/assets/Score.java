package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;

/** Players' scores and the leaderboard. */
final class Score implements Game {
    static final Attribute<Integer> SCORE =
            Attribute.integer("score", 0).visibleToOwner().saved();
    /** What a gem or a creature adds to the score. */
    static final Attribute<Integer> WORTH = Attribute.integer("worth", 0);

    private static final int ROWS = 10;

    @Override
    public void define(Rules rules) {
        rules.declare(SCORE, WORTH);
        rules.action("leaderboard", action -> showLeaders(action.player()));
        rules.command("top", "shows the leaderboard.", (player, typed) -> showLeaders(player));
    }

    static void award(Player player, Unit prize) {
        player.add(SCORE, prize.get(WORTH));
        player.show("gain", prize.get(WORTH) == 0 ? "" : "+" + prize.get(WORTH));
    }

    private static void showLeaders(Player player) {
        player.zone().ranking(SCORE, ROWS, ranks -> {
            var text = new StringBuilder(ranks.isEmpty() ? "Nobody has scored yet.\n" : "");
            for (int index = 0; index < ranks.size(); index++) {
                text.append("%d. %s\t%d\n"
                        .formatted(
                                index + 1,
                                ranks.get(index).player(),
                                ranks.get(index).value()));
            }
            player.showCard("Leaderboard", text + "\nYour score\t" + player.get(SCORE));
        });
    }
}
