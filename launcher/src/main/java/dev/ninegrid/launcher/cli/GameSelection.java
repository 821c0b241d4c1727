package dev.ninegrid.launcher.cli;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.server.GameSource;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Turns {@code --game} and {@code --map} into a server's game. */
public final class GameSelection {
    private GameSelection() {}

    /** With neither flag, the bundled game is used. A map without a game has no rules. */
    public static GameSource sourceOf(@Nullable Path game, @Nullable Path map) {
        if (game != null) {
            return GameSource.folder(game, map);
        }
        return map != null ? GameSource.map(map) : GameSource.resources(BundledGame.class);
    }
}
