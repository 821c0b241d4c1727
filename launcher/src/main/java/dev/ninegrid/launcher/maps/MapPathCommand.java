package dev.ninegrid.launcher.maps;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.server.game.BakedMap;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "path",
        description = "Prints the length of the shortest path for each query, or 'none' if there is no path.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class MapPathCommand implements Callable<Integer> {
    /** With fewer queries, building the index takes longer than it saves. */
    private static final int QUERIES_WORTH_AN_INDEX = 10_000;

    private static final NumberTableReader QUERIES =
            new NumberTableReader(List.of("sx", "sy", "gx", "gy"), "--queries");
    private static final NumberTableReader OBSTACLES =
            new NumberTableReader(List.of("x", "y", "width", "height"), "--obstacles");

    private record PathQuery(Position start, Position goal) {
        static PathQuery of(double[] row) {
            return new PathQuery(Position.ofTiles(row[0], row[1]), Position.ofTiles(row[2], row[3]));
        }
    }

    private final PrintWriter out;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "FILE", description = MapCommand.FILE_HELP)
    private Path file;

    @Option(
            names = "--queries",
            paramLabel = "TSV",
            required = true,
            description = "Rows of sx, sy, gx and gy, in tiles. A header and further columns are ignored.")
    private Path queriesFile;

    @Option(
            names = "--obstacles",
            paramLabel = "TSV",
            description =
                    "Rows of x, y, width and height, in tiles: boxes to add as obstacles, by their top left corners.")
    private @Nullable Path obstaclesFile;

    @Option(names = "--radius", paramLabel = "TILES", description = "The unit's radius. Default: the map's.")
    private @Nullable Double radius;

    @Mixin
    private final WallsFlag walls = new WallsFlag();

    MapPathCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() throws MapException, IOException {
        int maxRadius = NavMesh.MAX_RADIUS / Position.PER_TILE;
        if (radius != null && !(radius >= 0 && radius <= maxRadius)) {
            throw new ParameterException(
                    command.commandLine(), "--radius is out of range. Give a number from 0 to " + maxRadius + ".");
        }
        List<PathQuery> queries = QUERIES.read(queriesFile, PathQuery::of);
        if (queries.isEmpty()) {
            command.commandLine().getErr().println(queriesFile + " has no queries. Add rows of sx, sy, gx and gy.");
        }
        List<Bounds> boxes = obstaclesFile == null ? List.of() : readObstacles(obstaclesFile);
        GameMap map = walls.open(file);
        walls.unmatchedIn(map).forEach(command.commandLine().getErr()::println);
        NavMesh mesh = BakedMap.of(
                        map, radius == null ? map.unitRadius() : (int) Math.round(radius * Position.PER_TILE))
                .mesh()
                .withObstacles(boxes);
        if (queries.size() >= QUERIES_WORTH_AN_INDEX) {
            mesh.index();
        }
        var finder = new PathFinder(mesh);
        for (PathQuery query : queries) {
            Route route = finder.find(query.start(), query.goal());
            boolean reached = mesh.contains(query.start()) && !route.partial();
            out.print(
                    reached
                            ? String.format(Locale.ROOT, "%.6f%n", route.length(query.start()) / Position.PER_TILE)
                            : "none%n".formatted());
        }
        out.flush();
        return ExitCode.OK;
    }

    private List<Bounds> readObstacles(Path table) throws IOException {
        List<Bounds> boxes = OBSTACLES.read(table, MapPathCommand::boxOf);
        if (boxes.size() > NavMesh.MAX_OBSTACLES) {
            throw new IOException("%s has %d obstacles, and a map can have %d. Join neighbours into larger boxes."
                    .formatted(table, boxes.size(), NavMesh.MAX_OBSTACLES));
        }
        if (boxes.isEmpty()) {
            command.commandLine().getErr().println(table + " has no obstacles. Add rows of x, y, width and height.");
        }
        return boxes;
    }

    /** Both corners are rounded, and not the size, so that boxes which touch in the table touch on the mesh. */
    private static Bounds boxOf(double[] row) {
        double least = (double) NavMesh.MIN_OBSTACLE_SIDE / Position.PER_TILE;
        int greatest = NavMesh.MAX_OBSTACLE_SIDE / Position.PER_TILE;
        if (Math.min(row[2], row[3]) < least || Math.max(row[2], row[3]) > greatest) {
            throw new IllegalArgumentException("the box is %s by %s tiles. Give a width and a height from %s to %d."
                    .formatted(row[2], row[3], least, greatest));
        }
        int limit = Position.LIMIT / Position.PER_TILE;
        if (Math.min(row[0], row[1]) < -limit || Math.max(row[0] + row[2], row[1] + row[3]) > limit) {
            throw new IllegalArgumentException(
                    "the box is more than %d tiles from the origin. Give x and y in tiles, not in pixels."
                            .formatted(limit));
        }
        Position min = Position.ofTiles(row[0], row[1]);
        Position max = Position.ofTiles(row[0] + row[2], row[1] + row[3]);
        return new Bounds(min.x(), min.y(), withinLimits(min.x(), max.x()), withinLimits(min.y(), max.y()));
    }

    /** Rounding may take a side that is exactly at a limit a thousandth past it. */
    private static int withinLimits(int start, int end) {
        return Math.max(start + NavMesh.MIN_OBSTACLE_SIDE, Math.min(start + NavMesh.MAX_OBSTACLE_SIDE, end));
    }
}
