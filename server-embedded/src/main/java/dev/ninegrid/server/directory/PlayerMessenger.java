package dev.ninegrid.server.directory;

import dev.ninegrid.world.LinkableItem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Sends to a player by name in whichever zone they are, and retries if they are just changing zone. */
final class PlayerMessenger {

    private static final Duration LOADING_POLL = Duration.ofMillis(100);

    private final OnlinePlayers onlinePlayers;
    private final DirectoryDependencies dependencies;

    PlayerMessenger(OnlinePlayers onlinePlayers, DirectoryDependencies dependencies) {
        this.onlinePlayers = onlinePlayers;
        this.dependencies = dependencies;
    }

    /** A player who is between zones needs no notice, because they fetch their mail on arrival. */
    void announceMail(String player) {
        onlinePlayers.named(player).ifPresent(online -> {
            if (online.instance != null) {
                online.instance.zone.announceMail(online.identity());
            }
        });
    }

    /**
     * Delivers a message to a guest, and tells whether it arrived. It is not repeated if the zone is lost, since that
     * zone may have acted on it.
     */
    CompletableFuture<Boolean> deliver(String player, String body) {
        OnlinePlayer online = onlinePlayers.named(player).orElse(null);
        if (online == null) {
            return CompletableFuture.completedFuture(false);
        }
        if (online.instance == null) {
            var later = new CompletableFuture<Void>();
            dependencies.timer().accept(LOADING_POLL, () -> later.complete(null));
            return later.thenCompose(now -> deliver(player, body));
        }
        return online.instance
                .zone
                .deliver(online.identity(), body)
                .thenComposeAsync(
                        taken -> taken.map(CompletableFuture::completedFuture).orElseGet(() -> deliver(player, body)),
                        dependencies.loop());
    }

    /**
     * If the player has just left the zone, the directory knows of the transfer before the empty answer, so it retries.
     */
    CompletableFuture<List<LinkableItem>> itemsOf(String player) {
        OnlinePlayer online = onlinePlayers.named(player).orElse(null);
        if (online == null || online.instance == null) {
            return CompletableFuture.completedFuture(List.of());
        }
        return dependencies
                .awaitZone(online.instance.zone.itemsOf(online.identity()), Optional.of(List.<LinkableItem>of()))
                .thenComposeAsync(
                        given -> given.map(CompletableFuture::completedFuture).orElseGet(() -> itemsOf(player)),
                        dependencies.loop());
    }
}
