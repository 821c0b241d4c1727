package dev.ninegrid.server.directory;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.LinkableItem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Sends to a player by name in whichever zone they are, and retries if they are just changing zone. */
final class PlayerMessenger {

    private static final Duration LOADING_POLL = Duration.ofMillis(100);
    private static final int MAX_HIDING_TRIES = 30;

    private final OnlinePlayers onlinePlayers;
    private final DirectoryDependencies dependencies;

    PlayerMessenger(OnlinePlayers onlinePlayers, DirectoryDependencies dependencies) {
        this.onlinePlayers = onlinePlayers;
        this.dependencies = dependencies;
    }

    /** The player who asks is not told that they are ignored. */
    void announceTradeRequest(String from, String to) {
        onlinePlayers
                .named(to)
                .filter(online -> !dependencies.chat().ignores(to, from))
                .ifPresent(online -> online.connection()
                        .tell(Wire.ServerMessage.newBuilder()
                                .setTradeRequestedBy(from)
                                .build()));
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
            return afterPoll().thenCompose(now -> deliver(player, body));
        }
        return online.instance
                .zone
                .deliver(online.identity(), body)
                .thenComposeAsync(
                        taken -> taken.map(CompletableFuture::completedFuture).orElseGet(() -> deliver(player, body)),
                        dependencies.loop());
    }

    private CompletableFuture<Void> afterPoll() {
        var later = new CompletableFuture<Void>();
        dependencies.timer().accept(LOADING_POLL, () -> later.complete(null));
        return later;
    }

    /** Whether the player's zone agrees with the directory, and so with the chat, on whether they are hidden. */
    CompletableFuture<Boolean> confirmHiding(String player) {
        return dependencies
                .awaitZone(confirmHiding(player, MAX_HIDING_TRIES), false)
                .whenCompleteAsync((confirmed, failure) -> {}, dependencies.loop());
    }

    /** Tries again if the player is between zones, or if the zone's answer has overtaken its report. */
    private CompletableFuture<Boolean> confirmHiding(String player, int triesLeft) {
        OnlinePlayer online = onlinePlayers.named(player).orElse(null);
        if (online == null || triesLeft == 0) {
            return CompletableFuture.completedFuture(false);
        }
        CompletableFuture<Optional<Boolean>> answer = online.instance == null
                ? CompletableFuture.completedFuture(Optional.empty())
                : online.instance.zone.reportHidden(online.identity());
        return answer.thenComposeAsync(
                hidden -> hidden.equals(Optional.of(online.session.isHidden()))
                        ? CompletableFuture.completedFuture(true)
                        : afterPoll().thenCompose(now -> confirmHiding(player, triesLeft - 1)),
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
