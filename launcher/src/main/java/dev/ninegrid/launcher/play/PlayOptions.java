package dev.ninegrid.launcher.play;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.map.geometry.WallNames;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The options for opening the game. Every entry point starts from {@link #DEFAULTS}, and each flag changes only its own
 * option.
 *
 * @param game the folder of the game for local play and hosting, or null for the product's own
 * @param walls additional layers and properties that count as walls
 * @param bots how many bots join local play
 * @param record the file for a recording, or null for none
 */
public record PlayOptions(
        @Nullable Path game,
        WallNames walls,
        int bots,
        ClientOptions client,
        @Nullable Path record) {
    public static final PlayOptions DEFAULTS = new PlayOptions(
            null,
            WallNames.NONE,
            Product.NINEGRID.options().bots(),
            ClientOptions.PLAIN.withPredicting(true).withReconnect(Reconnect.PATIENTLY),
            null);

    /** The defaults, with as many bots as the running product has. */
    public static PlayOptions ofProduct() {
        return DEFAULTS.withGame(
                null, WallNames.NONE, Product.current().options().bots());
    }

    PlayOptions withGame(@Nullable Path folder, WallNames wallNames, int botCount) {
        return new PlayOptions(folder, wallNames, botCount, client, record);
    }

    PlayOptions withClient(ClientOptions options, @Nullable Path recording) {
        return new PlayOptions(game, walls, bots, options, recording);
    }
}
