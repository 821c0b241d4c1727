package dev.ninegrid.fx;

import static dev.ninegrid.fx.language.UiText.tr;

import dev.ninegrid.client.ServerAddress;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a window joins: a local server, a remote server or a recording. */
sealed interface JoinTarget {
    String loadingTitle();

    String failureTitle();

    /**
     * A map on a server inside this process.
     *
     * @param map null for the bundled game
     * @param hosting null unless friends are to join
     */
    record Local(@Nullable Path map, LocalServerProvider.@Nullable HostingOptions hosting) implements JoinTarget {
        /** Starts the server, or reuses one that is running. Blocks. */
        LocalServerProvider.LocalEndpoint startServer(LocalServerProvider localServers) throws IOException {
            return hosting == null ? localServers.open(map) : localServers.host(map, hosting);
        }

        @Override
        public String loadingTitle() {
            return map == null ? tr("Loading the game") : tr("Opening %s", name());
        }

        @Override
        public String failureTitle() {
            return hosting == null ? tr("Could not open %s", name()) : tr("Could not host %s", name());
        }

        private String name() {
            return map == null ? tr("the game") : String.valueOf(map.getFileName());
        }
    }

    record Recorded(Path file) implements JoinTarget {
        @Override
        public String loadingTitle() {
            return tr("Opening %s", String.valueOf(file.getFileName()));
        }

        @Override
        public String failureTitle() {
            return tr("Could not play %s", String.valueOf(file.getFileName()));
        }
    }

    /** A remote server. The fingerprint is the only certificate to accept, or null to use the pinned one. */
    record Remote(ServerAddress address, @Nullable String fingerprint) implements JoinTarget {
        @Override
        public String loadingTitle() {
            return tr("Joining %s", address);
        }

        @Override
        public String failureTitle() {
            return tr("Could not join %s", address);
        }
    }
}
