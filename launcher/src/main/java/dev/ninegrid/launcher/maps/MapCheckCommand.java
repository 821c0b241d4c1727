package dev.ninegrid.launcher.maps;

import com.google.gson.JsonObject;
import dev.ninegrid.map.MapException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Lists the problems of a map, or of all maps and portals of a game.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class MapCheckCommand implements Callable<Integer> {
    private final PrintWriter out;

    @Parameters(paramLabel = "FILE", description = MapCommand.FILE_HELP + " Or a game's folder.")
    private Path file;

    @Mixin
    private final WallsFlag walls = new WallsFlag();

    @Option(names = "--json", description = "Prints one JSON object.")
    private boolean json;

    MapCheckCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() throws MapException, IOException {
        try {
            if (Files.isDirectory(file)) {
                GameCheckReport game = GameCheckReport.of(file, walls);
                out.println(json ? game.toJson() : game.toText());
                return game.errorCount() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
            }
            MapCheckReport report = MapCheckReport.of(file, walls);
            out.println(json ? report.toJson().toString() : report.toText());
            return ExitCode.OK;
        } catch (MapException unplayable) {
            if (json) {
                var failure = new JsonObject();
                failure.addProperty("ok", false);
                failure.addProperty("error", unplayable.getMessage());
                out.println(failure);
            }
            throw unplayable;
        }
    }
}
