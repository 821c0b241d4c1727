package dev.ninegrid.bench.paths;

import dev.ninegrid.nav.Route;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Two ends, and the true length of the shortest path between them, in tiles. */
public record BenchmarkQuery(Position start, Position goal, double tiles) {

    /** Reads NAME.tsv beside NAME.map: a header, then rows of sx, sy, gx, gy and length. */
    static List<BenchmarkQuery> forMap(Path map) throws IOException {
        Path table = map.resolveSibling(map.getFileName().toString().replaceFirst("\\.map$", ".tsv"));
        return Files.readAllLines(table).stream()
                .skip(1)
                .map(BenchmarkQuery::parse)
                .toList();
    }

    /** Each query's start and then its goal. */
    public static Stream<Position> endsOf(List<BenchmarkQuery> queries) {
        return queries.stream().flatMap(query -> Stream.of(query.start, query.goal));
    }

    /** The length of an answer in tiles, or NaN if it does not reach the goal. */
    public double tilesAlong(Route route) {
        return route.partial() ? Double.NaN : route.length(start) / Position.PER_TILE;
    }

    private static BenchmarkQuery parse(String row) {
        double[] cells =
                Arrays.stream(row.split("\t")).mapToDouble(Double::parseDouble).toArray();
        return new BenchmarkQuery(Position.ofTiles(cells[0], cells[1]), Position.ofTiles(cells[2], cells[3]), cells[4]);
    }
}
