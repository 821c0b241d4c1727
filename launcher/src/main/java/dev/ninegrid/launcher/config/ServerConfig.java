package dev.ninegrid.launcher.config;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.server.ServerSetup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A server's settings. Flags and the environment win over the file, and the file over the defaults. */
public final class ServerConfig {
    public static final String PASSWORD_VARIABLE = "NINEGRID_SERVER_PASSWORD";

    private static final String LOOPBACK = "127.0.0.1";

    private final Map<Key, String> values;

    private ServerConfig(Map<Key, String> values) {
        this.values = values;
    }

    /**
     * Checks every setting by itself. {@link #setup} checks how they fit together.
     *
     * @throws IOException if the file cannot be read
     */
    public static ServerConfig read(
            @Nullable Path file,
            Map<Key, String> flags,
            Function<String, Optional<String>> variables,
            Path usualDataFolder)
            throws ConfigException, IOException {
        if (flags.containsKey(Key.PASSWORD)) {
            throw new ConfigException(
                    "There is no --password, since others on this machine can read command lines. Put \"password\" in the config file, or set "
                            + PASSWORD_VARIABLE + ".");
        }
        var values = new EnumMap<Key, String>(Key.class);
        values.put(Key.DATA, usualDataFolder.toString());
        if (file != null) {
            values.putAll(new ConfigFile(file).read());
        }
        for (Map.Entry<Key, String> flag : flags.entrySet()) {
            values.put(
                    flag.getKey(),
                    checked(flag.getKey(), flag.getValue(), flag.getKey().flag()));
        }
        Optional<String> password = variables.apply(PASSWORD_VARIABLE);
        if (password.isPresent()) {
            values.put(Key.PASSWORD, checked(Key.PASSWORD, password.get(), PASSWORD_VARIABLE));
        }
        return new ServerConfig(values);
    }

    private static String checked(Key key, String typed, String source) throws ConfigException {
        try {
            return key.form().read(typed, Path.of(""));
        } catch (IllegalArgumentException unfit) {
            throw new ConfigException(source + " " + unfit.getMessage());
        }
    }

    public ServerSetup setup() throws ConfigException {
        var setup = new ServerSetup()
                .address(resolve(Key.BIND, number(Key.PORT).orElse(Protocol.DEFAULT_PORT)))
                .dataFolder(dataFolder());
        truth(Key.SANDBOX).ifPresent(setup::sandbox);
        text(Key.NAME).ifPresent(setup::name);
        databaseUrl().ifPresent(setup::database);
        text(Key.PUBLIC_ADDRESS).ifPresent(setup::publicAddress);
        text(Key.PASSWORD).ifPresent(setup::password);
        truth(Key.GUESTS).ifPresent(setup::guests);
        truth(Key.REGISTRATION).ifPresent(setup::registration);
        truth(Key.TLS).ifPresent(setup::tlsOnLoopback);
        number(Key.GRACE_SECONDS).map(Duration::ofSeconds).ifPresent(setup::grace);
        number(Key.MAX_PLAYERS).ifPresent(setup::maxPlayers);
        number(Key.MAX_CONNECTIONS).ifPresent(setup::maxConnections);
        number(Key.MAX_CONNECTIONS_PER_ADDRESS).ifPresent(setup::maxConnectionsPerAddress);

        Optional<Path> certificate = path(Key.TLS_CERTIFICATE);
        Optional<Path> key = path(Key.TLS_KEY);
        if (certificate.isPresent() && key.isPresent()) {
            setup.certificate(certificate.get(), key.get());
        } else if (certificate.isPresent() || key.isPresent()) {
            throw new ConfigException(
                    "Only one of tls_certificate and tls_key is given. Give both, or neither for a certificate that the server makes.");
        }
        Optional<Integer> metricsPort = number(Key.METRICS_PORT);
        if (metricsPort.isPresent()) {
            setup.metrics(resolve(Key.METRICS_BIND, metricsPort.get()));
        }
        return setup;
    }

    /** Null for the bundled town. */
    public @Nullable Path map() {
        return path(Key.MAP).orElse(null);
    }

    public Path dataFolder() {
        return path(Key.DATA).orElseThrow();
    }

    public Optional<String> databaseUrl() {
        return text(Key.DATABASE);
    }

    public String logLevel() {
        return text(Key.LOG_LEVEL).orElse("info");
    }

    private InetSocketAddress resolve(Key bind, int port) throws ConfigException {
        String host = text(bind).orElse(LOOPBACK);
        var address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new ConfigException(
                    "%s '%s' is no known address. Give one of this machine's, with no port, or 0.0.0.0 for all."
                            .formatted(bind.inFile(), PlayerText.excerpt(host)));
        }
        return address;
    }

    private Optional<String> text(Key key) {
        return Optional.ofNullable(values.get(key));
    }

    private Optional<Boolean> truth(Key key) {
        return text(key).map(Boolean::valueOf);
    }

    private Optional<Integer> number(Key key) {
        return text(key).map(Integer::valueOf);
    }

    private Optional<Path> path(Key key) {
        return text(key).map(Path::of);
    }
}
