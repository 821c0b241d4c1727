package dev.ninegrid.protocol;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class UnitTableTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void agreesWithATreeMapAndLeavesEarlierTablesAlone() {
        var expected = new TreeMap<Integer, Unit>();
        UnitTable table = UnitTable.of(Map.of());
        for (int round = 0; round < 500; round++) {
            UnitTable earlier = table;
            Map<Integer, Unit> before = Map.copyOf(expected);
            Unit changed = anyUnit();
            int removed = anyUnit().id();
            int look = anyUnit().look();
            List<Unit> added =
                    random.ints(random.nextInt(4)).mapToObj(any -> anyUnit()).toList();

            UnitTable.Editor editor = table.edit();
            editor.replace(changed.id(), old -> changed);
            editor.remove(removed);
            editor.removeIf(unit -> unit.look() == look);
            table = editor.finish().with(added);
            expected.replace(changed.id(), changed);
            expected.remove(removed);
            expected.values().removeIf(unit -> unit.look() == look);
            added.forEach(unit -> expected.put(unit.id(), unit));

            assertEquals(expected, table);
            assertEquals(table, expected);
            assertEquals(List.copyOf(expected.values()), table.values());
            assertEquals(before, earlier);
        }
    }

    private Unit anyUnit() {
        return new Unit(random.nextInt(-5, 20), "", random.nextInt(50), new Position(0, 0), 0, null, new Cell(0, 0));
    }
}
