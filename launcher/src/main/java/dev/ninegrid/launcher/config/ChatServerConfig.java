package dev.ninegrid.launcher.config;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.server.ChatServer;
import dev.ninegrid.server.ServerSetup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings of a chat service that runs alone. */
public record ChatServerConfig(ServerSetup setup, ChatServer.ChatServerOptions options, String logLevel) {
    public static final String GAME_SERVERS_VARIABLE = "NINEGRID_GAME_SERVERS";

    private static final int USUAL_KEEP_SECONDS = 300;

    /**
     * Checks every setting, and how they fit together.
     *
     * @throws IOException if the file cannot be read
     */
    public static ChatServerConfig read(
            @Nullable Path file,
            Map<ConfigKey, String> flags,
            Function<String, Optional<String>> variables,
            Path defaultDataFolder)
            throws ConfigException, IOException {
        var values = new ConfigValues(ConfigKey.OF_CHAT_SERVICE, file, flags, variables);
        Map<String, String> secrets = ValueFormat.GameServersFormat.secretsIn(
                values.text(ConfigKey.GAME_SERVERS).orElse("{}"));
        if (secrets.isEmpty()) {
            throw new ConfigException(
                    "No game server is named, so none could use the service. Give --config a file such as {\"game_servers\": %s}, with secrets of %d characters or more."
                            .formatted(
                                    ValueFormat.GameServersFormat.EXAMPLE,
                                    ValueFormat.GameServersFormat.SECRET.shortest()));
        }
        return new ChatServerConfig(
                values.listening(
                        values.number(ConfigKey.SERVICE_PORT).orElse(Protocol.DEFAULT_CHAT_PORT),
                        values.path(ConfigKey.SERVICE_DATA).orElse(defaultDataFolder)),
                new ChatServer.ChatServerOptions(
                        secrets,
                        Duration.ofSeconds(values.number(ConfigKey.KEEP_SECONDS).orElse(USUAL_KEEP_SECONDS)),
                        values.address(ConfigKey.SERVICE_ADDRESS)
                                .map(address -> InetSocketAddress.createUnresolved(address.host(), address.port()))
                                .orElse(null)),
                values.logLevel());
    }
}
