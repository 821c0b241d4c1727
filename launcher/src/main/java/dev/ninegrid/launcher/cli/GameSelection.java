package dev.ninegrid.launcher.cli;

import dev.ninegrid.game.GameException;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.simulation.world.SimulatedGame;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns {@code --game} and {@code --map} into a game. With neither flag, it is the {@link Product}'s own. */
public final class GameSelection {
    private GameSelection() {}

    /** The game for a server. A map without a game has no rules. */
    public static GameSource sourceOf(@Nullable Path game, @Nullable Path map) throws IOException {
        if (game != null) {
            return GameSource.folder(game, map);
        }
        if (map != null) {
            return GameSource.map(map);
        }
        Product product = Product.current();
        return product.gameFolder()
                .map(folder -> GameSource.folder(folder, null))
                .or(() -> product.bundledGame().map(GameSource::resources))
                .orElseThrow(() -> new UserIOException(noGameIn(product)));
    }

    /** The game for a simulation or a rerun. */
    public static SimulatedGame simulated(@Nullable Path game) throws GameException {
        Product product = Product.current();
        Optional<Path> folder = Optional.ofNullable(game).or(product::gameFolder);
        return folder.isPresent()
                ? SimulatedGame.open(folder.get())
                : SimulatedGame.bundled(product.bundledGame()
                        .orElseThrow(() -> new GameException(noGameIn(product).english())));
    }

    private static UserMessage noGameIn(Product product) {
        return product.isNinegrid()
                ? UserMessage.of("This copy of Ninegrid has no bundled game. Give a game's folder with --game.")
                : UserMessage.of(
                        "This package of %s can only join a server, as it does not hold the game itself."
                                + " Join one from the start screen, or with '%s connect'.",
                        product.title(), product.command());
    }
}
