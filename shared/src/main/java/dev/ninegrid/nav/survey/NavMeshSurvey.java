package dev.ninegrid.nav.survey;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.nav.mesh.BakedMesh;
import dev.ninegrid.nav.mesh.HalfEdgeMesh;
import dev.ninegrid.nav.placement.SpawnPointPicker;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The facts about a navmesh that a map's author should check.
 *
 * @param regions the connected walkable regions, largest first
 * @param blockedSpawns the spawn areas in which no unit can stand, in the order given
 * @param gaps the passages between walls that a point could pass and a unit cannot, widest first
 */
public record NavMeshSurvey(List<Region> regions, List<Shape> blockedSpawns, List<Gap> gaps) {
    public NavMeshSurvey {
        regions = List.copyOf(regions);
        blockedSpawns = List.copyOf(blockedSpawns);
        gaps = List.copyOf(gaps);
    }

    /**
     * Ground on which a unit can walk from any point to any other.
     *
     * @param squareTiles the area where a unit's centre may be
     * @param sealed whether no unit can walk here from where a {@link SpawnPointPicker} puts it
     */
    public record Region(double squareTiles, Position inside, boolean sealed) {}

    /**
     * A passage that is too narrow.
     *
     * @param place the middle of its narrowest part
     * @param width in thousandths of a tile
     * @param enough a width that a unit can pass, whatever the shape of the walls
     */
    public record Gap(Position place, int width, int enough) {}

    /** Takes about as long as baking the mesh did. */
    public static NavMeshSurvey of(NavMesh navMesh, List<Shape> spawnAreas) {
        var spawnPicker = new SpawnPointPicker(navMesh, spawnAreas);
        return new NavMeshSurvey(
                regions(navMesh.baked(), spawnPicker.regionsSpawnedIn()),
                spawnPicker.blockedAreas(),
                NarrowGapFinder.find(navMesh));
    }

    private static List<Region> regions(BakedMesh baked, boolean[] spawnedIn) {
        HalfEdgeMesh mesh = baked.mesh();
        double[] areas = mesh.regionAreas();
        var regions = new ArrayList<Region>();
        int polygon = 0;
        for (int region = 0; region < areas.length; region++) {
            int largest = polygon;
            for (; polygon < mesh.polygonCount() && mesh.region(polygon) == region; polygon++) {
                largest = mesh.area(polygon) > mesh.area(largest) ? polygon : largest;
            }
            long inside = mesh.centre(largest);
            if (baked.locator().regionAt(inside) != region) {
                inside = baked.boundary().nearestIn(region, inside, inside);
            }
            double squareTiles = areas[region] / Position.PER_TILE / Position.PER_TILE;
            regions.add(new Region(squareTiles, PlaneMath.position(inside), !spawnedIn[region]));
        }
        regions.sort(Comparator.comparingDouble(Region::squareTiles).reversed());
        return regions;
    }
}
