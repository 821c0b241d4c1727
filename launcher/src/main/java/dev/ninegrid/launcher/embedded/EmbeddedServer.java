package dev.ninegrid.launcher.embedded;

import dev.ninegrid.game.GameException;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.text.UserMessage;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A server in the game's own process. It holds the game's {@link LocalGameLease} for as long as it runs. */
final class EmbeddedServer {
    private static final UserMessage OPENED_ELSEWHERE =
            UserMessage.of("Another window has taken over, so this game has been saved and closed here.");

    final GameServer server;

    private final @Nullable LocalGameLease lease;

    /**
     * Called once the game has loaded, to take it over from any other server. Returns empty if the game saves no zones,
     * and so needs no lease.
     */
    interface LeaseProvider {
        Optional<LocalGameLease> leaseFor(String game) throws IOException;
    }

    private EmbeddedServer(GameServer server, @Nullable LocalGameLease lease) {
        this.server = server;
        this.lease = lease;
    }

    /** @param yields whether the server stops when another process asks for the lease */
    static EmbeddedServer start(ServerSetup setup, GameSource source, LeaseProvider leases, boolean yields)
            throws IOException {
        var taken = new AtomicReference<LocalGameLease>();
        try {
            GameServer server = GameServer.start(
                    setup.beforeOpening(game -> leases.leaseFor(game).ifPresent(taken::set)), source);
            LocalGameLease lease = taken.getAndSet(null);
            var started = new EmbeddedServer(server, lease);
            if (lease != null) {
                var watcher = new Thread(() -> started.answerRequests(lease, yields), "game-lease");
                watcher.setDaemon(true);
                watcher.start();
            }
            return started;
        } catch (GameException broken) {
            throw new IOException(broken.getMessage(), broken);
        } finally {
            Optional.ofNullable(taken.get()).ifPresent(LocalGameLease::close);
        }
    }

    private void answerRequests(LocalGameLease held, boolean yields) {
        while (server.isRunning()) {
            if (held.isWanted()) {
                if (yields) {
                    break;
                }
                held.decline();
            }
            LockSupport.parkNanos(LocalGameLease.POLL_PERIOD.toNanos());
        }
        stopForTakeover();
    }

    /** Stops the server so that another can run its game, and tells the players why. */
    void stopForTakeover() {
        server.close(OPENED_ELSEWHERE);
        release();
    }

    void stop() {
        server.close();
        release();
    }

    private synchronized void release() {
        if (lease != null) {
            lease.close();
        }
    }
}
