package dev.ninegrid.launcher.maps;

import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.MapException;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.PathFinder;
import dev.ninegrid.nav.Route;
import dev.ninegrid.server.game.BakedMap;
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
        List<PathQueryReader.PathQuery> queries = PathQueryReader.read(queriesFile);
        if (queries.isEmpty()) {
            command.commandLine().getErr().println(queriesFile + " has no queries. Add rows of sx, sy, gx and gy.");
        }
        GameMap map = walls.open(file);
        walls.unmatchedIn(map).forEach(command.commandLine().getErr()::println);
        NavMesh mesh = BakedMap.of(
                        map, radius == null ? map.unitRadius() : (int) Math.round(radius * Position.PER_TILE))
                .mesh();
        if (queries.size() >= QUERIES_WORTH_AN_INDEX) {
            mesh.index();
        }
        var finder = new PathFinder(mesh);
        for (PathQueryReader.PathQuery query : queries) {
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
}
