package dev.ninegrid.launcher.cli;

import dev.ninegrid.client.Connector;
import dev.ninegrid.client.net.KnownServers;
import dev.ninegrid.launcher.product.Product;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Where each system expects a program to keep a user's files. Each {@link Product} has folders of its own. */
public final class UserFolders {
    private UserFolders() {}

    public static Path settings() {
        return folder("APPDATA", "Library/Application Support", "XDG_CONFIG_HOME", ".config");
    }

    /** The data of local play, and of games hosted from the window. */
    public static Path localData() {
        return data().resolve("local");
    }

    public static Path recordings() {
        return data().resolve("recordings");
    }

    public static Path logFile() {
        return data().resolve(Product.current().command() + ".log");
    }

    public static Path serverData() {
        return data().resolve("server");
    }

    private static Path downloads() {
        return folder("LOCALAPPDATA", "Library/Caches", "XDG_CACHE_HOME", ".cache")
                .resolve("downloads");
    }

    /** A connector that remembers servers and their files from one run to the next. */
    public static Connector connector(int threads, Terminal terminal) {
        return connector(threads, terminal.err()::println);
    }

    public static Connector connector(int threads, Consumer<String> notices) {
        return new Connector(threads, knownServers(notices), downloads());
    }

    public static KnownServers knownServers(Terminal terminal) {
        return knownServers(terminal.err()::println);
    }

    private static KnownServers knownServers(Consumer<String> notices) {
        return KnownServers.in(settings().resolve("known-servers"), notices);
    }

    private static Path data() {
        return folder("LOCALAPPDATA", "Library/Application Support", "XDG_DATA_HOME", ".local/share");
    }

    private static Path folder(String windowsVariable, String onMac, String xdgVariable, String xdgDefault) {
        Product product = Product.current();
        String system = System.getProperty("os.name");
        Path home = fromEnvironment("HOME", Path.of(System.getProperty("user.home")));
        if (system.startsWith("Windows")) {
            return fromEnvironment(windowsVariable, home).resolve(product.dataFolderName(true));
        }
        if (system.startsWith("Mac")) {
            return home.resolve(onMac).resolve(product.dataFolderName(true));
        }
        return fromEnvironment(xdgVariable, home.resolve(xdgDefault)).resolve(product.dataFolderName(false));
    }

    private static Path fromEnvironment(String variable, Path otherwise) {
        String value = System.getenv(variable);
        return value == null || value.isBlank() ? otherwise : Path.of(value);
    }
}
