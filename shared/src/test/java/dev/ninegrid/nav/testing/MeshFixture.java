package dev.ninegrid.nav.testing;

import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Maps for tests. Coordinates are in tiles. */
public record MeshFixture(Bounds bounds, List<Shape> walls) {
    public static MeshFixture field(int size, Shape... walls) {
        return new MeshFixture(new Bounds(0, 0, size * 1_000, size * 1_000), List.of(walls));
    }

    /** Each # is a wall tile. */
    public static MeshFixture tiles(String picture) {
        List<String> rows = picture.lines().toList();
        var walls = new ArrayList<Shape>();
        for (int y = 0; y < rows.size(); y++) {
            for (int x = 0; x < rows.get(y).length(); x++) {
                if (rows.get(y).charAt(x) == '#') {
                    walls.add(box(x, y, x + 1, y + 1));
                }
            }
        }
        return new MeshFixture(new Bounds(0, 0, rows.get(0).length() * 1_000, rows.size() * 1_000), walls);
    }

    public static MeshFixture randomTiles(Random random, int size) {
        double density = 0.05 + 0.35 * random.nextDouble();
        var picture = new StringBuilder();
        for (int i = 1; i <= size * size; i++) {
            picture.append(random.nextDouble() < density ? '#' : '.').append(i % size == 0 ? "\n" : "");
        }
        return tiles(picture.toString());
    }

    /** Boxes, lines, points and polygons that may cross themselves, each other and the map's edge. */
    public static MeshFixture randomScribbles(Random random, int size) {
        // A coarse lattice makes walls touch and line up; a fine one makes slivers.
        int lattice = List.of(1, 1, 250, 1_000).get(random.nextInt(4));
        var walls = new ArrayList<Shape>();
        for (int left = random.nextInt(2 * size); left > 0; left--) {
            int x = random.nextInt(-2_000, size * 1_000);
            int y = random.nextInt(-2_000, size * 1_000);
            var points = new ArrayList<Position>();
            for (int i = random.nextInt(1, 7); i > 0; i--) {
                points.add(new Position(
                        (x + random.nextInt(4_000)) / lattice * lattice,
                        (y + random.nextInt(4_000)) / lattice * lattice));
            }
            Position first = points.get(0);
            walls.add(
                    switch (random.nextInt(4)) {
                        case 0 -> new Shape.Polyline(points);
                        case 1 -> Shape.rectangle(new Bounds(first.x(), first.y(), first.x() + 1_000, first.y() + 500));
                        default -> new Shape.Polygon(points);
                    });
        }
        return new MeshFixture(field(size).bounds(), walls);
    }

    public static Position at(double x, double y) {
        return Position.ofTiles(x, y);
    }

    public static Shape box(double west, double north, double east, double south) {
        return polygon(west, north, east, north, east, south, west, south);
    }

    public static Shape polygon(double... coordinates) {
        return new Shape.Polygon(line(coordinates).points());
    }

    public static Shape line(double... coordinates) {
        var points = new ArrayList<Position>();
        for (int i = 0; i < coordinates.length; i += 2) {
            points.add(at(coordinates[i], coordinates[i + 1]));
        }
        return new Shape.Polyline(points);
    }

    public NavMesh bake(int radius) {
        return NavMesh.bake(bounds, walls, radius);
    }

    public static Bounds obstacle(double west, double north, double east, double south) {
        return new Bounds(
                at(west, north).x(),
                at(west, north).y(),
                at(east, south).x(),
                at(east, south).y());
    }

    /** On a coarse lattice, boxes touch each other and the walls. Some overhang the map. */
    public Bounds randomObstacle(Random random, int lattice) {
        int x = random.nextInt(-1_000, bounds.width()) / lattice * lattice;
        int y = random.nextInt(-1_000, bounds.height()) / lattice * lattice;
        int width = Math.max(lattice, random.nextInt(100, 3_000) / lattice * lattice);
        int height = Math.max(lattice, random.nextInt(100, 3_000) / lattice * lattice);
        return new Bounds(x, y, x + width, y + height);
    }

    /** The same map with these boxes drawn as walls. */
    public MeshFixture withWalls(List<Bounds> boxes) {
        var all = new ArrayList<>(walls);
        boxes.forEach(box -> all.add(Shape.rectangle(box)));
        return new MeshFixture(bounds, all);
    }

    /** Half of them lie on a lattice of half tiles, and so on edges and vertices. */
    public Position randomPoint(Random random) {
        int lattice = random.nextBoolean() ? 1 : 500;
        return new Position(
                random.nextInt(bounds.width() + 1) / lattice * lattice,
                random.nextInt(bounds.height() + 1) / lattice * lattice);
    }
}
