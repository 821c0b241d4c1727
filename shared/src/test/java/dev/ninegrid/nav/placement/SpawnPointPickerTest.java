package dev.ninegrid.nav.placement;

import static dev.ninegrid.nav.testing.MeshFixture.at;
import static dev.ninegrid.nav.testing.MeshFixture.box;
import static dev.ninegrid.nav.testing.MeshFixture.line;
import static dev.ninegrid.nav.testing.MeshFixture.polygon;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.survey.NavMeshSurvey;
import dev.ninegrid.nav.testing.MeshFixture;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpawnPointPickerTest {
    private final NavMesh mesh = MeshFixture.field(20, box(5, 0, 7, 20)).bake(300);

    private List<Position> picks(Shape... areas) {
        var spawnPicker = new SpawnPointPicker(mesh, List.of(areas));
        var random = new Random(1);
        List<Position> picks =
                Stream.generate(() -> spawnPicker.pick(random)).limit(2_000).toList();
        assertTrue(picks.stream().allMatch(mesh::contains));
        return picks;
    }

    @Test
    void spreadsEvenlyOverTheWalkablePartOfAnArea() {
        List<Position> picks = picks(box(3.694, 2, 10.306, 4));

        assertTrue(picks.stream().allMatch(new Bounds(3_694, 2_000, 10_306, 4_000)::contains));
        assertEquals(
                500, (double) picks.stream().filter(pick -> pick.x() < 5_000).count(), 70);
    }

    @Test
    void takesPointsLinesAndCrossedPolygons() {
        assertEquals(Set.of(at(2, 2), at(9, 9)), Set.copyOf(picks(line(2, 2), box(9, 9, 9, 9))));
        assertTrue(picks(line(1, 3, 9, 3)).stream().allMatch(pick -> pick.y() == 3_000));
        List<Position> bowTie = picks(polygon(10, 2, 14, 6, 14, 2, 10, 6));
        assertEquals(
                1_000,
                (double) bowTie.stream().filter(pick -> pick.x() < 12_000).count(),
                100);
    }

    @Test
    void aPointTooNearAWallStepsOut() {
        assertEquals(Set.of(at(4.694, 3)), Set.copyOf(picks(line(4.9, 3))));
    }

    @Test
    void usesTheLargestRegionWhereNoAreaIsOpen() {
        List<Shape> blocked = List.of(box(5.2, 1, 6, 2), line(5.05, 3), line(-40, 3), line());

        assertEquals(blocked, NavMeshSurvey.of(mesh, blocked).blockedSpawns());
        assertTrue(picks(blocked.toArray(Shape[]::new)).stream().allMatch(pick -> pick.x() > 7_000));
        assertTrue(picks().stream().allMatch(pick -> pick.x() > 7_000));
    }

    @Test
    void saysSoWhenThereIsNoGround() {
        var spawnPicker = new SpawnPointPicker(MeshFixture.tiles("#").bake(300), List.of(line(0.5, 0.5)));

        var error = assertThrows(IllegalStateException.class, () -> spawnPicker.pick(new Random(1)));

        assertTrue(error.getMessage().contains("no ground"));
    }
}
