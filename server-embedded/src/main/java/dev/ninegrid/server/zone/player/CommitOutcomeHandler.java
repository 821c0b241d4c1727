package dev.ninegrid.server.zone.player;

import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.state.CommitRefusedException;
import dev.ninegrid.server.zone.state.ZonePersistence;
import dev.ninegrid.text.UntrustedText;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Acts on the outcome of a zone's commits. The world store calls it on the store's own thread. */
final class CommitOutcomeHandler implements WorldStore.CommitListener {
    private static final Logger LOG = LoggerFactory.getLogger(CommitOutcomeHandler.class);

    private final ZonePersistence persistence;
    private final DirectoryLink directory;
    private final Executor inbox;
    private final LongConsumer onSuperseded;

    /** @param onSuperseded receives, on the zone's thread, each account that has been claimed elsewhere */
    CommitOutcomeHandler(
            ZonePersistence persistence, DirectoryLink directory, Executor inbox, LongConsumer onSuperseded) {
        this.persistence = persistence;
        this.directory = directory;
        this.inbox = inbox;
        this.onSuperseded = onSuperseded;
    }

    @Override
    public void refused() {
        inbox.execute(() -> {
            throw new CommitRefusedException();
        });
    }

    @Override
    public void superseded(long account) {
        inbox.execute(() -> onSuperseded.accept(account));
    }

    @Override
    public void sent(WorldStore.AddressedMail message, boolean hasAccount) {
        if (hasAccount) {
            directory.announceMail(message.recipient());
            return;
        }
        var unused = directory
                .deliverToGuest(message.recipient(), message.mail().encode())
                .whenComplete((arrived, lost) -> {
                    if (lost != null) {
                        LOG.warn(
                                "A message for the guest '{}' may not have arrived, since their zone was lost.",
                                UntrustedText.excerpt(message.recipient()));
                    }
                    if (message.mail().kind() == PlayerMail.MailKind.MESSAGE) {
                        // A message that may have arrived is not returned, since that could duplicate what it carries.
                        inbox.execute(
                                lost != null || arrived
                                        ? () -> persistence.saver().settle(message)
                                        : () -> persistence.returnedMessages().add(message));
                    }
                });
    }
}
