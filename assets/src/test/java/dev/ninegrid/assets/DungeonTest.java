package dev.ninegrid.assets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.testkit.TestPlayer;
import java.time.Duration;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DungeonTest extends GemHuntFixture {
    private Zone enter(TestPlayer player) {
        visit(player, "use", first("cave", "stairs"), "depth_1");
        world.advanceUntil(() -> player.player().zone().map().equals(Dungeon.MAP));
        return player.player().zone();
    }

    /** Removes all creatures but one of a kind. */
    private static Unit isolate(Zone zone, String kind) {
        Unit kept = all(zone, kind).get(0);
        zone.units().stream()
                .filter(unit -> Creatures.isCreature(unit) && !unit.equals(kept))
                .forEach(Unit::remove);
        return kept;
    }

    @Test
    void partySharesADungeonAndAStrangerGetsAnother() {
        TestPlayer bo = world.join("Bo");
        world.party(ada, bo);

        Zone ours = enter(ada);

        assertEquals(ours, enter(bo));
        assertNotEquals(ours, enter(world.join("Cy")));
    }

    @Test
    void playerWhoLogsInAgainStartsAtTheEntranceAndIsNotLockedIn() {
        Point bossHall = isolate(enter(ada), "colossus").position();
        ada.player().teleport(bossHall);

        world.restart();
        TestPlayer back = world.join("Ada");
        world.advance(Duration.ofSeconds(1));

        Zone zone = back.player().zone();
        assertTrue(zone.instanceKey().isPresent());
        assertTrue(back.player().position().distanceTo(bossHall) > 30);
    }

    @Test
    void leverOpensTheGateAndTheKeyOpensTheDoorEvenIfItsFirstHolderLeaves() {
        TestPlayer bo = world.join("Bo");
        world.party(ada, bo);
        Zone zone = enter(ada);
        enter(bo);
        Unit boss = isolate(zone, "colossus");
        Unit door = all(zone, "door").get(0);
        Unit chest = all(zone, "chest").stream()
                .filter(unit -> unit.get(Chests.LOOT).equals("key"))
                .findFirst()
                .orElseThrow();
        assertFalse(ada.player().canReach(chest.position()));

        walkAndUse(ada, all(zone, "lever").get(0));
        assertRefused("locked", () -> walkAndUse(ada, door));
        walkAndUse(bo, chest);
        bo.act("home");
        world.advanceUntil(() -> bo.player().zone().map().equals("town"));
        assertEquals(0, bo.player().count("key"));
        walkAndUse(ada, chest);
        assertFalse(ada.player().canReach(boss.position()));
        walkAndUse(ada, door);

        assertTrue(ada.player().canReach(boss.position()));
        assertEquals(0, ada.player().count("key"));
    }

    private static void walkAndUse(TestPlayer player, Unit target) {
        player.walkTo(target.position());
        player.act("use", target);
    }

    @Test
    void colossusCannotFollowAPlayerIntoASidePassage() {
        Zone zone = enter(ada);
        Unit boss = isolate(zone, "colossus");
        Point start = boss.position();
        Area nearest = zone.areas("passage").stream()
                .min(Comparator.comparingDouble(passage -> passage.center().distanceTo(start)))
                .orElseThrow();
        ada.player().teleport(nearest.center());

        Creatures.provoke(boss, ada.player());
        world.advance(Duration.ofSeconds(5));

        assertTrue(boss.position().distanceTo(start) > 2, "It should have come up to the passage");
        assertFalse(nearest.contains(boss.position()));
        for (Area passage : zone.areas("passage")) {
            assertTrue(ada.player().canReach(passage.center()));
            assertFalse(boss.canReach(passage.center()), passage.center().toString());
        }
    }

    @Test
    void arrowHitsAPlayerInTheOpenButNotOneWhoHasSteppedBehindCover() {
        Zone zone = enter(ada);
        Unit archer = isolate(zone, "archer");
        Point exposed = spotNear(archer, true);
        ada.player().teleport(exposed);
        world.advanceUntil(() -> ada.player().get(Health.HEALTH) < 100);

        world.advanceUntil(() -> all(zone, "arrow").isEmpty());
        ada.player().set(Health.HEALTH, 100);
        Point covered = spotNear(archer, false);
        ada.player().teleport(covered);
        zone.launch("arrow", archer, covered, 12).set(Creatures.DAMAGE, 10);
        long shots = ada.effects().stream().filter("shoot"::equals).count();
        world.advance(Duration.ofSeconds(5));

        assertFalse(Health.isFighting(ada.player()));
        assertEquals(1, ada.effects().stream().filter("hurt"::equals).count());
        assertEquals(shots, ada.effects().stream().filter("shoot"::equals).count());
    }

    /** Open ground seven tiles from the archer, in its sight or out of it. */
    private Point spotNear(Unit archer, boolean seen) {
        return IntStream.range(0, 72)
                .mapToObj(step ->
                        archer.position().plus(7 * Math.cos(step * Math.PI / 36), 7 * Math.sin(step * Math.PI / 36)))
                .filter(point -> Stream.of(
                                point.plus(0.4, 0.4),
                                point.plus(-0.4, 0.4),
                                point.plus(0.4, -0.4),
                                point.plus(-0.4, -0.4))
                        .allMatch(corner -> archer.zone().isOpen(corner)
                                && archer.zone().canSee(archer.position(), corner) == seen))
                .findFirst()
                .orElseThrow();
    }
}
