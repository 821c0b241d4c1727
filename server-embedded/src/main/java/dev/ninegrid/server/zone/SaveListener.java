package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.saving.Mail;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Acts on what the database has made of a zone's commits. The keeper calls it on its own thread. */
final class SaveListener implements Keeper.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(SaveListener.class);

    private final Scene scene;
    private final Outside outside;
    private final Executor inbox;
    private final LongConsumer onSuperseded;

    /** @param onSuperseded gets an account on the zone's thread */
    SaveListener(Scene scene, Outside outside, Executor inbox, LongConsumer onSuperseded) {
        this.scene = scene;
        this.outside = outside;
        this.inbox = inbox;
        this.onSuperseded = onSuperseded;
    }

    @Override
    public void refused() {
        inbox.execute(() -> {
            throw new ZoneRefusedException();
        });
    }

    @Override
    public void superseded(long account) {
        inbox.execute(() -> onSuperseded.accept(account));
    }

    @Override
    public void sent(Keeper.Envelope message, boolean hasAccount) {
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
                    if (message.mail().kind() == Mail.Kind.MESSAGE) {
                        // One that may have arrived is not returned, or what it carries could be there twice.
                        inbox.execute(
                                lost != null || arrived
                                        ? () -> scene.saver.settled(message)
                                        : () -> scene.returns.add(message));
                    }
                });
    }
}
