package dev.ninegrid.nav.survey;

import static dev.ninegrid.nav.testing.MeshFixture.at;
import static dev.ninegrid.nav.testing.MeshFixture.box;
import static dev.ninegrid.nav.testing.MeshFixture.line;
import static dev.ninegrid.nav.testing.MeshFixture.polygon;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.testing.MeshFixture;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;

class NavMeshSurveyTest {
    private static List<NavMeshSurvey.Gap> gaps(MeshFixture sketch, int radius) {
        return NavMeshSurvey.of(sketch.bake(radius), List.of()).gaps();
    }

    private static List<Integer> widths(Shape... walls) {
        return gaps(MeshFixture.field(20, walls), 300).stream()
                .map(NavMeshSurvey.Gap::width)
                .toList();
    }

    @Test
    void tellsWhichRegionsAreSealedOffFromTheSpawns() {
        NavMesh mesh = MeshFixture.field(10, box(3, 0, 4, 10)).bake(0);
        Shape inWall = box(3.2, 1, 3.8, 2);

        NavMeshSurvey survey = NavMeshSurvey.of(mesh, List.of(inWall, line(1, 1)));

        assertEquals(
                List.of(new NavMeshSurvey.Region(60, at(7, 5), true), new NavMeshSurvey.Region(30, at(1.5, 5), false)),
                survey.regions());
        assertEquals(List.of(inWall), survey.blockedSpawns());
        assertTrue(NavMeshSurvey.of(mesh, List.of()).regions().get(1).sealed());
    }

    @Test
    void reportsANarrowDoorOnceAndAWideOneNever() {
        assertEquals(List.of(500), widths(box(5, 0, 6, 8), box(5, 8.5, 6, 20)));
        assertEquals(List.of(), widths(box(5, 0, 6, 8), box(5, 8.65, 6, 20)));
        assertEquals(List.of(550, 400), widths(box(5, 0, 6, 3), box(5, 3.4, 6, 8), box(5, 8.55, 6, 20)));
    }

    @Test
    void placesAGapAtItsNarrowest() {
        MeshFixture sketch = MeshFixture.field(20, polygon(4, 0, 8, 0, 6, 19.6));

        assertEquals(List.of(new NavMeshSurvey.Gap(at(6, 19.8), 400, 668)), gaps(sketch, 300));
    }

    @Test
    void reportsABentCorridorOnce() {
        MeshFixture sketch = MeshFixture.tiles("""
                ...#####...
                ......##...
                ...##.##...
                ...##......
                ...#####...
                """);

        List<NavMeshSurvey.Gap> gaps = gaps(sketch, 600);

        assertEquals(1, gaps.size());
        assertTrue(new Bounds(3_000, 1_000, 8_000, 4_000).contains(gaps.get(0).place()));
        assertEquals(List.of(), gaps(sketch, 300));
    }

    @Test
    void notchesWedgesAndWallsThatTouchAreNoGaps() {
        assertEquals(List.of(), widths(box(5, 0, 9, 8), box(5, 8.5, 9, 20), box(8, 0, 9, 20)));
        assertEquals(List.of(), widths(polygon(3, 3, 15, 3, 15, 5, 4, 5.2, 15, 5.4, 15, 9, 3, 9)));
        assertEquals(List.of(), widths(box(3, 3, 5, 5), box(5, 5, 7, 7)));
    }

    @Test
    void anEmptyMeshHasNothingToReportButItsSpawns() {
        assertEquals(
                new NavMeshSurvey(List.of(), List.of(line(0, 0)), List.of()),
                NavMeshSurvey.of(MeshFixture.tiles("#").bake(300), List.of(line(0, 0))));
    }
}
