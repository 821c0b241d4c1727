package dev.ninegrid.bench.paths;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.nav.placement.SpawnPointPicker;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Measures one run in each fresh JVM. The heap is just under 200 MB, so a run that needs more at any moment fails. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 3, jvmArgs = "-Xmx190m")
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init") // JMH fills the states.
public class MapOpeningBenchmark {
    @State(Scope.Thread)
    public static class MapChoice {
        @Param("../shared/maps/grid/Aurora.map")
        public String file;

        /** The unit radius: that of the benchmark's queries, and that of real play. */
        @Param({"0", "300"})
        public int radius;
    }

    @State(Scope.Thread)
    public static class BakedState {
        GameMap map;
        NavMesh mesh;

        @Setup
        public void bake(MapChoice choice) throws MapException {
            map = Maps.open(Path.of(choice.file));
            mesh = NavMesh.bake(map.bounds(), map.walls(), choice.radius);
        }
    }

    /** Reads the map, bakes it, spawns a unit and finds its first path. */
    @Benchmark
    public Route playable(MapChoice choice) throws MapException {
        GameMap map = Maps.open(Path.of(choice.file));
        NavMesh mesh = NavMesh.bake(map.bounds(), map.walls(), choice.radius);
        var spawnPicker = new SpawnPointPicker(mesh, map.spawnAreas());
        var random = new Random(1);
        return new PathFinder(mesh).find(spawnPicker.pick(random), spawnPicker.pick(random));
    }

    @Benchmark
    public void indexed(BakedState baked) {
        index(baked.mesh);
    }

    static void index(NavMesh mesh) {
        if (!mesh.index()) {
            throw new IllegalStateException("The map is past the index's budget, so there is no index to measure.");
        }
    }
}
