package dev.ninegrid.fx;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.dialog.HostInvitation;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Starts the servers that run inside this process. Its methods block, and the messages of its exceptions are written
 * for the player.
 */
public interface LocalServerProvider {
    /**
     * A running local server.
     *
     * @param logins returns the owner's login for a given player name
     * @param invitation null unless the server is hosted for friends
     * @param unsaved the reason why the game is not being saved, or null if it is
     */
    record LocalEndpoint(
            ServerAddress address,
            Function<String, Login> logins,
            @Nullable HostInvitation invitation,
            @Nullable UserMessage unsaved) {}

    /** How to host a server for friends. An empty password means that none is required. */
    record HostingOptions(String serverName, int port, String password) {}

    /**
     * Starts a server for this computer alone, or reuses the one that runs the map.
     *
     * @param map null for the game's own maps
     */
    LocalEndpoint open(@Nullable Path map) throws IOException;

    /** Starts a server that other computers can reach, or reuses one that is running with the same options. */
    LocalEndpoint host(@Nullable Path map, HostingOptions hosting) throws IOException;

    void stopHosting();
}
