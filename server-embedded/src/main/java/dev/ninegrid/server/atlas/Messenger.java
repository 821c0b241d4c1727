package dev.ninegrid.server.atlas;

import dev.ninegrid.world.Item;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Reaches a player by name in whichever zone they are, and follows one who is just moving on. */
final class Messenger {

    private static final Duration LOADING_POLL = Duration.ofMillis(100);

    private final Visits visits;
    private final Atlas.Parts parts;

    Messenger(Visits visits, Atlas.Parts parts) {
        this.visits = visits;
        this.parts = parts;
    }

    /** One who is between zones looks for messages on arriving. */
    void announceMail(String player) {
        visits.called(player).ifPresent(visit -> {
            if (visit.instance != null) {
                visit.instance.zone.announceMail(visit.identity);
            }
        });
    }

    /** For a guest, and at most once: a zone that is lost may have acted on it. Tells whether it has arrived. */
    CompletableFuture<Boolean> deliver(String player, String body) {
        Visit visit = visits.called(player).orElse(null);
        if (visit == null) {
            return CompletableFuture.completedFuture(false);
        }
        if (visit.instance == null) {
            var later = new CompletableFuture<Void>();
            parts.timer().accept(LOADING_POLL, () -> later.complete(null));
            return later.thenCompose(now -> deliver(player, body));
        }
        return visit.instance
                .zone
                .deliver(visit.identity, body)
                .thenComposeAsync(
                        taken -> taken.map(CompletableFuture::completedFuture).orElseGet(() -> deliver(player, body)),
                        parts.loop());
    }

    /** A zone that the player has just left gives no answer, but by the time that it says so, the next one has them. */
    CompletableFuture<List<Item>> itemsOf(String player) {
        Visit visit = visits.called(player).orElse(null);
        if (visit == null || visit.instance == null) {
            return CompletableFuture.completedFuture(List.of());
        }
        return parts.awaitZone(visit.instance.zone.itemsOf(visit.identity), Optional.of(List.<Item>of()))
                .thenComposeAsync(
                        given -> given.map(CompletableFuture::completedFuture).orElseGet(() -> itemsOf(player)),
                        parts.loop());
    }
}
