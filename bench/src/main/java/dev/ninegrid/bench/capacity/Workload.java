package dev.ninegrid.bench.capacity;

import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A number of players, and the square world that they walk in. */
record Workload(int players, boolean crowd) {
    private static final int CELL_TILES = 32;
    private static final int PLAYERS_IN_VIEW = 51;
    private static final int TILES_FOR_EACH_BOX = 300;

    static Workload town(int players) {
        return new Workload(players, false);
    }

    static Workload crowd(int players) {
        return new Workload(players, true);
    }

    int tiles() {
        return CELL_TILES * (crowd ? 1 : (int) Math.round(Math.sqrt(players * 9.0 / PLAYERS_IN_VIEW)));
    }

    Bounds bounds() {
        return new Bounds(0, 0, tiles() * Position.PER_TILE, tiles() * Position.PER_TILE);
    }

    /** The map, with boxes to walk around. Players spawn anywhere. */
    String tiledMap() {
        var random = new SplittableRandom(1);
        return """
            <map orientation='orthogonal' width='%1$d' height='%1$d' tilewidth='1' tileheight='1'>
            <objectgroup name='Spawn'><object x='0' y='0' width='%1$d' height='%1$d'/></objectgroup>
            <objectgroup name='Collisions'>%2$s</objectgroup></map>""".formatted(
                        tiles(),
                        Stream.generate(() -> "<object x='%d' y='%d' width='%d' height='%d'/>"
                                        .formatted(
                                                random.nextInt(tiles()),
                                                random.nextInt(tiles()),
                                                random.nextInt(2, 9),
                                                random.nextInt(2, 9)))
                                .limit((long) tiles() * tiles() / TILES_FOR_EACH_BOX)
                                .collect(Collectors.joining()));
    }

    @Override
    public String toString() {
        return (crowd ? "crowd" : "town") + " of " + players;
    }
}
