package dev.ninegrid.bench.paths;

import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Two ends, and the true length of the shortest path between them, in tiles. */
record BenchmarkQuery(Position start, Position goal, double tiles) {

    /** Reads NAME.tsv beside NAME.map: a header, then rows of sx, sy, gx, gy and length. */
    static List<BenchmarkQuery> forMap(Path map) throws IOException {
        Path table = map.resolveSibling(map.getFileName().toString().replaceFirst("\\.map$", ".tsv"));
        return Files.readAllLines(table).stream()
                .skip(1)
                .map(BenchmarkQuery::parse)
                .toList();
    }

    private static BenchmarkQuery parse(String row) {
        double[] cells =
                Arrays.stream(row.split("\t")).mapToDouble(Double::parseDouble).toArray();
        return new BenchmarkQuery(Position.ofTiles(cells[0], cells[1]), Position.ofTiles(cells[2], cells[3]), cells[4]);
    }
}
