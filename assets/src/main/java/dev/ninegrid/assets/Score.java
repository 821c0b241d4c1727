package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Rules;
import dev.ninegrid.api.Unit;

/** Players' score and gold, and the leaderboard. */
final class Score implements Game {
    static final Attribute<Integer> SCORE =
            Attribute.integer("score", 0).visibleToOwner().saved();
    static final Attribute<Integer> GOLD =
            Attribute.integer("gold", 0).visibleToOwner().saved();
    /** What a gem or a creature adds to the score. */
    static final Attribute<Integer> WORTH = Attribute.integer("worth", 0);

    /** What the Jeweller's shop in {@code game.json} pays for an emerald. */
    static final int EMERALD_PRICE = 10;

    private static final int ROWS = 10;

    @Override
    public void define(Rules rules) {
        rules.declare(SCORE, GOLD, WORTH);
        rules.invariant(
                "gold is never negative", zone -> zone.players().stream().allMatch(player -> player.get(GOLD) >= 0));
        rules.action("leaderboard", action -> showLeaders(action.player()));
        rules.command("top", "shows the leaderboard.", (player, typed) -> showLeaders(player));
    }

    /** Returns the points that the player has got. */
    static int award(Player player, Unit prize) {
        int points = (int) (prize.get(WORTH) * Dungeon.difficultyOf(player.zone()));
        player.add(SCORE, points);
        player.show("gain", points == 0 ? "" : "+" + points);
        return points;
    }

    static void pay(Player player, int price) {
        if (price < 0) {
            throw new IllegalArgumentException("A price cannot be negative, and this is " + price + ".");
        }
        if (player.get(GOLD) < price) {
            throw new Refusal("You need " + (price - player.get(GOLD)) + " more gold.");
        }
        player.add(GOLD, -price);
        player.playSound("coins");
    }

    /** The player's gold, plus what the Jeweller would pay for their gems. */
    static long wealthOf(Player player) {
        return player.get(GOLD)
                + EMERALD_PRICE * (player.count("emerald") + 3L * player.count("sapphire") + 8L * player.count("ruby"));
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
