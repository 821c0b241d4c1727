package dev.ninegrid.server.zone.crowd;

import static dev.ninegrid.server.zone.crowd.CrowdWorld.passage;
import static dev.ninegrid.server.zone.crowd.CrowdWorld.wall;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every frame of these tests is checked for overlaps by {@link CrowdWorld}. */
class AvoidanceTest {
    @TempDir
    Path folder;

    private CrowdWorld start(List<Rectangle2D> walls) {
        return new CrowdWorld(folder, walls);
    }

    @Test
    void twoWhoMeetHeadOnPassEachOtherAndLoseLittleTime() {
        CrowdWorld crowd = start(List.of());
        crowd.send(crowd.spawn("walker", 10, 20), 30, 20);
        crowd.send(crowd.spawn("walker", 30, 20), 10, 20);
        crowd.finishWalks(4.3, 0);
    }

    @Test
    void unitsWithoutARadiusPassThroughBodies() {
        CrowdWorld crowd = start(List.of());
        Unit walker = crowd.spawn("walker", 20, 20);
        Unit ghost = crowd.send(crowd.spawn("ghost", 10, 20), 20, 20);
        crowd.finishWalks(2.1, 0);
        assertEquals(new Point(20, 20), walker.position());
        assertEquals(walker.position(), ghost.position());
    }

    @Test
    void walkerGoesRoundAnIdleUnitWhereThereIsRoom() {
        CrowdWorld crowd = start(List.of());
        Unit idle = crowd.spawn("walker", 20, 20);
        crowd.send(crowd.spawn("walker", 10, 20), 30, 20);
        crowd.finishWalks(4.3, 0);
        assertEquals(new Point(20, 20), idle.position());
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "12, 1, 1", "12, 0.82, 1", "12, 1, 8", "12, 1.5, 8", "1, 1, 20", "1, 3, 40"})
    void groupsThatMeetInAPassageBothGetThrough(double length, double width, int each) {
        CrowdWorld crowd = start(passage(length, width));
        for (int i = 0; i < each; i++) {
            double y = 20 + (i % 2 == 0 ? 1 : -1) * 1.5 * ((i % 8 + 1) >> 1);
            double x = 11 - 1.5 * (i >> 3);
            crowd.send(crowd.spawn("walker", x, y), 40 - x + 1, y);
            crowd.send(crowd.spawn("walker", 40 - x, y), x - 1, y);
        }
        crowd.finishWalks(40, 1.7);
    }

    @Test
    void twoWhoMeetInAWindingCorridorBothGetThrough() {
        CrowdWorld crowd = start(List.of(
                wall(14, 0, 5, 17), wall(19, 0, 1, 17), wall(20, 0, 6, 23), wall(14, 18, 5, 22), wall(19, 24, 7, 16)));
        crowd.send(crowd.spawn("walker", 12, 17.5), 30, 20);
        crowd.send(crowd.spawn("walker", 28, 23.5), 10, 20);
        crowd.finishWalks(20, 0);
    }

    @Test
    void unitInADeadEndIsLetOutByAnOlderWalkerWhoWantsIn() {
        CrowdWorld crowd = start(List.of(wall(20, 0, 20, 19.5), wall(20, 20.5, 20, 19.5), wall(30, 19, 10, 2)));
        crowd.send(crowd.spawn("walker", 19, 20), 29.5, 20);
        crowd.send(crowd.spawn("walker", 28, 20), 10, 25);
        crowd.finishWalks(20, 0);
    }

    @Test
    void twoWhoCanNeverPassEachOtherEndTheirWalks() {
        CrowdWorld crowd =
                start(List.of(wall(10, 10, 20, 9.5), wall(10, 20.5, 20, 9.5), wall(10, 19, 6, 2), wall(24, 19, 6, 2)));
        crowd.send(crowd.spawn("walker", 18, 20), 23.5, 20);
        crowd.send(crowd.spawn("walker", 22, 20), 16.5, 20);
        crowd.finishWalks(60, 8);
    }

    @ParameterizedTest
    @CsvSource({"walker, 1", "snail, 1", "walker, 8"})
    void idleUnitsInADoorwayStepAsideAndRaiseNoArrival(String kind, int count) {
        CrowdWorld crowd = start(passage(count, 1));
        for (int i = 0; i < count; i++) {
            crowd.spawn(kind, 20.5 - count / 2.0 + i, 20);
        }
        crowd.send(crowd.spawn("walker", 10, 18), 32, 25);
        crowd.finishWalks(15, 0);
    }

    @Test
    void unitThatWasMovedAsideGoesBackToItsPlace() {
        CrowdWorld crowd = start(passage(4, 1));
        Unit keeper = crowd.spawn("walker", 20, 20);
        crowd.send(crowd.spawn("walker", 10, 18), 32, 25);
        crowd.finishWalks(8, 0);
        crowd.run(4);
        assertEquals(new Point(20, 20), keeper.position());
        assertEquals(List.of(), crowd.arrivals);
    }

    @Test
    void frozenGuardHoldsADoorAndTheWalkEndsInFrontOfIt() {
        CrowdWorld crowd = start(passage(1, 1));
        Unit guard = crowd.spawn("statue", 20, 20);
        Unit walker = crowd.send(crowd.spawn("walker", 15, 20), 25, 20);
        crowd.finishWalks(10, 8);
        assertEquals(new Point(20, 20), guard.position());
        assertTrue(walker.position().x() < 20);
    }

    @Test
    void groupAtADoorThatAGuardHoldsEndsItsWalks() {
        CrowdWorld crowd = start(passage(1, 1));
        crowd.spawn("statue", 20, 20);
        IntStream.range(0, 12).forEach(i -> crowd.send(crowd.spawn("walker", 15, 20), 25, 20));
        crowd.finishWalks(90, 12);
    }

    @Test
    void walkerFindsItsWayRoundARowOfStatues() {
        CrowdWorld crowd = start(List.of());
        IntStream.range(0, 15).forEach(i -> crowd.spawn("statue", 20, 13 + i));
        crowd.send(crowd.spawn("walker", 15, 20.3), 25, 20.3);
        crowd.finishWalks(10, 0);
    }

    @Test
    void unitsSpawnedOrTeleportedOnOneSpotAreSpreadOnTheirSideOfTheWall() {
        CrowdWorld crowd = start(List.of(wall(20, 0, 0.1, 40)));
        List<Unit> units = IntStream.range(0, 60)
                .mapToObj(i -> crowd.spawn("walker", 19, 20))
                .toList();
        crowd.step();
        assertEquals(new Point(19, 20), units.get(0).position());
        assertTrue(units.stream().allMatch(unit -> unit.position().x() < 20 && unit.distanceTo(units.get(0)) < 6));

        for (int i = 0; i < units.size(); i++) {
            units.get(i).teleport(new Point(21, 20));
            crowd.send(units.get(i), 30 + i % 4 * 2, 4 + 2 * (i >> 2));
        }
        crowd.finishWalks(15, 1.7);
    }

    @Test
    void statueStaysWhereItIsPutAndTheUnitUnderItMoves() {
        CrowdWorld crowd = start(List.of());
        crowd.spawn("walker", 20, 20);
        crowd.step();
        Unit statue = crowd.spawn("statue", 20, 20);
        crowd.step();
        assertEquals(new Point(20, 20), statue.position());
    }

    @Test
    void manySentToOnePointGatherRoundItAndComeToRest() {
        CrowdWorld crowd = start(List.of());
        for (int i = 0; i < 80; i++) {
            crowd.send(crowd.spawn("walker", 2 + i % 8, 15 + (i >> 3)), 28, 20);
        }
        crowd.finishWalks(20, 7);
        crowd.run(8);
        assertFalse(crowd.zone.units().stream().anyMatch(Unit::isMoving));
    }

    @Test
    void loneBodyWalksExactlyAsAUnitWithoutOne() {
        CrowdWorld crowd = start(List.of());
        Unit walker = crowd.send(crowd.spawn("walker", 3, 4), 31, 37);
        Unit ghost = crowd.send(crowd.spawn("ghost", 3, 4), 31, 37);
        crowd.runUntil(10, () -> {
            assertEquals(ghost.position(), walker.position());
            return !walker.isMoving();
        });
    }

    @Test
    void nobodyWalksRoundAHiddenUnitOrFollowsIt() {
        CrowdWorld crowd = start(List.of());
        Unit thief = crowd.spawn("thief", 20, 20);
        thief.set(CrowdWorld.SNEAKING, true);
        Unit dog = crowd.spawn("walker", 20, 10);
        dog.follow(thief, 1);
        crowd.send(crowd.spawn("walker", 10, 20), 20, 20);
        crowd.finishWalks(2.1, 0);
        assertEquals(new Point(20, 10), dog.position());

        thief.set(CrowdWorld.SNEAKING, false);
        crowd.run(3);
        assertTrue(thief.position().distanceTo(new Point(20, 20)) > 0.7 && dog.distanceTo(thief) <= 1);
    }

    @Test
    void queueGoesRoundACrateThatLandsInItsMidst() {
        CrowdWorld crowd = start(passage(1, 2));
        for (int i = 0; i < 40; i++) {
            crowd.send(crowd.spawn("walker", 8 + i % 5, 16 + i / 5), 28 + 2 * (i % 5), 12 + 2 * (i / 5));
        }
        crowd.run(2.5);
        crowd.spawn("crate", 17, 20);
        crowd.step();
        crowd.runUntil(20, () -> {
            List<Unit> inside = crowd.zone.near(new Point(17, 20), 1.39);
            assertEquals(1, inside.size(), inside::toString);
            return crowd.zone.units().stream().noneMatch(Unit::isMoving);
        });
        crowd.finishWalks(1, 1.7);
    }

    @Test
    void unitThatHidesWhileItWaitsWalksOn() {
        CrowdWorld crowd = start(passage(1, 1));
        crowd.spawn("statue", 20, 20);
        Unit thief = crowd.send(crowd.spawn("thief", 15, 20), 30, 20);
        crowd.run(2);
        thief.set(CrowdWorld.SNEAKING, true);
        crowd.finishWalks(4, 0);
    }

    @Test
    void unitsThatWereFrozenOnOneSpotPartWhenTheyThaw() {
        CrowdWorld crowd = start(List.of());
        List<Unit> heap = List.of(crowd.spawn("walker", 20, 20), crowd.spawn("walker", 20, 20));
        heap.forEach(unit -> unit.setFrozen(true));
        crowd.world.advance(Duration.ofSeconds(1));
        heap.get(1).setFrozen(false);
        crowd.step();
        assertEquals(new Point(20, 20), heap.get(0).position());
        assertEquals(0.8, heap.get(0).distanceTo(heap.get(1)), 0.05);
    }

    @Test
    void knockbackEndsAtAnotherBody() {
        CrowdWorld crowd = start(List.of());
        Unit knocked = crowd.spawn("walker", 20, 20);
        crowd.spawn("walker", 23, 20);
        knocked.push(new Point(19, 20), 10);
        crowd.run(1);
        assertEquals(22, knocked.position().x(), 0.4);
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("ninegrid.crowdSeeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void mixedCrowdInRoomsWithNarrowDoorsArrives(int seed) {
        var random = new SplittableRandom(seed);
        var walls = new ArrayList<Rectangle2D>();
        double door = random.nextDouble(1.9, 3);
        for (int from : List.of(0, 20)) {
            double at = random.nextDouble(2, 15);
            walls.add(wall(19.5, from, 1, at));
            walls.add(wall(19.5, from + at + door, 1, 20 - at - door));
            walls.add(wall(from, 19.5, at, 1));
            walls.add(wall(from + at + door, 19.5, 20 - at - door, 1));
        }
        CrowdWorld crowd = start(walls);
        List<String> kinds = List.of("walker", "walker", "walker", "walker", "snail", "hare", "hare", "ogre");
        for (int i = 0; i < 60; i++) {
            Unit unit = crowd.spawn(kinds.get(i % 8), random.nextDouble(1, 39), random.nextDouble(1, 39));
            if (i % 5 != 0) {
                crowd.send(unit, random.nextDouble(1, 39), random.nextDouble(1, 39));
            }
        }
        crowd.finishWalks(90, 4);
    }
}
