package dev.ninegrid.fx;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a window shows first. A null name means the remembered one, or else a made-up one. */
public sealed interface InitialScreen {
    record Start() implements InitialScreen {}

    record Playback(Path file) implements InitialScreen {}

    /** Play on the local server; a null map means the bundled town. */
    record Play(@Nullable Path map, @Nullable String name) implements InitialScreen {}

    /**
     * Play on someone's server.
     *
     * @param login to go straight in with, or null to ask on screen
     * @param fingerprint the one certificate to accept, or null for the pinned one
     */
    record Join(
            ServerAddress address,
            @Nullable Login login,
            @Nullable String fingerprint) implements InitialScreen {}
}
