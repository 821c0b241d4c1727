package dev.ninegrid.launcher.product;

import dev.ninegrid.client.Connector;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.text.ProductName;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What this program is to its user: Ninegrid with its bundled game, or a packaged game.
 *
 * <p>A packaged game is the engine with a {@link #FOLDER} beside its jar. That holds the descriptor, the {@link #ICON},
 * the {@link #BACKDROP} and, unless the package is only a client, the {@link #GAME_FOLDER}.
 *
 * @param id the game's id
 * @param titles the title's translations, by language tag
 * @param folder null for Ninegrid itself
 */
public record Product(
        String id,
        String title,
        Map<String, String> titles,
        ProductOptions options,
        @Nullable Path folder) {
    public static final String FOLDER = "product";
    public static final String GAME_FOLDER = "game";
    public static final String ICON = "icon.png";
    public static final String BACKDROP = "backdrop.png";

    /** The system property that names the product's folder, if that is not beside the jar. */
    public static final String FOLDER_PROPERTY = "ninegrid.product";

    public static final Product NINEGRID = new Product(
            ProductName.NINEGRID.command(),
            ProductName.NINEGRID.title(),
            Map.of(),
            new ProductOptions("", null, null, true, 24),
            null);

    /** Ids have no hyphen, so a name with this suffix is never another game's id, nor Ninegrid's name. */
    private static final String SUFFIX = "-game";

    /** By the value of {@link #FOLDER_PROPERTY}. A running game must not change when an upgrade replaces its files. */
    private static final Map<String, Product> LOADED = new ConcurrentHashMap<>();

    /**
     * The product that this process runs as.
     *
     * @throws DamagedPackageException if it has a descriptor that cannot be read
     */
    public static Product current() {
        String named = System.getProperty(FOLDER_PROPERTY, "");
        Product product = LOADED.get(named);
        if (product == null) {
            product = named.isEmpty() ? besideJar() : ProductDescriptor.read(Path.of(named));
            LOADED.put(named, product);
        }
        return product;
    }

    private static Product besideJar() {
        CodeSource source = Product.class.getProtectionDomain().getCodeSource();
        Path folder;
        try {
            folder = Path.of(source.getLocation().toURI()).resolveSibling(FOLDER);
        } catch (URISyntaxException | IllegalArgumentException notAFile) {
            return NINEGRID;
        }
        return Files.exists(folder.resolve(ProductDescriptor.FILE)) ? ProductDescriptor.read(folder) : NINEGRID;
    }

    public boolean isNinegrid() {
        return folder == null;
    }

    public String version() {
        return options.version();
    }

    /** The name of its scripts and programs. It avoids the names that Windows keeps for devices. */
    public String command() {
        String name = id.replace('_', '-');
        return !isNinegrid() && name.matches("ninegrid|con|prn|aux|nul|com[0-9]|lpt[0-9]") ? name + SUFFIX : name;
    }

    public ProductName name() {
        return new ProductName(title, command());
    }

    /**
     * The name of its folders among a user's data, settings and caches. A packaged game's depends only on its id. The
     * suffix also keeps ids such as {@code fonts} and {@code nul} away from the system's own folders and devices.
     *
     * @param capitalized whether programs' folders are capitalized on this system
     */
    public String dataFolderName(boolean capitalized) {
        if (isNinegrid()) {
            return capitalized ? title : id;
        }
        return id + SUFFIX;
    }

    /** The folder of a packaged game. Empty for Ninegrid, and for a package that is only a client. */
    public Optional<Path> gameFolder() {
        return Optional.ofNullable(folder).map(own -> own.resolve(GAME_FOLDER)).filter(Files::isDirectory);
    }

    /** The class beside which Gem Hunt's files lie. Empty for a packaged game, and if that module is left out. */
    public Optional<Class<?>> bundledGame() {
        try {
            return isNinegrid() ? Optional.of(Class.forName("dev.ninegrid.assets.BundledGame")) : Optional.empty();
        } catch (ClassNotFoundException leftOut) {
            return Optional.empty();
        }
    }

    /** Whether it has a game of its own to play and to serve. */
    public boolean hasGame() {
        return isNinegrid() ? bundledGame().isPresent() : gameFolder().isPresent();
    }

    /**
     * Blocks, and fails if this is a packaged game and the server runs another. A server that does not answer passes,
     * since joining it will report why.
     */
    public void requireOwnGameAt(Connector connector, ServerAddress address, @Nullable String fingerprint)
            throws IOException {
        if (isNinegrid()) {
            return;
        }
        Optional<UserMessage> mismatch = connector
                .probe(address, fingerprint)
                .thenApply(status -> status.gameMismatch(id, title))
                .exceptionally(unanswered -> Optional.empty())
                .join();
        if (mismatch.isPresent()) {
            throw new UserIOException(mismatch.get());
        }
    }

    /** The certificate that was shipped for a server, or null if it is not the default server or none was shipped. */
    public @Nullable String fingerprintOf(ServerAddress address) {
        ServerAddress server = options.server();
        return server != null
                        && server.port() == address.port()
                        && server.host().equalsIgnoreCase(address.host())
                ? options.fingerprint()
                : null;
    }
}
