package dev.ninegrid.assets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.testkit.TestPlayer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CombatTest extends GemHuntFixture {
    @Test
    void creatureKillsAndTheFallenDoNotMoveUntilTheyWakeAtTheCamp() {
        bring(ada, first("forest", "boar"), 2);

        world.advanceUntil(() -> ada.player().get(Death.DEAD));
        Point grave = ada.player().position();
        ada.walkTo(grave.plus(0, 2));
        assertEquals(grave, ada.player().position());
        assertRefused("back on your feet", () -> ada.act("home"));

        ada.leave();
        assertTrue(world.join("Ada").player().get(Death.DEAD));
        world.advanceUntil(() -> !ada.player().get(Death.DEAD));
        world.advance(Duration.ofSeconds(1));
        assertEquals(100, ada.player().get(Health.HEALTH));
        assertTrue(ada.player().distanceTo(first("forest", "Ranger")) < 10);
    }

    @Test
    void friendWhoWalksToTheGraveHelpsTheFallenUpOnTheSpot() {
        TestPlayer bo = world.join("Bo");
        Unit mayor = first("town", "Mayor");
        bring(ada, mayor, 0);
        bring(bo, mayor, 6);
        Point grave = ada.player().position();
        Health.hurt(ada.player(), 100, "Boar");

        world.advance(Duration.ofSeconds(6));
        assertTrue(ada.player().get(Death.DEAD));
        bo.walkTo(grave);
        world.advance(Duration.ofSeconds(1));

        assertFalse(ada.player().get(Death.DEAD));
        world.advance(Duration.ofSeconds(10));
        assertEquals(grave, ada.player().position());
    }

    @Test
    void slimesLeaveAPlayerAloneAndAKillRewardsBothFriendsOnce() {
        TestPlayer bo = world.join("Bo");
        Unit slime = first("forest", "slime");
        bring(ada, slime, -1);
        bring(bo, slime, -2);
        world.advance(Duration.ofSeconds(10));
        assertEquals(100, ada.player().get(Health.HEALTH));

        while (slime.exists()) {
            world.advance(Duration.ofMillis(600));
            bring(ada, slime, -1);
            ada.act("strike", slime);
        }

        assertEquals(
                List.of(6, 6), List.of(ada.player().get(Score.GOLD), bo.player().get(Score.GOLD)));
    }

    @Test
    void wolvesComeAsAPackAndSurroundTheirPrey() {
        List<Unit> wolves = all(world.zone("forest"), "wolf");
        Point clearing = Respawns.homeOf(wolves.get(0)).orElseThrow().center();
        wolves.forEach(wolf -> wolf.teleport(clearing.plus(-4, 0)));
        ada.player().moveTo("forest", clearing);

        world.advance(Duration.ofSeconds(5));

        Point prey = ada.player().position();
        assertTrue(wolves.stream().allMatch(wolf -> wolf.position().distanceTo(prey) < 2));
        assertTrue(wolves.stream().anyMatch(wolf -> wolf.position().x() > prey.x() + 0.3), "None is behind the prey");
    }

    @Test
    void golemAnnouncesItsSlamWhichHurtsOnlyThoseWhoStayInTheRing() {
        TestPlayer bo = world.join("Bo");
        Unit golem = first("cave", "golem");
        bring(ada, golem, 2);
        bring(bo, golem, -2);

        world.advanceUntil(() -> ada.effects().contains("warning"));
        world.advance(Duration.ofMillis(500));
        bo.click(golem.position().plus(-4, 0));
        assertEquals(100, ada.player().get(Health.HEALTH));
        world.advanceUntil(() -> ada.effects().contains("quake"));

        assertEquals(
                List.of(72, 100),
                List.of(ada.player().get(Health.HEALTH), bo.player().get(Health.HEALTH)));
    }
}
