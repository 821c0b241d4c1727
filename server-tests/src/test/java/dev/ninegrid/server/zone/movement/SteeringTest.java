package dev.ninegrid.server.zone.movement;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SteeringTest {
    private final Scenario world = Scenario.on(ObstacleMap.map());

    @Test
    void heldDirectionWalksOnAtWalkingSpeedUntilItIsLetGo() {
        var ada = world.join("Ada", at(2, 44));
        ada.client.steer(Facing.EAST);
        world.runFor(Duration.ofSeconds(6));
        ada.client.stop();
        world.runFor(Duration.ofSeconds(1));

        assertEquals(at(32, 44), ada.self().position());
        assertFalse(ada.self().isMoving());
    }

    @Test
    void unitSlidesAlongAWallAndStopsInTheMapsCorner() {
        var ada = world.join("Ada", at(15, 12));
        ada.client.steer(225);
        world.runFor(Duration.ofSeconds(8));

        assertTrue(
                ada.self().position().distanceTo(at(0.3, 0.3)) < 10, ada.self().toString());
        assertFalse(ada.self().isMoving());
        assertEquals(225, ada.self().facing());
    }

    @Test
    void steeringEndsWhenThePlayerFallsSilent() {
        var ada = world.join("Ada", at(2, 44));
        ada.client.steer(Facing.EAST);
        world.runFor(Duration.ofMillis(100));
        ada.client.stall(Duration.ofSeconds(5));
        world.runFor(Duration.ofSeconds(4));

        assertFalse(world.units().get(0).isMoving());
        assertEquals(8, world.units().get(0).position().tileX(), 0.5);
    }

    @Test
    void runDrainsStaminaAndDropsToAWalkUntilItIsAskedForAgain() {
        var ada = world.join("Ada", at(1, 44));
        ada.client.run(true);
        ada.client.steer(Facing.EAST);
        world.runFor(Duration.ofMillis(2_600));
        assertEquals(Motion.RUNNING_SPEED, ada.self().motion().speed());
        assertEquals(0.5, ada.client.own().orElseThrow().stamina(), 0.05);

        ada.client.steer(Facing.WEST);
        world.runUntil(() -> ada.self().motion().speed() == Motion.WALKING_SPEED);
        assertEquals(5, world.clock.nanoTime() / 1e9, 0.2);

        ada.client.steer(Facing.EAST);
        world.runFor(Duration.ofSeconds(4));
        assertEquals(Motion.WALKING_SPEED, ada.self().motion().speed());
        assertEquals(0.4, ada.client.own().orElseThrow().stamina(), 0.05);
        ada.client.run(true);
        world.runFor(Duration.ofMillis(100));
        assertEquals(Motion.RUNNING_SPEED, ada.self().motion().speed());
    }

    @ParameterizedTest
    @EnumSource
    void othersSeeAStandingUnitTurn(SyncMode mode) {
        var ada = world.join("Ada", at(2, 2));
        var bo = world.join("Bo", at(3, 3), ClientOptions.PLAIN.withSync(mode));
        ada.client.face(-45);
        world.runFor(Duration.ofMillis(400));

        assertEquals(315, bo.view().unit(ada.id()).orElseThrow().facing());
        assertEquals(at(2, 2), bo.positionOf(ada));
    }

    @Test
    void knockbackStopsAtAWallKeepsTheFacingAndSuspendsSteering() {
        var ada = world.join("Ada", at(4, 10));
        ada.client.steer(Facing.WEST);
        world.runFor(Duration.ofMillis(200));
        var unused = ada.client.knockBack(Facing.EAST, 20_000);
        world.runUntil(() -> ada.self().isPushed());
        assertEquals(Facing.WEST, ada.self().facing());

        world.runUntil(() -> !ada.self().isPushed());
        assertEquals(9.7, ada.self().position().tileX(), 0.01);
        world.runFor(Duration.ofSeconds(1));
        assertEquals(4.7, ada.self().position().tileX(), 0.25);
    }

    @Test
    void clickDuringAKnockbackIsRefused() {
        var ada = world.join("Ada", at(2, 44));
        var unused = ada.client.knockBack(Facing.EAST, 10_000);
        world.runUntil(() -> ada.self().isPushed());
        world.walk(ada, at(2, 40));

        assertTrue(ada.view().lastInputRefused());
        assertEquals(at(12, 44), ada.self().position());
    }

    @Test
    void knockbackPastTheLimitIsRefusedWithTheLimit() {
        var ada = world.join("Ada", at(2, 44));
        CompletableFuture<Void> answer = ada.client.knockBack(Facing.EAST, 20_001);
        world.runUntil(answer::isDone);

        assertTrue(
                assertThrows(ExecutionException.class, answer::get).getMessage().contains("from 0 to 20"));
    }

    @Test
    void noInputHoweverFastOrFalseOutrunsStaminaOrEntersAWall() {
        var random = new SplittableRandom(2);
        var bystander = world.join("Ada", at(20, 15));
        var cheat = new RawClient(world);
        cheat.joinAs("Cheat");
        world.runUntil(() -> world.units().size() == 2);
        long first = world.zone.frame();
        int sequence = 0;
        for (int message = 0; message < 6_000; message++) {
            var inputs = Wire.Inputs.newBuilder();
            while (inputs.getListCount() < Protocol.MAX_INPUTS_IN_MESSAGE) {
                inputs.addList(falseInput(random).setSequence(++sequence));
            }
            cheat.send(Wire.ClientMessage.newBuilder().setInputs(inputs));
            world.runFor(Duration.ofMillis(10));
        }

        ToDoubleFunction<Position> clearance = ObstacleMap.clearance(ObstacleMap.map());
        long covered = 0;
        for (long frame = first + 1; frame <= world.zone.frame(); frame++) {
            Position now = cheatAt(frame);
            int stride = cheatAt(frame - 1).distanceTo(now);
            assertTrue(
                    stride <= Motion.RUNNING_SPEED + 2 && clearance.applyAsDouble(now) >= 300, stride + " to " + now);
            covered += stride;
        }
        // A full bar, and then one frame's run for each two of recovery.
        long frames = world.zone.frame() - first;
        long most = frames * Motion.WALKING_SPEED + (125 + frames / 3) * (Motion.RUNNING_SPEED - Motion.WALKING_SPEED);
        assertTrue(covered <= most && covered > most / 2, covered + " of " + most);
        assertTrue(bystander.isConnected());
    }

    private Position cheatAt(long frame) {
        return world.unitsAt(frame).stream()
                .filter(unit -> unit.name().equals("Cheat"))
                .findAny()
                .orElseThrow()
                .position();
    }

    private static Wire.Input.Builder falseInput(SplittableRandom random) {
        var input = Wire.Input.newBuilder().setFrame(random.nextBoolean() ? random.nextLong() : 0);
        return switch (random.nextInt(5)) {
            case 0 ->
                input.setWalkTo(Wire.Point.newBuilder().setX(random.nextInt()).setY(random.nextInt()));
            case 1 -> input.setRun(random.nextInt(9) > 0);
            case 2 -> input.setFace(random.nextInt());
            case 3 -> input;
            default -> input.setSteer(random.nextInt());
        };
    }
}
