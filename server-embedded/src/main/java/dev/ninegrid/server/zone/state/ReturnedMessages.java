package dev.ninegrid.server.zone.state;

import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.ZoneContext;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The zone's messages that nobody was there to receive, until the rules have taken them back. The database has each until the commit
 * that holds its handlers' changes, so that items which it carries outlive a crash.
 */
public final class ReturnedMessages {
    private static final Logger LOG = LoggerFactory.getLogger(ReturnedMessages.class);

    private final ZoneContext context;
    private final List<WorldStore.AddressedMail> waiting = new ArrayList<>();
    private boolean lossIsLogged;

    public ReturnedMessages(ZoneContext context) {
        this.context = context;
    }

    public void add(WorldStore.AddressedMail message) {
        if (!settle(message)) {
            waiting.add(message);
        }
    }

    /** Tries again those whose handlers have thrown. */
    public void retry() {
        waiting.removeIf(this::settle);
    }

    private boolean settle(WorldStore.AddressedMail message) {
        if (!context.dispatcher.hasHandlers(GameEvents.MessageReturned.class) && !lossIsLogged) {
            lossIsLogged = true;
            LOG.warn(
                    "The message '{}' from the map '{}' is dropped, since nobody has its recipient's name. To get such messages back, subscribe to MessageReturned.",
                    PlayerText.excerpt(message.mail().name()),
                    context.map());
        }
        boolean done = context.dispatcher.fireInOneTransaction(
                new GameEvents.MessageReturned(
                        context,
                        message.recipient(),
                        message.mail().name(),
                        message.mail().value()),
                null);
        if (done) {
            context.saver.settled(message);
        }
        context.dispatcher.deliverPosted();
        return done;
    }
}
