package dev.ninegrid.server.zone.player;

import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.state.CommitRefusedException;
import dev.ninegrid.text.UntrustedText;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Acts on the outcome of a zone's commits. The world store calls it on the store's own thread. */
final class CommitOutcomeHandler implements WorldStore.CommitListener {
    private static final Logger LOG = LoggerFactory.getLogger(CommitOutcomeHandler.class);

    private final DirectoryLink directory;
    private final Executor zoneThread;
    private final Consumer<ZoneEvent> inbox;

    CommitOutcomeHandler(DirectoryLink directory, Executor zoneThread, Consumer<ZoneEvent> inbox) {
        this.directory = directory;
        this.zoneThread = zoneThread;
        this.inbox = inbox;
    }

    @Override
    public void refused() {
        zoneThread.execute(() -> {
            throw new CommitRefusedException();
        });
    }

    @Override
    public void superseded(long account) {
        inbox.accept(new ZoneEvent.AccountSuperseded(account));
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
                        inbox.accept(new ZoneEvent.MailSettled(message, lost == null && !arrived));
                    }
                });
    }
}
