package dev.ninegrid.launcher.play;

import dev.ninegrid.fx.start.Branding;
import dev.ninegrid.fx.start.ProductFeatures;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameDataReader;
import dev.ninegrid.game.GameException;
import dev.ninegrid.launcher.product.GameTitles;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.launcher.product.ProductPictures;
import dev.ninegrid.server.game.GameLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Decides how the windows look and what they offer, from the product and the game that was given with --game. */
public final class WindowBranding {
    private WindowBranding() {}

    /** A game without a {@code title} and an {@code icon} leaves the product's look as it is. */
    public static Branding of(Product product, @Nullable Path game) throws IOException {
        GameData data = game == null ? null : read(game);
        if (game == null
                || data == null
                || (data.title().isEmpty() && data.icon().isEmpty())) {
            return of(product);
        }
        return new Branding(
                product.name(),
                GameTitles.of(data),
                GameTitles.translationsOf(data),
                data.icon().isEmpty()
                        ? of(product).icon()
                        : game.resolve(data.icon()).toUri().toURL(),
                () -> new ProductPictures(
                                game,
                                new GameLoader(null, file -> {})
                                        .withoutRules(game)
                                        .gameVersion())
                        .backdrop());
    }

    private static GameData read(Path game) throws IOException {
        try {
            return GameDataReader.read(Files.readAllBytes(game.resolve(GameData.FILE)));
        } catch (GameException broken) {
            throw new IOException(broken.getMessage(), broken);
        }
    }

    private static Branding of(Product product) throws IOException {
        Path folder = product.folder();
        return folder == null
                ? Branding.NINEGRID
                : new Branding(
                        product.name(),
                        product.title(),
                        product.titles(),
                        folder.resolve(Product.ICON).toUri().toURL(),
                        () -> Files.readAllBytes(folder.resolve(Product.BACKDROP)));
    }

    public static ProductFeatures featuresOf(Product product, @Nullable Path game) {
        return new ProductFeatures(
                game != null || product.hasGame(),
                product.options().workbench(),
                product.isNinegrid() ? null : product.id(),
                product.options().server(),
                product::fingerprintOf);
    }
}
