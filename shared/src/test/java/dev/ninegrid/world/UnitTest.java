package dev.ninegrid.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitTest {
    private static final Unit STANDING = new Unit(7, "Ada", 3, new Position(0, 0), Facing.SOUTH, null, new Cell(0, 0));

    private static Unit walking(Position... waypoints) {
        return new Command.Walk(7, List.of(waypoints), 200).applyTo(STANDING);
    }

    @Test
    void leftoverStrideCarriesRoundCorners() {
        Unit unit = walking(new Position(50, 0), new Position(50, -100), new Position(-500, -100))
                .step();

        assertEquals(new Position(0, -100), unit.position());
        assertEquals(Facing.WEST, unit.facing());
    }

    @Test
    void extendingAWalkGivesTheSameStepsAsKnowingItAll() {
        var corner = new Position(700, 300);
        var goal = new Position(0, 900);
        Unit extended =
                new Command.Extend(7, List.of(goal)).applyTo(walking(corner).step());

        assertEquals(walking(corner, goal).step(), extended);
    }

    @Property(tries = 200, seed = "5")
    void walkKeepsToItsLineAndSpeedAndEndsExactly(
            @ForAll @IntRange(min = -90_000, max = 90_000) int x,
            @ForAll @IntRange(min = -90_000, max = 90_000) int y) {
        var goal = new Position(x, y);
        double length = Math.hypot(x, y);
        Unit unit = walking(goal).step();
        for (int frame = 1; unit.isMoving(); frame++) {
            Position at = unit.position();
            assertEquals(frame * 200.0, Math.hypot(at.x(), at.y()), 2.5);
            assertTrue(Math.abs((double) at.x() * y - (double) at.y() * x) / length < 1.5);
            unit = unit.step();
        }
        assertEquals(goal, unit.position());
    }

    @ParameterizedTest
    @CsvSource({"9,0,0", "9,9,45", "0,9,90", "-9,9,135", "-9,0,180", "-9,-9,225", "0,-9,270", "9,-9,315", "999,-1,0"})
    void unitFacesTheWayItWalks(int x, int y, int facing) {
        assertEquals(facing, walking(new Position(x, y)).facing());
    }

    @Test
    void stoppedUnitStaysWhereItIs() {
        Unit stopped = new Command.Stop(7).applyTo(walking(new Position(900, 0)).step());

        assertFalse(stopped.isMoving());
        assertEquals(new Position(200, 0), stopped.step().position());
    }

    /** Clients in other languages compute this from docs/protocol.md, which gives the same example. */
    @Test
    void checksumIsTheDocumentedOne() {
        assertEquals(
                0x94550A11, CellChecksum.of(walking(new Position(3_000, -4_000)).step()));
    }
}
