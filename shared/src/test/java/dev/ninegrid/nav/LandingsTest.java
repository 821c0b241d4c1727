package dev.ninegrid.nav;

import static dev.ninegrid.nav.Sketch.at;
import static dev.ninegrid.nav.Sketch.box;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LandingsTest {
    private static final Position WEST = at(2, 2);
    private static final Position EAST = at(18, 2);

    /** A wall seals the east off, and a pillar stands there. */
    private final NavMesh mesh =
            Sketch.field(20, box(12, 0, 14, 20), box(16, 8, 18, 12)).bake(300);

    private final Landings landings = new Landings(mesh, List.of(), List.of());

    private static void assertNear(Position expected, Position actual) {
        assertTrue(expected.distanceTo(actual) < 20, actual.toString());
    }

    @Test
    void jumpIntoAWallEndsOnTheUnitsOwnSide() {
        assertNear(at(11.7, 5), landings.from(WEST, at(13.9, 5)));
        assertNear(at(14.3, 5), landings.from(EAST, at(12.1, 5)));
        assertNear(at(11.7, 5), landings.from(WEST, at(25, 5)));
    }

    @Test
    void targetOnOpenFloorStaysInItsRoom() {
        assertEquals(EAST, landings.from(WEST, EAST));
        assertNear(at(14.3, 5), landings.from(WEST, at(14.1, 5)));
        assertNear(at(14.3, 5), landings.at(at(14.1, 5)));
    }

    @Test
    void newUnitInAWallAppearsOnASideWithASpawnAreaOrAPortal() {
        assertNear(at(11.7, 5), landings.at(at(13.9, 5)));
        assertNear(at(14.3, 5), new Landings(mesh, List.of(box(17, 1, 19, 3)), List.of()).at(at(12.1, 5)));
        assertNear(at(14.3, 5), new Landings(mesh, List.of(), List.of(box(17, 1, 19, 3))).at(at(13.9, 5)));
    }

    @Test
    void newUnitInAPillarStaysInTheSealedRoom() {
        assertNear(at(15.7, 10), landings.at(at(16.2, 10)));
    }

    @Test
    void everyLandingIsOnGround() {
        var random = new Random(1);
        for (int map = 0; map < 10; map++) {
            NavMesh ground = Sketch.randomTiles(random, 12).bake(300);
            Position origin = new Spawner(ground, List.of()).pick(random);
            var anywhere = new Landings(ground, List.of(), List.of());
            for (int jump = 0; jump < 100; jump++) {
                Position target = at(random.nextDouble(-2, 14), random.nextDouble(-2, 14));

                assertTrue(ground.contains(anywhere.from(origin, target)), target.toString());
                assertTrue(ground.contains(anywhere.at(target)), target.toString());
            }
        }
    }
}
