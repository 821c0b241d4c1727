package dev.ninegrid.fx;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.dialog.HostInvitation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The servers inside this process. Its methods block, and its exceptions hold a sentence for the player. */
public interface LocalServerProvider {
    /**
     * A running server.
     *
     * @param logins gives its owner's login under any name
     * @param invitation null unless friends can join
     * @param unsaved why nothing is saved, if that is so
     */
    record LocalEndpoint(
            ServerAddress address,
            Function<String, Login> logins,
            @Nullable HostInvitation invitation,
            @Nullable String unsaved) {}

    /** An empty password means none. */
    record HostingOptions(String serverName, int port, String password) {}

    /**
     * Starts a server for this computer alone, or reuses the one that runs the map.
     *
     * @param map null for the game's own maps
     */
    LocalEndpoint open(@Nullable Path map) throws IOException;

    /** Starts a server that others can reach, or reuses the one that runs in just this way. */
    LocalEndpoint host(@Nullable Path map, HostingOptions hosting) throws IOException;

    void stopHosting();
}
