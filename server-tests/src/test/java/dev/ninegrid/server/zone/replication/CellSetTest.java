package dev.ninegrid.server.zone.replication;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.world.Cell;
import java.util.HashSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CellSetTest {
    @Test
    void visitsTheCellsOfAllViewsOnBothSidesOfZero() {
        var random = new Random(1);
        var centres = new CellSet();
        var expected = new HashSet<Cell>();
        for (int i = 0; i < 100; i++) {
            var centre = new Cell(random.nextInt(-30, 30), random.nextInt(-30, 30));
            centres.add(centre.x(), centre.y());
            expected.addAll(centre.view());

            var visited = new HashSet<Cell>();
            centres.forEachInView((x, y) -> true, visited::add);
            assertEquals(expected, visited);
        }
    }
}
