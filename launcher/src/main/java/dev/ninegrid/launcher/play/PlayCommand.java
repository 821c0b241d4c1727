package dev.ninegrid.launcher.play;

import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.launcher.cli.FlagRanges;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigKey;
import dev.ninegrid.launcher.maps.WallsFlag;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.launcher.product.ProductOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "play", description = "Opens the game on an embedded server. With no display, plays in the terminal.")
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
final class PlayCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Option(names = "--map", paramLabel = "FILE", description = ConfigKey.MAP_HELP)
    private @Nullable Path map;

    @Option(names = "--game", paramLabel = "DIR", description = ConfigKey.GAME_HELP)
    private @Nullable Path game;

    @Mixin
    private final WallsFlag walls = new WallsFlag();

    @Mixin
    private WindowFlags flags;

    @Option(
            names = "--bots",
            paramLabel = "N",
            description = "How many bots live there. Default: as many as the bundled game has, or none with --game.")
    private @Nullable Integer bots;

    public PlayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        return new GameLauncher(terminal, options()).open(new InitialScreen.Play(map, flags.name()));
    }

    PlayOptions options() throws IOException {
        int count = Objects.requireNonNullElse(
                bots, game == null ? Product.current().options().bots() : 0);
        FlagRanges.require(command, "--bots", count, 0, ProductOptions.MAX_BOTS);
        return flags.options().withGame(game, walls.names(), count);
    }
}
