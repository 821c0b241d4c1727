package dev.ninegrid.server.zone.aoi;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.status.MessageKind;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.Cell;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisibilityTest {
    @Test
    void playersSeeEachOtherJoinAndLogOut() {
        var world = Scenario.openField();
        var ada = world.join("Ada", at(1, 1));
        var bo = world.join("Bo", at(5, 5));
        world.runUntil(() -> ada.sees(bo));
        assertEquals(at(1, 1), bo.positionOf(ada));

        bo.client.close();
        world.runUntil(() -> !ada.sees(bo));

        assertEquals(List.of(new ClientEvent.Arrived(bo.self())), ada.heard(ClientEvent.Arrived.class));
        assertEquals(List.of(new ClientEvent.Left(bo.self())), ada.heard(ClientEvent.Left.class));
        assertTrue(bo.heard(ClientEvent.Closed.class).get(0).requested());
    }

    @Test
    void playerWhoEntersViewMidWalkArrivesWhereTheServerSays() {
        var world = Scenario.openField();
        var ada = world.join("Ada", at(0, 0));
        var bo = world.join("Bo", at(90, 0));
        assertFalse(ada.sees(bo));

        world.walk(bo, at(2, 0));

        assertTrue(ada.heard(ClientEvent.Arrived.class).get(0).unit().isMoving());
        assertEquals(at(2, 0), ada.positionOf(bo));
    }

    @ParameterizedTest
    @CsvSource({"1,0", "1,1", "0,1", "-1,1", "-1,0", "-1,-1", "0,-1", "1,-1"})
    void walkingOutOfViewGivesEachExactlyOneLeave(int dx, int dy) {
        var world = Scenario.openField();
        var ada = world.join("Ada", at(16, 16));
        var bo = world.join("Bo", at(16, 16));

        world.walk(ada, at(16 + 70 * dx, 16 + 70 * dy));

        assertEquals(1, ada.heard(ClientEvent.Left.class).size());
        assertEquals(1, bo.heard(ClientEvent.Left.class).size());
        assertEquals(List.of(ada.self()), List.copyOf(ada.view().units()));
        assertEquals(List.of(bo.self()), List.copyOf(bo.view().units()));
    }

    @Test
    void steppingBackAndForthAcrossTheEdgeOfAViewGivesOneArrival() {
        var world = Scenario.openField();
        var ada = world.join("Ada", at(16, 16));
        var bo = world.join("Bo", at(70, 16));

        for (int round = 0; round < 20; round++) {
            world.walk(bo, at(61.5, 16));
            world.walk(bo, at(65.5, 16));
        }

        assertEquals(1, ada.heard(ClientEvent.Arrived.class).size());
        assertEquals(List.of(), ada.heard(ClientEvent.Left.class));
        assertEquals(List.of(), bo.heard(ClientEvent.Left.class));
    }

    @ParameterizedTest
    @CsvSource({"-101,-2", "-100,-1", "-1,-1", "0,0", "99,0"})
    void cellsAreCountedByFloorDivision(int x, int cell) {
        var world = new Scenario(Scenario.square(150), 100, List.of());
        var ada = world.join("Ada", at(x, 5));

        assertEquals(
                List.of(ada.self()),
                world.zone.units().stream()
                        .filter(unit -> unit.cell().equals(new Cell(cell, 0)))
                        .toList());
        assertEquals(new Cell(cell, 0), ada.view().map().grid().cellAt(at(x, 5)));
    }

    @Test
    void walkingCostsNoMoreBytesThanStanding() {
        var world = Scenario.openField();
        var ada = world.join("Ada", at(1, 1));
        var bo = world.join("Bo", at(2, 2));
        // Until the frames come by UDP, with no repeats.
        world.runFor(Duration.ofSeconds(6));
        long standing = bytesInFourSeconds(world, ada);

        bo.client.walkTo(at(30, 30));
        world.runFor(Duration.ofSeconds(1));

        assertEquals(standing, bytesInFourSeconds(world, ada));
        assertTrue(bo.self().isMoving());
    }

    private static long bytesInFourSeconds(Scenario world, ScenarioPlayer player) {
        long before = player.client.network().bytesIn().get(MessageKind.FRAMES);
        world.runFor(Duration.ofSeconds(4));
        return player.client.network().bytesIn().get(MessageKind.FRAMES) - before;
    }
}
