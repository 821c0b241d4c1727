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
public record ChatServiceConfig(ServerSetup setup, ChatServer.Terms terms, String logLevel) {
    public static final String GAME_SERVERS_VARIABLE = "NINEGRID_GAME_SERVERS";

    private static final int USUAL_KEEP_SECONDS = 300;

    /**
     * Checks every setting, and how they fit together.
     *
     * @throws IOException if the file cannot be read
     */
    public static ChatServiceConfig read(
            @Nullable Path file,
            Map<Key, String> flags,
            Function<String, Optional<String>> variables,
            Path usualDataFolder)
            throws ConfigException, IOException {
        var settings = new Settings(Key.OF_CHAT_SERVICE, file, flags, variables);
        Map<String, String> secrets =
                Form.GameServers.secretsIn(settings.text(Key.GAME_SERVERS).orElse("{}"));
        if (secrets.isEmpty()) {
            throw new ConfigException(
                    "No game server is named, so none could use the service. Give --config a file such as {\"game_servers\": %s}, with secrets of %d characters or more."
                            .formatted(Form.GameServers.EXAMPLE, Form.GameServers.SECRET.shortest()));
        }
        return new ChatServiceConfig(
                settings.listening(
                        settings.number(Key.SERVICE_PORT).orElse(Protocol.DEFAULT_CHAT_PORT),
                        settings.path(Key.SERVICE_DATA).orElse(usualDataFolder)),
                new ChatServer.Terms(
                        secrets,
                        Duration.ofSeconds(settings.number(Key.KEEP_SECONDS).orElse(USUAL_KEEP_SECONDS)),
                        settings.address(Key.SERVICE_ADDRESS)
                                .map(address -> InetSocketAddress.createUnresolved(address.host(), address.port()))
                                .orElse(null)),
                settings.logLevel());
    }
}
