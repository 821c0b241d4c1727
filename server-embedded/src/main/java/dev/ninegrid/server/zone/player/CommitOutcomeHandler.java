package dev.ninegrid.server.zone.player;

import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.state.CommitRefusedException;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Acts on what the database has made of a zone's commits. The keeper calls it on its own thread. */
final class CommitOutcomeHandler implements WorldStore.CommitListener {
    private static final Logger LOG = LoggerFactory.getLogger(CommitOutcomeHandler.class);

    private final ZoneContext context;
    private final DirectoryLink outside;
    private final Executor inbox;
    private final LongConsumer onSuperseded;

    /** @param onSuperseded gets an account on the zone's thread */
    CommitOutcomeHandler(ZoneContext context, DirectoryLink outside, Executor inbox, LongConsumer onSuperseded) {
        this.context = context;
        this.outside = outside;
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
            outside.announceMail(message.recipient());
            return;
        }
        var unused = outside.deliverToGuest(message.recipient(), message.mail().encode())
                .whenComplete((arrived, lost) -> {
                    if (lost != null) {
                        LOG.warn(
                                "A message for the guest '{}' may not have arrived, since their zone was lost.",
                                PlayerText.excerpt(message.recipient()));
                    }
                    if (message.mail().kind() == PlayerMail.MailKind.MESSAGE) {
                        // One that may have arrived is not returned, or what it carries could be there twice.
                        inbox.execute(
                                lost != null || arrived
                                        ? () -> context.saver.settled(message)
                                        : () -> context.returns.add(message));
                    }
                });
    }
}
