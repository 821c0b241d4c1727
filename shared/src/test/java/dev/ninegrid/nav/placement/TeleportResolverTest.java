package dev.ninegrid.nav.placement;

import static dev.ninegrid.nav.testing.MeshFixture.at;
import static dev.ninegrid.nav.testing.MeshFixture.box;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.testing.MeshFixture;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TeleportResolverTest {
    private static final Position WEST = at(2, 2);
    private static final Position EAST = at(18, 2);

    /** A wall seals the east off, and a pillar stands there. */
    private final NavMesh mesh =
            MeshFixture.field(20, box(12, 0, 14, 20), box(16, 8, 18, 12)).bake(300);

    private final TeleportResolver teleports = new TeleportResolver(mesh, List.of(), List.of());

    private static void assertNear(Position expected, Position actual) {
        assertTrue(expected.distanceTo(actual) < 20, actual.toString());
    }

    @Test
    void jumpIntoAWallEndsOnTheUnitsOwnSide() {
        assertNear(at(11.7, 5), teleports.resolveFrom(WEST, at(13.9, 5)));
        assertNear(at(14.3, 5), teleports.resolveFrom(EAST, at(12.1, 5)));
        assertNear(at(11.7, 5), teleports.resolveFrom(WEST, at(25, 5)));
    }

    @Test
    void targetOnOpenFloorStaysInItsRoom() {
        assertEquals(EAST, teleports.resolveFrom(WEST, EAST));
        assertNear(at(14.3, 5), teleports.resolveFrom(WEST, at(14.1, 5)));
        assertNear(at(14.3, 5), teleports.resolve(at(14.1, 5)));
    }

    @Test
    void newUnitInAWallAppearsOnASideWithASpawnAreaOrAPortal() {
        assertNear(at(11.7, 5), teleports.resolve(at(13.9, 5)));
        assertNear(at(14.3, 5), new TeleportResolver(mesh, List.of(box(17, 1, 19, 3)), List.of()).resolve(at(12.1, 5)));
        assertNear(at(14.3, 5), new TeleportResolver(mesh, List.of(), List.of(box(17, 1, 19, 3))).resolve(at(13.9, 5)));
    }

    @Test
    void newUnitInAPillarStaysInTheSealedRoom() {
        assertNear(at(15.7, 10), teleports.resolve(at(16.2, 10)));
    }

    @Test
    void everyLandingIsOnGround() {
        var random = new Random(1);
        for (int map = 0; map < 10; map++) {
            NavMesh ground = MeshFixture.randomTiles(random, 12).bake(300);
            Position origin = new SpawnPointPicker(ground, List.of()).pick(random);
            var anywhere = new TeleportResolver(ground, List.of(), List.of());
            for (int jump = 0; jump < 100; jump++) {
                Position target = at(random.nextDouble(-2, 14), random.nextDouble(-2, 14));

                assertTrue(ground.contains(anywhere.resolveFrom(origin, target)), target.toString());
                assertTrue(ground.contains(anywhere.resolve(target)), target.toString());
            }
        }
    }
}
