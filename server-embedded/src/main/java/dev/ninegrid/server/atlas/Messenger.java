package dev.ninegrid.server.atlas;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.world.Item;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reaches a player by name in whichever zone they are, and follows one who is just moving on. */
final class Messenger {
    private static final Logger LOG = LoggerFactory.getLogger(Messenger.class);
    private static final Duration LOADING_POLL = Duration.ofMillis(100);

    private final Visits visits;
    private final Atlas.Parts parts;

    Messenger(Visits visits, Atlas.Parts parts) {
        this.visits = visits;
        this.parts = parts;
    }

    /** At most once: a zone that is lost may have acted on it, and saved the result. */
    void deliver(String player, String subject, String text) {
        Visit visit = visits.called(player).orElse(null);
        if (visit == null) {
            return;
        }
        if (visit.instance == null) {
            parts.timer().accept(LOADING_POLL, () -> deliver(player, subject, text));
            return;
        }
        var unused = visit.instance
                .zone
                .deliver(visit.identity, subject, text)
                .whenCompleteAsync(
                        (wasThere, lost) -> {
                            if (lost != null) {
                                LOG.warn(
                                        "The message '{}' for '{}' may not have arrived, since their zone was lost.",
                                        PlayerText.excerpt(subject),
                                        visit.identity.name());
                            } else if (!wasThere) {
                                deliver(player, subject, text);
                            }
                        },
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
