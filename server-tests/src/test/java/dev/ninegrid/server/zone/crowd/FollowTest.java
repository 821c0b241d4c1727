package dev.ninegrid.server.zone.crowd;

import static dev.ninegrid.server.zone.crowd.CrowdWorld.passage;
import static dev.ninegrid.server.zone.crowd.CrowdWorld.wall;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.world.FrameRate;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FollowTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"walker", "ghost"})
    void followerKeepsUpThroughADoorAndStopsAtItsDistance(String kind) {
        var crowd = new CrowdWorld(folder, passage(1, 2));
        Unit target = crowd.spawn("snail", 16, 10);
        Unit follower = crowd.spawn(kind, 5, 5);
        follower.follow(target, 2);
        crowd.run(3);
        assertEquals(1.8, follower.distanceTo(target), 0.2);
        assertFalse(follower.isMoving());

        target.walkTo(new Point(24, 10));
        crowd.runUntil(20, () -> {
            assertTrue(follower.distanceTo(target) < 3);
            return !target.isMoving();
        });
        crowd.run(1);
        assertTrue(follower.distanceTo(target) <= 2);
        assertEquals(List.of(target), crowd.arrivals);
    }

    @Test
    void targetJustBehindAWallIsNotCaughtUpWith() {
        var crowd = new CrowdWorld(folder, passage(0.2, 2));
        Unit follower = crowd.spawn("walker", 19.4, 10);
        follower.follow(crowd.spawn("ghost", 20.45, 10), 2);
        crowd.run(6);
        assertTrue(follower.position().x() > 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"walker", "ghost"})
    void packSurroundsItsTargetWithoutMovingItAndComesToRest(String kind) {
        var crowd = new CrowdWorld(folder, List.of());
        Unit target = crowd.spawn(kind, 28, 20);
        List<Unit> pack = IntStream.range(0, 30)
                .mapToObj(i -> crowd.spawn("walker", 4 + i % 5, 17 + i / 5))
                .toList();
        pack.forEach(wolf -> wolf.follow(target, 1.2));
        crowd.run(12);

        assertEquals(new Point(28, 20), target.position());
        String places = pack.stream().map(Unit::position).toList().toString();
        assertTrue(pack.stream().allMatch(wolf -> wolf.distanceTo(target) < 4), places);
        assertTrue(pack.stream().filter(wolf -> wolf.distanceTo(target) <= 1.2).count() >= 6, places);
        assertTrue(pack.stream().filter(wolf -> wolf.position().x() > 28).count() >= 8, places);
        assertFalse(pack.stream().anyMatch(Unit::isMoving));
    }

    private static List<Unit> packOf(int size, CrowdWorld crowd, Unit target) {
        List<Unit> pack = IntStream.range(0, size)
                .mapToObj(i -> crowd.spawn("walker", 6, 20))
                .toList();
        pack.forEach(unit -> unit.follow(target, 1.2));
        return pack;
    }

    static IntStream packSizes() {
        return Boolean.getBoolean("ninegrid.allPackSizes") ? IntStream.rangeClosed(2, 40) : IntStream.of(2, 12, 40);
    }

    @ParameterizedTest
    @MethodSource("packSizes")
    void packBacksOutOfACorridorWhenItsTargetTurnsRound(int size) {
        var crowd = new CrowdWorld(folder, CrowdWorld.passage(16, 1));
        Unit leader = crowd.send(crowd.spawn("walker", 10, 20), 22 + size % 3 * 2, 20);
        List<Unit> pack = packOf(size, crowd, leader);
        crowd.finishWalks(8, 0);
        crowd.run(5);
        crowd.send(leader, 3, 5);
        crowd.finishWalks(30, 0);
        crowd.runUntil(20, () -> pack.stream().allMatch(unit -> unit.distanceTo(leader) < 8));
    }

    @ParameterizedTest
    @ValueSource(ints = {13, 25})
    void packBacksOutRoundTheBendsOfACorridor(int size) {
        var crowd = new CrowdWorld(
                folder, List.of(wall(14, 0, 6, 17), wall(20, 0, 16, 23), wall(14, 18, 5, 22), wall(19, 24, 17, 16)));
        Unit leader = crowd.send(crowd.spawn("walker", 10, 20), 30, 23.5);
        packOf(size, crowd, leader);
        crowd.finishWalks(10, 0);
        crowd.run(5);
        crowd.send(leader, 3, 5);
        crowd.finishWalks(60, 0);
    }

    private static void runUntilAtRest(CrowdWorld crowd, List<Unit> pack) {
        int[] stillFrames = {0};
        crowd.runUntil(90, () -> {
            stillFrames[0] = pack.stream().anyMatch(Unit::isMoving) ? 0 : stillFrames[0] + 1;
            return stillFrames[0] > 12 * FrameRate.PER_SECOND;
        });
    }

    @ParameterizedTest
    @MethodSource("packSizes")
    void packThatItsTargetShutsOutRestsUntilTheTargetMoves(int size) {
        var crowd = new CrowdWorld(folder, CrowdWorld.passage(1, 1));
        Unit target = crowd.spawn("walker", 20 + size % 3 * 0.3, 20);
        List<Unit> pack = packOf(size, crowd, target);
        runUntilAtRest(crowd, pack);
        crowd.send(target, 30, 20);
        crowd.runUntil(40, () -> pack.stream().allMatch(unit -> unit.position().x() > 20));
    }

    @ParameterizedTest
    @ValueSource(strings = {"statue", "crate"})
    void packThatIsShutOutRestsUntilTheDoorIsFree(String kind) {
        var crowd = new CrowdWorld(folder, CrowdWorld.passage(1, 1));
        Unit plug = crowd.spawn(kind, 20, 20);
        List<Unit> pack = packOf(12, crowd, crowd.spawn("walker", 26, 20));
        runUntilAtRest(crowd, pack);
        plug.remove();
        crowd.runUntil(25, () -> pack.stream().allMatch(unit -> unit.position().x() > 20));
    }

    @Test
    void packThatHasWaitedAtAClosedDoorGoesThroughWhenItOpens() {
        var crowd = new CrowdWorld(folder, CrowdWorld.passage(1, 1));
        Unit door = crowd.spawn("crate", 20, 20);
        List<Unit> pack = packOf(20, crowd, crowd.spawn("walker", 24, 20));
        crowd.run(15);
        door.remove();
        crowd.runUntil(25, () -> pack.stream().allMatch(unit -> unit.position().x() > 20));
    }

    @Test
    void followingOutlastsAKnockbackAndAFreeze() {
        var crowd = new CrowdWorld(folder, List.of());
        Unit target = crowd.spawn("ghost", 20, 20);
        Unit follower = crowd.spawn("walker", 10, 20);
        follower.follow(target, 1);
        crowd.run(1);
        follower.push(target.position(), 5);
        crowd.run(0.5);
        follower.setFrozen(true);
        crowd.run(1);
        assertTrue(follower.distanceTo(target) > 5);
        follower.setFrozen(false);
        crowd.run(3);
        assertTrue(follower.distanceTo(target) <= 1);
    }

    @Test
    void anotherOrderOrTheTargetsRemovalEndsFollowing() {
        var crowd = new CrowdWorld(folder, List.of());
        List<Consumer<Unit>> orders =
                List.of(Unit::stop, unit -> unit.walkTo(new Point(3, 3)), unit -> unit.teleport(new Point(3, 8)));
        Unit target = crowd.spawn("ghost", 35, 35);
        for (Consumer<Unit> order : orders) {
            Unit follower = crowd.spawn("walker", 5, 5);
            follower.follow(target, 1);
            crowd.run(0.5);
            order.accept(follower);
            crowd.run(2);
            assertFalse(follower.isMoving());
        }
        Unit last = crowd.spawn("walker", 10, 10);
        last.follow(target, 1);
        crowd.run(0.5);
        target.remove();
        crowd.step();
        assertFalse(last.isMoving());
    }

    @Test
    void handlerThatThrowsNeitherStartsNorEndsFollowing() {
        var crowd = new CrowdWorld(
                folder,
                List.of(),
                rules -> rules.command("swap", "Swaps the followers", (player, arguments) -> {
                    List<Unit> units = player.zone().units();
                    units.get(0).walkTo(new Point(39, 39));
                    units.get(1).follow(player, 1);
                    throw new Refusal("No.");
                }));
        Unit loyal = crowd.spawn("walker", 15, 5);
        Unit other = crowd.spawn("walker", 5, 15);
        TestPlayer ada = crowd.world.join("Ada");
        loyal.follow(ada.player(), 1);

        assertThrows(Refusal.class, () -> ada.command("swap", ""));
        crowd.run(3);
        assertTrue(loyal.distanceTo(ada.player()) <= 1);
        assertEquals(new Point(5, 15), other.position());
    }

    @Test
    void followingItselfOrAtANegativeDistanceIsRefused() {
        var crowd = new CrowdWorld(folder, List.of());
        Unit unit = crowd.spawn("walker", 5, 5);
        assertThrows(IllegalArgumentException.class, () -> unit.follow(unit, 1));
        assertThrows(IllegalArgumentException.class, () -> unit.follow(crowd.spawn("ghost", 9, 9), -1));
    }
}
