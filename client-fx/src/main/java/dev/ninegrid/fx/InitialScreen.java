package dev.ninegrid.fx;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a window shows first. A null name means the remembered name, or else a generated guest name. */
public sealed interface InitialScreen {
    record Start() implements InitialScreen {}

    record Playback(Path file) implements InitialScreen {}

    /** Play on the local server; a null map means the bundled town. */
    record Play(@Nullable Path map, @Nullable String name) implements InitialScreen {}

    /**
     * Play on a remote server.
     *
     * @param login the login to use directly, or null to ask for one in a dialog
     * @param fingerprint the only certificate to accept, or null to use the pinned one
     */
    record Join(
            ServerAddress address,
            @Nullable Login login,
            @Nullable String fingerprint) implements InitialScreen {}
}
