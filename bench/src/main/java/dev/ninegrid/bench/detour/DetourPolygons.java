package dev.ninegrid.bench.detour;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;

/** A navmesh's polygons in the layout from which Detour builds a tile. */
public final class DetourPolygons {
    /** C++ Detour's limit on a polygon's corners. recast4j has none. */
    public static final int NATIVE_CORNERS = 6;

    private static final int NO_INDEX = 0xffff;

    /** Detour treats a neighbour index with this bit set as a tile border. */
    private static final int MOST_POLYGONS = 0x8000;

    private final int cellSize;
    private final int width;
    private final int[] vertices;
    private final int[] polygons;

    private record MeshEdge(Position from, Position to) {}

    /**
     * Converts a mesh.
     *
     * @param cellSize in thousandths of a tile. Every vertex must lie on a multiple of it
     * @param mostCorners polygons with more are split, which leaves the ground as it is
     */
    public DetourPolygons(NavMesh ground, int cellSize, int mostCorners) {
        this.cellSize = cellSize;
        List<List<Position>> rings = ground.polygons().stream()
                .map(Shape::points)
                .flatMap(ring -> split(ring, mostCorners).stream())
                .toList();
        if (rings.size() > MOST_POLYGONS) {
            throw new IllegalArgumentException(
                    "%d polygons do not fit one Detour tile. Take a smaller map.".formatted(rings.size()));
        }
        var numbers = new LinkedHashMap<Position, Integer>();
        var owners = new HashMap<MeshEdge, Integer>();
        for (int polygon = 0; polygon < rings.size(); polygon++) {
            List<Position> ring = rings.get(polygon);
            for (int i = 0; i < ring.size(); i++) {
                owners.put(new MeshEdge(ring.get(i), ring.get((i + 1) % ring.size())), polygon);
            }
        }
        width = rings.stream().mapToInt(List::size).max().orElseThrow();
        polygons = new int[2 * width * rings.size()];
        Arrays.fill(polygons, NO_INDEX);
        for (int polygon = 0; polygon < rings.size(); polygon++) {
            List<Position> ring = rings.get(polygon);
            // Detour winds the other way, so each of its edges runs as the neighbour's does here.
            for (int i = 0; i < ring.size(); i++) {
                Position from = ring.get((ring.size() - i) % ring.size());
                Position to = ring.get(ring.size() - i - 1);
                polygons[2 * width * polygon + i] = numbers.computeIfAbsent(from, unseen -> numbers.size());
                polygons[2 * width * polygon + width + i] = owners.getOrDefault(new MeshEdge(from, to), NO_INDEX);
            }
        }
        vertices = numbers.keySet().stream()
                .flatMapToInt(vertex -> IntStream.of(vertex.x() / cellSize, 0, vertex.y() / cellSize))
                .toArray();
    }

    /** Cuts a convex polygon into a fan of as few pieces as possible. */
    private static List<List<Position>> split(List<Position> ring, int mostCorners) {
        var pieces = new ArrayList<List<Position>>();
        int step = Math.min(mostCorners, ring.size()) - 2;
        for (int first = 1; first < ring.size() - 1; first += step) {
            var piece = new ArrayList<>(ring.subList(first, Math.min(ring.size(), first + step + 1)));
            piece.add(0, ring.get(0));
            pieces.add(piece);
        }
        return pieces;
    }

    /** The most corners that any polygon has. */
    public int width() {
        return width;
    }

    public int count() {
        return polygons.length / (2 * width);
    }

    /** The x, height and y of each vertex, in cells. */
    public int[] vertices() {
        return vertices.clone();
    }

    /** For each polygon, {@link #width} vertex numbers and then as many neighbours. */
    public int[] polygons() {
        return polygons.clone();
    }

    public void sendTo(DetourProcess detour) {
        detour.send((double) cellSize / Position.PER_TILE, width);
        detour.send(Arrays.stream(vertices).asDoubleStream().toArray());
        detour.send(Arrays.stream(polygons).asDoubleStream().toArray());
    }
}
