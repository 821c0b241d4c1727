package dev.ninegrid.launcher.maps;

import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(name = "map", description = "Checks, draws and searches a map, with no server and no display.")
public final class MapCommand {
    static final String FILE_HELP = "A Tiled map (.tmx, .tmj, .json) or a Moving AI map (.map).";

    private MapCommand() {}

    public static CommandLine create(PrintWriter out) {
        return new CommandLine(new MapCommand())
                .addSubcommand(new MapCheckCommand(out))
                .addSubcommand(new MapRenderCommand())
                .addSubcommand(new MapPathCommand(out));
    }
}
