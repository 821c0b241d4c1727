package dev.ninegrid.launcher.testing;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.game.GameException;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.launcher.product.ProductOptions;
import dev.ninegrid.launcher.product.ProductWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes this process a packaged game called Moon Farm, until it is closed. */
public final class PackagedGame implements AutoCloseable {
    public static final ProductOptions PLAIN = new ProductOptions("1.2", null, null, false, 0);

    private static final String JSON = """
            {"id": "moon_farm", "title": "Moon Farm", "start": "east",
             "translations": {"zh-Hans": {"Moon Farm": "月亮农场"}}}""";

    /** Runs the product in a folder, whatever that holds. */
    public PackagedGame(Path product) {
        System.setProperty(Product.FOLDER_PROPERTY, product.toString());
    }

    public static PackagedGame whole(Path product) throws IOException, GameException {
        ProductWriter.write(writeGame(product.resolve(Product.GAME_FOLDER)), product, PLAIN);
        return new PackagedGame(product);
    }

    public static PackagedGame clientOnly(Path product, Path game, ServerAddress server, String fingerprint)
            throws IOException, GameException {
        ProductWriter.write(game, product, new ProductOptions("", server, fingerprint, false, 0));
        return new PackagedGame(product);
    }

    public static Path writeGame(Path folder) throws IOException {
        return writeGame(folder, JSON);
    }

    public static Path writeGame(Path folder, String json) throws IOException {
        ShopRules.writeIn(Files.createDirectories(folder));
        String shops = Files.readString(folder.resolve("game.json")).replace("{\"start\": \"east\",", "");
        Files.writeString(folder.resolve("game.json"), json.substring(0, json.lastIndexOf('}')) + "," + shops);
        return folder;
    }

    @Override
    public void close() {
        System.clearProperty(Product.FOLDER_PROPERTY);
    }
}
