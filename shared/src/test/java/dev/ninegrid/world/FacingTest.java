package dev.ninegrid.world;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class FacingTest {
    @Test
    void projectilesFacingGivesItsDirectionBackWithinTwoDegrees() {
        var origin = new Position(0, 0);
        for (int degrees = 0; degrees < 360; degrees++) {
            double radians = Math.toRadians(degrees);
            int facing = Facing.toward(origin, Position.ofTiles(9 * Math.cos(radians), 9 * Math.sin(radians)), 0);

            int drawn = Facing.heading(origin, Facing.offsetOf(facing));

            assertTrue(Facing.normalize(drawn - degrees + 2) <= 4, degrees + " is drawn as " + drawn);
        }
    }
}
