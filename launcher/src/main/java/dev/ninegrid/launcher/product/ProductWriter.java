package dev.ninegrid.launcher.product;

import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.GameVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes what makes the engine a game's own product: the descriptor, the icon and the backdrop. */
public final class ProductWriter {
    private ProductWriter() {}

    /** Checks the game without running its rules. It does not write the {@link Product#GAME_FOLDER}. */
    public static Product write(Path gameFolder, Path productFolder, ProductOptions options)
            throws GameException, IOException {
        GameVersion game =
                new GameLoader(null, file -> {}).withoutRules(gameFolder).gameVersion();
        GameData data = game.data();
        if (data.id().equals(GameData.NONE.id())) {
            throw new GameException(GameData.FILE + " needs an \"id\" of its own, such as \"moon_farm\". Players' saves"
                    + " are kept in a folder that is named after it, so choose one that no other game has.");
        }
        var product = new Product(
                data.id(),
                GameTitles.of(data),
                GameTitles.translationsOf(data),
                options,
                productFolder.toAbsolutePath());
        var pictures = new ProductPictures(gameFolder, game);
        Files.createDirectories(productFolder);
        Files.write(productFolder.resolve(Product.ICON), pictures.icon());
        Files.write(productFolder.resolve(Product.BACKDROP), pictures.backdrop());
        ProductDescriptor.write(product, productFolder);
        return product;
    }
}
