package dev.ninegrid.server.zone.aoi;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellChecksum;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AoiEntryTest {
    @Test
    void stepsExactlyAsClientsDoHoweverRarelyItsUnitIsRead() {
        for (int seed = 0; seed < 300; seed++) {
            var random = new Random(seed);
            int reach = 1 + random.nextInt(20_000);
            List<Position> points = Stream.generate(
                            () -> new Position(random.nextInt(-reach, reach), random.nextInt(-reach, reach)))
                    .limit(2 + random.nextInt(5))
                    .toList();
            var motion = new Motion(
                    points.get(0),
                    points.subList(1, points.size()),
                    50 + random.nextInt(Motion.MAX_SPEED),
                    0,
                    random.nextBoolean());
            var expected = new Unit(1, "Ada", 0, points.get(0), 90, motion, new Cell(0, 0));
            AoiEntry entry = new AoiGrid().add(expected);
            while (expected.isMoving()) {
                Position before = expected.position();
                expected = expected.step();
                entry.step();

                List<Position> path = entry.path();
                assertEquals(
                        List.of(before, expected.position()),
                        List.of(path.get(0), path.get(path.size() - 1)),
                        "seed " + seed);
                assertEquals(CellChecksum.of(expected), entry.checksum(), "seed " + seed);
                if (random.nextInt(10) == 0) {
                    assertEquals(expected, entry.unit(), "seed " + seed);
                }
            }
            assertEquals(expected, entry.unit(), "seed " + seed);
        }
    }
}
