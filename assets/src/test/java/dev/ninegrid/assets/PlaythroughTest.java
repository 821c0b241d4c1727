package dev.ninegrid.assets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Player;
import dev.ninegrid.testkit.TestPlayer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class PlaythroughTest extends GemHuntFixture {
    private double minutesPlayed() {
        return (double) world.zone("town").frame() / 25 / 60;
    }

    private void playUntil(Chapter last, double withinMinutes, ScriptedPlayer... players) {
        while (Stream.of(players).anyMatch(player -> player.chapter().compareTo(last) < 0)) {
            Chapter slowest = Stream.of(players)
                    .map(ScriptedPlayer::chapter)
                    .min(Comparator.naturalOrder())
                    .orElseThrow();
            for (ScriptedPlayer player : players) {
                // Friends wait for each other in town.
                if (player.chapter() == slowest
                        || !player.input.player().zone().map().equals("town")) {
                    player.step();
                }
                if (minutesPlayed() > withinMinutes) {
                    Player stuck = player.input.player();
                    throw new AssertionError(stuck.name() + " is at " + stuck.position() + " in "
                            + stuck.zone().map() + " with " + player.input.quests());
                }
            }
        }
    }

    @Test
    void twoFriendsFinishTheGameByFollowingTheArrow() {
        TestPlayer bo = world.join("Bo");
        ada.choose("body_2");
        bo.choose("body_5");
        world.party(ada, bo);

        playUntil(Chapter.DEPTHS, 30, new ScriptedPlayer(ada, true), new ScriptedPlayer(bo, true));

        System.out.printf(
                Locale.ROOT, "Two scripted players finished Gem Hunt in %.1f minutes of game time.%n", minutesPlayed());
        for (TestPlayer player : List.of(ada, bo)) {
            assertEquals("hat_crown", player.player().get(Equipment.HAT));
            assertTrue(player.questGoal("Depth 2").isPresent(), player.quests().toString());
        }
    }

    /** The test kit's random numbers are always the same, so each case first uses up a different number of them. */
    @ParameterizedTest
    @ValueSource(ints = {0, 101, 202, 303, 404})
    void newcomerWhoOnlyFollowsTheArrowAndClicksSurvivesTheFirstFights(int skipped) {
        for (String map : List.of("town", "forest")) {
            IntStream.range(0, skipped).forEach(draw -> world.zone(map).random().nextLong());
        }
        var newcomer = new ScriptedPlayer(ada, false);

        playUntil(Chapter.BOARS, 5, newcomer);

        assertTrue(newcomer.lowestHealth() >= 50, "Health fell to " + newcomer.lowestHealth());
    }
}
