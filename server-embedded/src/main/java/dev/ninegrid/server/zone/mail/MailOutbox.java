package dev.ninegrid.server.zone.mail;

import dev.ninegrid.server.game.rules.Transaction;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.external.Checkpointed;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The mail that a zone's handlers have sent. It leaves with the zone's next commit, at the end of the tick. */
public final class MailOutbox {
    // All mail passes through the control thread, which the zones share, so each zone has a token bucket.
    private static final int BURST = 20_000;
    private static final int REFILL_PER_FRAME = 200;

    private final List<WorldStore.AddressedMail> pending = new ArrayList<>();

    @Checkpointed
    private int allowance = BURST;

    public void refill() {
        allowance = Math.min(BURST, allowance + REFILL_PER_FRAME);
    }

    public void send(Transaction transaction, String gameId, String player, PlayerMail mail) {
        if (allowance == 0) {
            throw new IllegalStateException(
                    "A zone may send %d messages at once, and then %d in each frame. Send fewer."
                            .formatted(BURST, REFILL_PER_FRAME));
        }
        transaction.onRollback(() -> allowance++);
        allowance--;
        transaction.onCommit(() -> pending.add(
                new WorldStore.AddressedMail(ThreadLocalRandom.current().nextLong(), gameId, player, mail)));
    }

    public boolean isEmpty() {
        return pending.isEmpty();
    }

    public List<WorldStore.AddressedMail> takeAll() {
        List<WorldStore.AddressedMail> taken = List.copyOf(pending);
        pending.clear();
        return taken;
    }
}
