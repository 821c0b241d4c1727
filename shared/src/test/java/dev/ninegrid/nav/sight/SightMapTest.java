package dev.ninegrid.nav.sight;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SightMapTest {
    private static final int SIDE = 16;
    private static final Bounds MAP = box(0, 0, SIDE, SIDE);

    private static Bounds box(int left, int top, int right, int bottom) {
        return new Bounds(left * 1_000, top * 1_000, right * 1_000, bottom * 1_000);
    }

    private static Shape tile(int x, int y) {
        return Shape.rectangle(box(x, y, x + 1, y + 1));
    }

    private static Position at(double x, double y) {
        return Position.ofTiles(x, y);
    }

    private static boolean sees(Position from, Position to, List<Bounds> obstacles, Shape... walls) {
        var map = new SightMap(MAP, List.of(walls));
        boolean clear = map.canSee(from, to, obstacles);
        assertEquals(clear, map.canSee(to, from, obstacles), "the other way");
        return clear;
    }

    @Test
    void nothingLeaksBetweenWallsThatTouch() {
        assertFalse(sees(at(1.5, 1.5), at(2.5, 2.5), List.of(), tile(2, 1), tile(1, 2)), "diagonal tiles");
        assertFalse(sees(at(1.5, 1.5), at(2.5, 2.5), List.of(box(1, 2, 2, 3)), tile(2, 1)), "a tile and an obstacle");
        assertFalse(sees(at(0.5, 2), at(5, 2), List.of(), tile(2, 1), tile(2, 2)), "the seam of two tiles");
        assertFalse(sees(at(0.5, 0), at(5, 0), List.of(), tile(2, 0)), "a tile at the map's edge");
    }

    @Test
    void lineMayGrazeAWall() {
        assertTrue(sees(at(1.5, 1.5), at(2.5, 2.5), List.of(), tile(2, 1)));
        assertTrue(sees(at(0.5, 2), at(5, 2), List.of(), tile(2, 1), tile(3, 1)));
        assertTrue(sees(at(2.001, 1.5), at(0.5, 1.5), List.of(), tile(2, 1)), "rounded into the wall");
    }

    @Test
    void wallsInsideAndWhatIsOffTheMapAreNotSeen() {
        assertFalse(sees(at(2, 1.5), at(3, 1.5), List.of(), tile(2, 1)), "from one face to the other");
        assertFalse(sees(at(2.2, 1.5), at(2.8, 1.5), List.of(), tile(2, 1)));
        assertFalse(sees(at(1, 1), at(-1, 1), List.of()));
        assertFalse(sees(at(1e9, 1e9), at(-1e9, 1), List.of()));
    }

    @Test
    void obstacleDoesNotHideItself() {
        assertTrue(sees(at(1, 1.5), at(2.5, 1.5), List.of(box(2, 1, 3, 2))));
        assertFalse(sees(at(2, 1.5), at(4, 1.5), List.of(box(2, 1, 3, 2))));
    }

    /** Ends on half tiles make most lines pass exactly through corners, or along faces. */
    @Test
    void sightAmongTilesEqualsAPlainReference() {
        var random = new SplittableRandom(21);
        int clear = 0;
        for (int round = 0; round < 60; round++) {
            var walls = new ArrayList<Shape>();
            var obstacles = new ArrayList<Bounds>();
            var all = new ArrayList<Shape>();
            for (int count = 0; count < 30; count++) {
                int x = random.nextInt(SIDE);
                int y = random.nextInt(SIDE);
                all.add(tile(x, y));
                if (count % 5 == 0) {
                    obstacles.add(box(x, y, x + 1, y + 1));
                } else {
                    walls.add(tile(x, y));
                }
            }
            var map = new SightMap(MAP, walls);
            for (int line = 0; line < 200; line++) {
                Position from = at(random.nextInt(1, 2 * SIDE) / 2.0, random.nextInt(1, 2 * SIDE) / 2.0);
                Position to = at(random.nextInt(1, 2 * SIDE) / 2.0, random.nextInt(1, 2 * SIDE) / 2.0);
                if (!from.equals(to) && obstacles.stream().noneMatch(box -> box.contains(from) || box.contains(to))) {
                    boolean expected = isClear(all, from, to, 0.001) || isClear(all, from, to, -0.001);
                    assertEquals(expected, map.canSee(from, to, obstacles), round + ": " + from + " to " + to);
                    clear += expected ? 1 : 0;
                }
            }
        }
        assertTrue(clear > 2_000 && clear < 9_000, clear + " lines were clear");
    }

    @Test
    void sightAmongPolygonsAndLinesEqualsAPlainReferenceInWholeAndInParts() {
        var random = new SplittableRandom(22);
        for (int round = 0; round < 60; round++) {
            var walls = new ArrayList<Shape>();
            for (int count = 0; count < 25; count++) {
                Position middle = anywhere(random);
                List<Position> points = Stream.generate(() -> middle.toward(anywhere(random), 0.15))
                        .limit(random.nextInt(2, 6))
                        .toList();
                walls.add(random.nextBoolean() ? new Shape.Polygon(points) : new Shape.Polyline(points));
            }
            var map = new SightMap(MAP, walls);
            for (int line = 0; line < 100; line++) {
                Position from = anywhere(random);
                Position to = anywhere(random);
                boolean expected = isClear(walls, from, to, 0);
                int step = random.nextInt(100, 5_000);
                boolean blockedInAPart = false;
                for (int start = 0; start < from.distanceTo(to); start += step) {
                    var part = new Ray(from, to, start, start + step);
                    map.test(part);
                    blockedInAPart |= part.isBlocked();
                }
                assertEquals(expected, map.canSee(from, to, List.of()), round + ": " + from + " to " + to);
                assertEquals(expected, !blockedInAPart, round + ": " + from + " to " + to + " by " + step);
            }
        }
    }

    private static Position anywhere(SplittableRandom random) {
        return new Position(random.nextInt(MAP.width()), random.nextInt(MAP.height()));
    }

    /** Tries every edge of every wall, with the line shortened by the tolerance and moved sideways. */
    private static boolean isClear(List<Shape> walls, Position from, Position to, double sideways) {
        double length = Math.hypot(to.x() - from.x(), to.y() - from.y());
        double east = (to.x() - from.x()) / length;
        double south = (to.y() - from.y()) / length;
        var line = new Line2D.Double(
                from.x() + Ray.TOLERANCE * east - sideways * south,
                from.y() + Ray.TOLERANCE * south + sideways * east,
                to.x() - Ray.TOLERANCE * east - sideways * south,
                to.y() - Ray.TOLERANCE * south + sideways * east);
        for (Shape wall : walls) {
            boolean filled = wall instanceof Shape.Polygon;
            Position previous = wall.points().get(filled ? wall.points().size() - 1 : 0);
            var outline = new Path2D.Double();
            outline.moveTo(previous.x(), previous.y());
            for (Position point : wall.points()) {
                if (!point.equals(previous) && line.intersectsLine(previous.x(), previous.y(), point.x(), point.y())) {
                    return false;
                }
                outline.lineTo(point.x(), point.y());
                previous = point;
            }
            if (filled && outline.contains(line.getP1())) {
                return false;
            }
        }
        return true;
    }
}
