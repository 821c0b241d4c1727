package dev.ninegrid.bench.crowds;

import dev.ninegrid.bench.detour.DetourPolygons;
import dev.ninegrid.bench.detour.DetourProcess;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A crowd in C++ DetourCrowd. */
final class DetourCrowd implements CrowdSimulation {
    /** All corners of the scenes' walls, grown by the radius, lie on multiples of this. */
    private static final int CELL_SIZE = 100;

    private final DetourProcess detour;
    private final List<Position> starts;
    private DoubleStream.Builder orders = DoubleStream.builder();
    private double nanos;

    /**
     * What the benchmark varies.
     *
     * @param range how far an agent looks for others, in radii. DetourCrowd.h suggests 8. With less, Detour is cheaper
     *     and gets through a door sooner, because its agents pass through each other more
     * @param separation the weight of keeping apart
     */
    record Settings(int range, double separation) {}

    /** The walls are grown with square corners, which gives Detour the fewest edges to avoid. */
    DetourCrowd(Path program, SceneLayout arena, Settings settings) {
        starts = arena.starts();
        List<Shape> walls = arena.walls().stream()
                .<Shape>map(wall -> Shape.rectangle(grown(wall, RADIUS)))
                .toList();
        NavMesh ground = NavMesh.bake(grown(arena.bounds(), -RADIUS), walls, 0);
        detour = new DetourProcess(program);
        new DetourPolygons(ground, CELL_SIZE, DetourPolygons.NATIVE_CORNERS).sendTo(detour);
        detour.send(
                (double) RADIUS / Position.PER_TILE,
                SPEED,
                settings.range(),
                settings.separation(),
                1.0 / FrameRate.PER_SECOND);
        detour.send(starts.stream());
    }

    private static Bounds grown(Bounds box, int by) {
        return new Bounds(box.minX() - by, box.minY() - by, box.maxX() + by, box.maxY() + by);
    }

    @Override
    public void walkTo(int agent, Position goal) {
        order(agent, goal, 0);
    }

    @Override
    public void follow(int agent, int target, double distance) {
        order(agent, starts.get(target), distance);
    }

    private void order(int agent, Position goal, double stopWithin) {
        orders.add(agent).add(goal.tileX()).add(goal.tileY()).add(stopWithin);
    }

    @Override
    public List<Position> step() {
        detour.send(orders.build().toArray());
        orders = DoubleStream.builder();
        nanos += detour.receive()[0];
        double[] tiles = detour.receive();
        return IntStream.range(0, tiles.length / 2)
                .mapToObj(agent -> Position.ofTiles(tiles[2 * agent], tiles[2 * agent + 1]))
                .toList();
    }

    @Override
    public double nanos() {
        return nanos;
    }

    @Override
    public void close() {
        detour.close();
    }
}
