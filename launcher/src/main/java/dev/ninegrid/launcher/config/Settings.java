package dev.ninegrid.launcher.config;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.server.ServerSetup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The values of one program's keys. Flags win over the environment, and that over the file. */
final class Settings {
    private static final Logger LOG = LoggerFactory.getLogger(Settings.class);
    private static final String LOOPBACK = "127.0.0.1";

    private final Map<Key, String> values = new EnumMap<>(Key.class);

    /** Checks every setting by itself. */
    Settings(List<Key> keys, @Nullable Path file, Map<Key, String> flags, Function<String, Optional<String>> variables)
            throws ConfigException, IOException {
        for (Key flag : flags.keySet()) {
            Optional<String> variable = flag.form().variable();
            if (variable.isPresent()) {
                throw new ConfigException(
                        "There is no %s, since others on this machine can read command lines. Put \"%s\" in the config file, or set %s."
                                .formatted(flag.flag(), flag.inFile(), variable.get()));
            }
        }
        if (file != null) {
            values.putAll(new ConfigFile(file, keys).read());
            warnIfOthersCanRead(file);
        }
        for (Key key : keys) {
            Optional<String> given = key.variable().flatMap(variables);
            if (given.isPresent() && !flags.containsKey(key)) {
                put(key, given.get(), key.variable().orElseThrow());
            }
        }
        for (Map.Entry<Key, String> flag : flags.entrySet()) {
            Key key = flag.getKey();
            put(key, flag.getValue(), key.flag());
            if (key.form().isSecret(flag.getValue())) {
                LOG.warn(
                        "{} holds a password, and others on this machine can read command lines. Put \"{}\" in the config file, or set {}.",
                        key.flag(),
                        key.inFile(),
                        key.variable().orElseThrow());
            }
        }
    }

    private void warnIfOthersCanRead(Path file) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (posix != null
                && values.entrySet().stream()
                        .anyMatch(entry -> entry.getKey().form().isSecret(entry.getValue()))
                && posix.readAttributes().permissions().contains(PosixFilePermission.OTHERS_READ)) {
            LOG.warn("{} holds a secret, and every user may read it. Run 'chmod o-r' on it.", file);
        }
    }

    private void put(Key key, String typed, String source) throws ConfigException {
        try {
            values.put(key, key.form().read(typed, Path.of("")));
        } catch (IllegalArgumentException unfit) {
            throw new ConfigException(source + " " + unfit.getMessage());
        }
    }

    /** What any program that listens needs: an address, a certificate, and limits on connections. */
    ServerSetup listening(int port, Path dataFolder) throws ConfigException {
        var setup = new ServerSetup().address(resolve(Key.BIND, port)).dataFolder(dataFolder);
        truth(Key.TLS).ifPresent(setup::tlsOnLoopback);
        number(Key.MAX_CONNECTIONS).ifPresent(setup::maxConnections);
        number(Key.MAX_CONNECTIONS_PER_ADDRESS).ifPresent(setup::maxConnectionsPerAddress);
        text(Key.TRUSTED_PROXIES).map(Form.Listing::itemsIn).ifPresent(setup::trustedProxies);
        Optional<Path> certificate = path(Key.TLS_CERTIFICATE);
        Optional<Path> key = path(Key.TLS_KEY);
        if (certificate.isPresent() && key.isPresent()) {
            setup.certificate(certificate.get(), key.get());
        } else if (certificate.isPresent() || key.isPresent()) {
            throw new ConfigException(
                    "Only one of tls_certificate and tls_key is given. Give both, or neither for a certificate that the server makes.");
        }
        return setup;
    }

    String logLevel() {
        return text(Key.LOG_LEVEL).orElse("info");
    }

    InetSocketAddress resolve(Key bind, int port) throws ConfigException {
        String host = text(bind).orElse(LOOPBACK);
        var address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new ConfigException(
                    "%s '%s' is no known address. Give one of this machine's, with no port, or 0.0.0.0 for all."
                            .formatted(bind.inFile(), PlayerText.excerpt(host)));
        }
        return address;
    }

    Optional<String> text(Key key) {
        return Optional.ofNullable(values.get(key));
    }

    Optional<Boolean> truth(Key key) {
        return text(key).map(Boolean::valueOf);
    }

    Optional<Integer> number(Key key) {
        return text(key).map(Integer::valueOf);
    }

    Optional<Path> path(Key key) {
        return text(key).map(Path::of);
    }

    Optional<ServerAddress> address(Key key) {
        return text(key).filter(given -> !given.isEmpty()).map(ServerAddress::parse);
    }
}
