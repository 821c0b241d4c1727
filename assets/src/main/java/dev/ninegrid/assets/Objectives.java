package dev.ninegrid.assets;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rules;
import java.time.Duration;

/** Tells each player what to do next. */
final class Objectives implements Game {
    private static final Attribute<String> GOAL = Attribute.text("goal", "").visibleToOwner();
    private static final String WELCOME = """
            A Golem has taken the cave beyond the forest. Grow strong, and bring it down.

            Click to walk, and walk over gems to pick them up.
            Click a villager to talk, or a creature to fight.
            Your next goal is always shown under your health.""";

    @Override
    public void define(Rules rules) {
        rules.declare(GOAL);
        rules.on(Event.PlayerJoined.class, joined -> {
            if (joined.fromMap().isEmpty() && joined.player().get(Score.SCORE) == 0) {
                joined.player().showCard("Welcome to Gem Hunt", WELCOME);
            }
            point(joined.player());
        });
        rules.onTimer("guide", unit -> point((Player) unit));
    }

    private static void point(Player player) {
        player.set(GOAL, goalOf(player));
        player.startTimer("guide", Duration.ofMillis(500));
    }

    private static String goalOf(Player player) {
        String map = player.zone().map();
        int score = player.get(Score.SCORE);
        if (player.count("diamond") > 0) {
            return "Top the leaderboard (L)";
        }
        if (map.equals("cave")) {
            return "Beat the Golem, in the north-east";
        }
        if (map.equals("forest")) {
            int kills = player.get(StrikeAction.KILLS);
            return kills < 5
                    ? "Beat five creatures (" + kills + "/5)"
                    : player.get(StrikeAction.POWER) < 19
                            ? "Gather gems, go home (H) and see the Jeweller"
                            : "Find the cave, in the north-east";
        }
        if (score < 3) {
            return "Pick up three gems round the square (" + score + "/3)";
        }
        return player.count("emerald") + player.count("sapphire") + player.count("ruby") > 0
                ? "Take your gems to the Jeweller, west of the fountain"
                : "Take the green arch, south of the square";
    }
}
