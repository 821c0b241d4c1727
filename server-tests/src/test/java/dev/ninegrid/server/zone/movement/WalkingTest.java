package dev.ninegrid.server.zone.movement;

import static dev.ninegrid.server.testing.Scenario.at;
import static dev.ninegrid.server.testing.Scenario.wall;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.SearchTrace;
import dev.ninegrid.world.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WalkingTest {
    @Test
    void longWindingPathIsWalkedWithoutAPauseOrAJump() {
        List<Shape> zigzag = IntStream.range(0, 12)
                .<Shape>mapToObj(i -> i % 2 == 0 ? wall(3 * i, -20, 3 * i + 1, 2) : wall(3 * i, -2, 3 * i + 1, 20))
                .toList();
        var world = new Scenario(Scenario.rectangle(-5, -20, 45, 20), 32, zigzag);
        var ada = world.join("Ada", at(-3, 0));
        var trail = new ArrayList<Position>();
        ada.onFrame = ada.onFrame.andThen(view -> {
            if (view.self().isMoving()) {
                trail.add(view.self().position());
                assertTrue(view.self().motion().waypoints().size() < 24, "The whole path was sent at once");
            }
        });

        world.walk(ada, at(40, 0));

        assertEquals(at(40, 0), ada.self().position());
        for (int frame = 1; frame < trail.size(); frame++) {
            int stride = trail.get(frame - 1).distanceTo(trail.get(frame));
            assertTrue(stride > Motion.WALKING_SPEED * 0.7 && stride <= Motion.WALKING_SPEED + 2, "stride " + stride);
        }
    }

    @Test
    void clickInsideAWallWalksBesideItAndSaysSo() {
        var world = new Scenario(Scenario.square(20), 32, List.of(wall(5, -5, 10, 5)));
        var ada = world.join("Ada", at(0, 0));

        world.walk(ada, at(6, 0));

        assertEquals(4.7, ada.self().position().tileX(), 0.01);
        assertTrue(ada.view().lastInputPartial());
    }

    @Test
    void clickAtTheLimitsOfAnIntegerWalksToTheMapsCorner() {
        var world = new Scenario(Scenario.square(5), 32, List.of());
        var ada = world.join("Ada", at(0, 0));

        world.walk(ada, new Position(Integer.MAX_VALUE, Integer.MIN_VALUE));

        assertEquals(4.7, ada.self().position().tileX(), 0.01);
        assertEquals(-4.7, ada.self().position().tileY(), 0.01);
    }

    @Test
    void newestClickWinsHoweverFastTheyCome() {
        var world = Scenario.openField();
        var ada = world.join("Ada", at(0, 0));
        for (int click = 0; click < 5_000; click++) {
            ada.client.walkTo(at(click % 50, 20));
        }

        world.walk(ada, at(-3, -4));

        assertEquals(at(-3, -4), ada.self().position());
        assertTrue(ada.isConnected());
    }

    @Test
    void searchSlowerThanAFrameHoldsUpOnlyItsOwnUnit() {
        var world = Scenario.openField();
        var ada = world.join("Ada", at(0, 0));
        ada.client.walkTo(at(50, 0));
        world.runFor(Duration.ofSeconds(1));
        world.searchTime = Duration.ofMillis(300);

        world.walk(ada, at(0, 10));

        assertEquals(at(0, 10), ada.self().position());
        assertEquals(ada.view().frame(), ada.client.stats().frames());
    }

    @Test
    void searchIsTracedOnlyForThePlayerWhoAsked() {
        var world = new Scenario(Scenario.square(20), 32, List.of(wall(5, -5, 10, 5)));
        var ada = world.join("Ada", at(0, 0));
        var bo = world.join("Bo", at(0, 0));
        ada.client.debug(false, true);

        world.walk(ada, at(15, 0));
        world.walk(bo, at(15, 0));

        SearchTrace trace = ada.heard(ClientEvent.Searched.class).get(0).trace();
        assertEquals(at(15, 0), trace.corners().get(trace.corners().size() - 1));
        assertFalse(trace.expanded().isEmpty());
        assertEquals(List.of(), bo.heard(ClientEvent.Searched.class));
    }

    @Test
    void changedMapKeepsEveryoneAndMovesThemOutOfNewWalls() {
        var world = Scenario.openField();
        var ada = world.join("Ada", at(1, 1));
        var bo = world.join("Bo", at(-7, -7));
        var cy = world.join("Cy", at(90, 90));
        cy.client.walkTo(at(50, 90));
        world.runFor(Duration.ofMillis(300));

        world.changeMap(Scenario.square(20), 8, List.of(wall(0, -10, 10, 10)));
        world.runFor(Duration.ofMillis(100));

        assertEquals(
                8_000,
                ada.heard(ClientEvent.MapChanged.class).get(0).map().grid().cellSize());
        assertEquals(-0.3, ada.self().position().tileX(), 0.01);
        assertEquals(at(-7, -7), bo.self().position());
        assertEquals(19.7, cy.self().position().tileY(), 0.01);
        world.walk(ada, at(15, 0));
        assertEquals(at(15, 0), ada.self().position());
    }
}
