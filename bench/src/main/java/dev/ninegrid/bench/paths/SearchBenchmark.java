package dev.ninegrid.bench.paths;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.map.Maps;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.SearchAllocationProbe;
import java.io.IOException;
import java.nio.file.Path;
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
import org.openjdk.jmh.infra.Blackhole;

/** Each call answers all of a map's queries, from two points to a list of corners. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 2,
        jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-XX:+UseParallelGC"})
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills the states.
public class SearchBenchmark {
    @State(Scope.Thread)
    public static class MapState {
        @Param("../shared/maps/grid/arena.map")
        public String file;

        GameMap map;
        NavMesh mesh;
        BenchmarkQuery[] queries;

        @Setup
        public void bake() throws MapException, IOException {
            map = Maps.open(Path.of(file));
            mesh = NavMesh.bake(map.bounds(), map.walls(), 0);
            queries = BenchmarkQuery.forMap(Path.of(file)).toArray(BenchmarkQuery[]::new);
        }
    }

    @State(Scope.Thread)
    public static class Ninegrid {
        @Param({"true", "false"})
        public boolean indexed;

        PathFinder finder;

        @Setup
        public void prepare(MapState ground) {
            if (indexed) {
                MapOpeningBenchmark.index(ground.mesh);
            }
            finder = new PathFinder(ground.mesh);
        }
    }

    @State(Scope.Thread)
    public static class Recast4j {
        @Param({"false", "true"})
        public boolean simplified;

        DetourPathFinder detour;
        float[][] starts;
        float[][] goals;

        @Setup
        public void prepare(MapState ground) {
            detour = simplified
                    ? DetourMeshes.simplified(ground.mesh, ground.map.bounds())
                    : DetourMeshes.sameGeometry(ground.mesh, ground.map.bounds());
            starts = new float[ground.queries.length][];
            goals = new float[ground.queries.length][];
            for (int i = 0; i < starts.length; i++) {
                starts[i] = DetourPathFinder.point(ground.queries[i].start());
                goals[i] = DetourPathFinder.point(ground.queries[i].goal());
            }
        }
    }

    @Benchmark
    public void ninegrid(MapState ground, Ninegrid state, Blackhole sink) {
        for (BenchmarkQuery query : ground.queries) {
            sink.consume(state.finder.find(query.start(), query.goal()));
        }
    }

    @Benchmark
    public void recast4j(Recast4j state, Blackhole sink) {
        for (int i = 0; i < state.starts.length; i++) {
            sink.consume(state.detour.find(state.starts[i], state.goals[i]));
        }
    }

    /** Only its allocation is of interest. */
    @Benchmark
    @Fork(1)
    @Warmup(iterations = 1, time = 500, timeUnit = TimeUnit.MILLISECONDS)
    @Measurement(iterations = 1, time = 1)
    public void withoutRoute(MapState ground, Ninegrid state, Blackhole sink) {
        for (BenchmarkQuery query : ground.queries) {
            sink.consume(SearchAllocationProbe.run(state.finder, query.start(), query.goal()));
        }
    }
}
