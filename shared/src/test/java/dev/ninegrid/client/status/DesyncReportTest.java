package dev.ninegrid.client.status;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DesyncReportTest {
    private static final Position START = Position.ofTiles(1, 1);
    private static final Position CORNER = Position.ofTiles(4, 1);
    private static final Position GOAL = Position.ofTiles(4, 9);
    private static final Unit WALKER = moving(new Motion(START, List.of(CORNER, GOAL), 200, 400));

    @Test
    void namesOnlyThePartOfAWalkThatDiffers() {
        assertDiffers(
                "speed is 5.025 tiles/s here but 5.0 tiles/s",
                moving(new Motion(START, List.of(CORNER, GOAL), 201, 400)));
        assertDiffers(
                "distance along the current leg is 0.401 tiles here but 0.4 tiles",
                moving(new Motion(START, List.of(CORNER, GOAL), 200, 401)));
        assertDiffers("waypoint 2 is absent here but (4.0, 9.0)", moving(new Motion(START, List.of(CORNER), 200, 400)));
        assertDiffers(
                "motion is a knockback to (4.0, 1.0) here but a walk to (4.0, 9.0)",
                moving(new Motion(START, List.of(CORNER), 600, 0, true)));
        assertDiffers("motion is standing still here but a walk to (4.0, 9.0)", WALKER.placedAt(START, WALKER.cell()));
    }

    @Test
    void flagsAndAttributesAreInWords() {
        assertDiffers("connection is dropped here but up", WALKER.withAway(true));
        assertDiffers("visibility is hidden here but visible", WALKER.withHidden(true));
        assertDiffers("attribute title is \"\" here but absent", WALKER.withAttributes(Map.of("title", "")));
    }

    private static Unit moving(Motion motion) {
        return new Unit(7, "Bo", 0, START, 0, motion, new Cell(0, 0));
    }

    private static void assertDiffers(String expected, Unit onClient) {
        var report =
                new DesyncReport(25, new Cell(0, 0), 27, DesyncReport.compare(Map.of(7, onClient), Map.of(7, WALKER)));
        assertEquals(
                "Desync in cell 0,0 at frame 25. In frame 27, unit 7 (Bo): " + expected + " on the server.",
                report.message().english());
    }
}
