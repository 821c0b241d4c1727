package dev.ninegrid.launcher.config;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.text.UntrustedText;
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
final class ConfigValues {
    private static final Logger LOG = LoggerFactory.getLogger(ConfigValues.class);
    private static final String LOOPBACK = "127.0.0.1";

    private final Map<ConfigKey, String> values = new EnumMap<>(ConfigKey.class);

    /** Checks every setting by itself. */
    ConfigValues(
            List<ConfigKey> keys,
            @Nullable Path file,
            Map<ConfigKey, String> flags,
            Function<String, Optional<String>> variables)
            throws ConfigException, IOException {
        for (ConfigKey flag : flags.keySet()) {
            Optional<String> variable = flag.format().variable();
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
        for (ConfigKey key : keys) {
            Optional<String> given = key.variable().flatMap(variables);
            if (given.isPresent() && !flags.containsKey(key)) {
                put(key, given.get(), key.variable().orElseThrow());
            }
        }
        for (Map.Entry<ConfigKey, String> flag : flags.entrySet()) {
            ConfigKey key = flag.getKey();
            put(key, flag.getValue(), key.flag());
            if (key.format().isSecret(flag.getValue())) {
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
                        .anyMatch(entry -> entry.getKey().format().isSecret(entry.getValue()))
                && posix.readAttributes().permissions().contains(PosixFilePermission.OTHERS_READ)) {
            LOG.warn("{} holds a secret, and every user may read it. Run 'chmod o-r' on it.", file);
        }
    }

    private void put(ConfigKey key, String typed, String source) throws ConfigException {
        try {
            values.put(key, key.format().read(typed, Path.of("")));
        } catch (IllegalArgumentException unfit) {
            throw new ConfigException(source + " " + unfit.getMessage());
        }
    }

    /** The settings that every service has: an address, a certificate, and limits on connections. */
    ServerSetup listening(int port, Path dataFolder) throws ConfigException {
        var setup = new ServerSetup().address(resolve(ConfigKey.BIND, port)).dataFolder(dataFolder);
        bool(ConfigKey.TLS).ifPresent(setup::tlsOnLoopback);
        number(ConfigKey.MAX_CONNECTIONS).ifPresent(setup::maxConnections);
        number(ConfigKey.MAX_CONNECTIONS_PER_ADDRESS).ifPresent(setup::maxConnectionsPerAddress);
        text(ConfigKey.TRUSTED_PROXIES).map(ValueFormat.ListFormat::itemsIn).ifPresent(setup::trustedProxies);
        Optional<Path> certificate = path(ConfigKey.TLS_CERTIFICATE);
        Optional<Path> key = path(ConfigKey.TLS_KEY);
        if (certificate.isPresent() && key.isPresent()) {
            setup.certificate(certificate.get(), key.get());
        } else if (certificate.isPresent() || key.isPresent()) {
            throw new ConfigException(
                    "Only one of tls_certificate and tls_key is given. Give both, or neither for a certificate that the server makes.");
        }
        return setup;
    }

    String logLevel() {
        return text(ConfigKey.LOG_LEVEL).orElse("info");
    }

    InetSocketAddress resolve(ConfigKey bind, int port) throws ConfigException {
        String host = text(bind).orElse(LOOPBACK);
        var address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new ConfigException(
                    "%s '%s' is no known address. Give one of this machine's, with no port, or 0.0.0.0 for all."
                            .formatted(bind.inFile(), UntrustedText.excerpt(host)));
        }
        return address;
    }

    Optional<String> text(ConfigKey key) {
        return Optional.ofNullable(values.get(key));
    }

    Optional<Boolean> bool(ConfigKey key) {
        return text(key).map(Boolean::valueOf);
    }

    Optional<Integer> number(ConfigKey key) {
        return text(key).map(Integer::valueOf);
    }

    Optional<Path> path(ConfigKey key) {
        return text(key).map(Path::of);
    }

    Optional<ServerAddress> address(ConfigKey key) {
        return text(key).filter(given -> !given.isEmpty()).map(ServerAddress::parse);
    }
}
