package dev.ninegrid.server.zone.state;

import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.text.UntrustedText;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives the rules back the zone's messages that had no recipient. The database keeps each message until the commit that
 * holds its handlers' changes, so that the items which it carries survive a crash.
 */
public final class ReturnedMailDispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(ReturnedMailDispatcher.class);

    private final ZoneContext context;
    private final ZoneSaver saver;

    @Checkpointed
    private final List<WorldStore.AddressedMail> waiting = new ArrayList<>();

    private boolean lossIsLogged;

    ReturnedMailDispatcher(ZoneContext context, ZoneSaver saver) {
        this.context = context;
        this.saver = saver;
    }

    /** Call when it is known whether a message to a name without an account has found a guest. */
    public void settle(WorldStore.AddressedMail message, boolean isReturned) {
        if (isReturned) {
            add(message);
        } else {
            saver.settle(message);
        }
    }

    void add(WorldStore.AddressedMail message) {
        if (!giveBack(message)) {
            waiting.add(message);
        }
    }

    /** Tries again the messages whose handlers have thrown. */
    public void retry() {
        waiting.removeIf(this::giveBack);
    }

    private boolean giveBack(WorldStore.AddressedMail message) {
        HandlerDispatcher dispatcher = context.dispatcher();
        PlayerMail mail = message.mail();
        if (!dispatcher.hasHandlers(GameEvents.MessageReturned.class) && !lossIsLogged) {
            lossIsLogged = true;
            LOG.warn(
                    "The message '{}' from the map '{}' is dropped, since nobody has its recipient's name. To get such messages back, subscribe to MessageReturned.",
                    UntrustedText.excerpt(mail.name()),
                    context.map().name());
        }
        boolean done = dispatcher.fireInOneTransaction(
                new GameEvents.MessageReturned(context.api(), message.recipient(), mail.name(), mail.value()), null);
        if (done) {
            saver.settle(message);
        }
        dispatcher.deliverPosted();
        return done;
    }
}
