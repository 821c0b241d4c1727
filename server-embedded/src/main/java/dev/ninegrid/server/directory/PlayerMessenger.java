package dev.ninegrid.server.directory;

import dev.ninegrid.world.LinkableItem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Reaches a player by name in whichever zone they are, and follows one who is just moving on. */
final class PlayerMessenger {

    private static final Duration LOADING_POLL = Duration.ofMillis(100);

    private final OnlinePlayers onlinePlayers;
    private final PlayerDirectory.DirectoryParts parts;

    PlayerMessenger(OnlinePlayers onlinePlayers, PlayerDirectory.DirectoryParts parts) {
        this.onlinePlayers = onlinePlayers;
        this.parts = parts;
    }

    /** One who is between zones looks for messages on arriving. */
    void announceMail(String player) {
        onlinePlayers.called(player).ifPresent(online -> {
            if (online.instance != null) {
                online.instance.zone.announceMail(online.identity);
            }
        });
    }

    /** For a guest, and at most once: a zone that is lost may have acted on it. Tells whether it has arrived. */
    CompletableFuture<Boolean> deliver(String player, String body) {
        OnlinePlayer online = onlinePlayers.called(player).orElse(null);
        if (online == null) {
            return CompletableFuture.completedFuture(false);
        }
        if (online.instance == null) {
            var later = new CompletableFuture<Void>();
            parts.timer().accept(LOADING_POLL, () -> later.complete(null));
            return later.thenCompose(now -> deliver(player, body));
        }
        return online.instance
                .zone
                .deliver(online.identity, body)
                .thenComposeAsync(
                        taken -> taken.map(CompletableFuture::completedFuture).orElseGet(() -> deliver(player, body)),
                        parts.loop());
    }

    /** A zone that the player has just left gives no answer, but by the time that it says so, the next one has them. */
    CompletableFuture<List<LinkableItem>> itemsOf(String player) {
        OnlinePlayer online = onlinePlayers.called(player).orElse(null);
        if (online == null || online.instance == null) {
            return CompletableFuture.completedFuture(List.of());
        }
        return parts.awaitZone(online.instance.zone.itemsOf(online.identity), Optional.of(List.<LinkableItem>of()))
                .thenComposeAsync(
                        given -> given.map(CompletableFuture::completedFuture).orElseGet(() -> itemsOf(player)),
                        parts.loop());
    }
}
