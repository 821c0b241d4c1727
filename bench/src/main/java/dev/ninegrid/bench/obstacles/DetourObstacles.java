package dev.ninegrid.bench.obstacles;

import dev.ninegrid.bench.detour.DetourProcess;
import dev.ninegrid.bench.paths.BenchmarkQuery;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** DetourTileCache's side of a {@link Round}, with one choice of settings. */
final class DetourObstacles implements AutoCloseable {
    private final DetourProcess detour;
    private final String settings;
    private boolean complete = true;

    /**
     * Starts Detour on the tiles whose centre is on the ground.
     *
     * @param voxelsPerTile along one side of a map's tile
     * @param tileSize the side of the squares that Detour rebuilds, in voxels
     */
    DetourObstacles(Path program, Bounds map, NavMesh ground, int voxelsPerTile, int tileSize) {
        settings = "1/" + voxelsPerTile + ", " + tileSize;
        int columns = map.width() / Position.PER_TILE;
        detour = new DetourProcess(program);
        detour.send(voxelsPerTile, tileSize, columns);
        detour.send(IntStream.range(0, columns * (map.height() / Position.PER_TILE))
                .mapToDouble(i -> ground.contains(centreOf(i % columns, i / columns)) ? 1 : 0)
                .toArray());
    }

    private static Position centreOf(int column, int row) {
        return Position.ofTiles(column + 0.5, row + 0.5);
    }

    void run(Round round, Measurements measurements) {
        detour.send(round.boxes().stream()
                .flatMap(box -> Stream.of(new Position(box.minX(), box.minY()), new Position(box.maxX(), box.maxY()))));
        detour.send(BenchmarkQuery.endsOf(round.queries()));
        double[] totals = detour.receive();
        double[] changeNanos = detour.receive();
        measurements.add(round, changeNanos, totals[0], totals[1], detour.receive());
        complete = totals[2] == 0;
    }

    /** False once a part of the map has been too complex for Detour to build with these settings. */
    boolean isComplete() {
        return complete;
    }

    /** The size of a voxel, and that of Detour's tiles. */
    String settings() {
        return settings;
    }

    @Override
    public void close() {
        detour.close();
    }
}
