package dev.ninegrid.assets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GemHuntTest {
    private final TestWorld world = TestWorld.start(Path.of("src/main/resources/dev/ninegrid/assets"), new GemHunt());
    private final TestPlayer ada = world.join("Ada");

    private Unit first(String map, String kindOrName) {
        return world.zone(map).units().stream()
                .filter(unit -> unit.kind().equals(kindOrName) || unit.name().equals(kindOrName))
                .findFirst()
                .orElseThrow();
    }

    private void bring(TestPlayer player, Unit to, double east) {
        Point place = to.position().plus(east, 0);
        player.player().moveTo(to.zone().map(), place);
        world.advanceUntil(() -> player.player().zone().equals(to.zone()));
    }

    @Test
    void firstScreenSaysWhatToDoAndDataAndRulesAgree() {
        assertTrue(ada.messages().get(0).contains("Click to walk"));
        assertEquals(List.of(), world.warnings());
    }

    @Test
    void twoWhoReachOneGemInOneFrameGetOneBetweenThemAndItGrowsBack() {
        TestPlayer bo = world.join("Bo");
        Unit gem = first("town", "emerald");
        Point spot = gem.position();
        for (TestPlayer player : List.of(ada, bo)) {
            bring(player, gem, 2);
            player.click(spot);
        }

        world.advanceUntil(() -> !gem.exists());
        assertEquals(ada.player().position(), bo.player().position());
        world.advance(Duration.ofSeconds(5));
        assertEquals(1, ada.player().count("emerald") + bo.player().count("emerald"));
        world.advance(Duration.ofSeconds(15));
        assertEquals(2, ada.player().count("emerald") + bo.player().count("emerald"));
    }

    @Test
    void creatureChasesAndKillsAndTheDeadDoNotMoveUntilTheyWakeAtTheCamp() {
        Unit boar = first("forest", "boar");
        bring(ada, boar, 4);

        world.advanceUntil(() -> ada.player().get(Health.DEAD));
        Point grave = ada.player().position();
        ada.walkTo(grave.plus(0, 2));
        assertEquals(grave, ada.player().position());
        assertThrows(Refusal.class, () -> ada.act("eat"));

        ada.leave();
        assertTrue(world.join("Ada").player().get(Health.DEAD));
        world.advanceUntil(() -> !ada.player().get(Health.DEAD));
        assertEquals(100, ada.player().get(Health.HEALTH));
        assertTrue(ada.player().distanceTo(first("forest", "Ranger")) < 10);
    }

    @Test
    void slimesThatChaseOnePlayerSurroundThemAndDoNotStandOnOneSpot() {
        Unit slime = first("forest", "slime");
        bring(ada, slime, 3);
        List<Unit> slimes = Stream.generate(() -> slime.zone().spawn("slime", slime.position()))
                .limit(4)
                .toList();

        world.advance(Duration.ofSeconds(3));
        for (Unit one : slimes) {
            assertTrue(
                    one.distanceTo(ada.player()) < 2.5,
                    one.position() + " is far from " + ada.player().position());
            assertTrue(slimes.stream().allMatch(other -> other.equals(one) || other.distanceTo(one) > 0.8));
        }
    }

    @Test
    void strikeKnocksBackHasACooldownAndAKillScoresForBothFriends() {
        TestPlayer bo = world.join("Bo");
        Unit slime = first("forest", "slime");
        slime.setFrozen(true);
        bring(ada, slime, -1);
        bring(bo, slime, -4);
        slime.setFrozen(false);
        double before = slime.position().x();

        ada.act("strike", slime);
        assertThrows(Refusal.class, () -> ada.act("strike", slime));
        assertTrue(slime.position().x() > before);
        while (slime.exists()) {
            world.advance(Duration.ofMillis(600));
            bring(ada, slime, -1);
            ada.act("strike", slime);
        }

        assertTrue(ada.player().get(StrikeAction.KILLS) > 0 && bo.player().get(StrikeAction.KILLS) > 0);
    }

    @Test
    void jewellerTurnsGemsIntoPowerAndScoreAndInventoryAreSaved() {
        ada.player().give("ruby", 1);
        ada.player().give("diamond", 1);
        ada.player().set(Score.SCORE, 12);
        Unit jeweller = first("town", "Jeweller");
        bring(ada, jeweller, 1);

        ada.act("talk", jeweller);
        ada.leave();
        TestPlayer bo = world.join("Bo");
        bo.act("leaderboard");

        assertTrue(
                bo.messages().stream().anyMatch(card -> card.contains("1. Ada\t12")),
                bo.messages().toString());
        Player back = world.join("Ada").player();
        assertEquals(
                List.of(13, 0, 1), List.of(back.get(StrikeAction.POWER), back.count("ruby"), back.count("diamond")));
    }

    @Test
    void portalsLeadFromTownToCaveAndHome() {
        var route = new ArrayList<String>();
        for (Point portal : List.of(new Point(66.6, 75.3), new Point(64, 10.3), new Point(46, 6.8))) {
            ada.player().set(Health.HEALTH, 1_000_000);
            String from = ada.player().zone().map();
            // The Golem's blow breaks a walk off.
            for (int tries = 0; tries < 5 && ada.player().zone().map().equals(from); tries++) {
                ada.walkTo(portal);
            }
            route.add(ada.player().zone().map());
        }

        assertEquals(List.of("forest", "cave", "town"), route);
    }
}
