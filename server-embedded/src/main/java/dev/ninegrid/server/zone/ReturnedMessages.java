package dev.ninegrid.server.zone;

import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.server.saving.Keeper;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The zone's messages that nobody was there to receive, until the rules have taken them back. The database has each until the commit
 * that holds its handlers' changes, so that items which it carries outlive a crash.
 */
final class ReturnedMessages {
    private static final Logger LOG = LoggerFactory.getLogger(ReturnedMessages.class);

    private final Scene scene;
    private final List<Keeper.Envelope> waiting = new ArrayList<>();
    private boolean lossIsLogged;

    ReturnedMessages(Scene scene) {
        this.scene = scene;
    }

    void add(Keeper.Envelope message) {
        if (!settle(message)) {
            waiting.add(message);
        }
    }

    /** Tries again those whose handlers have thrown. */
    void retry() {
        waiting.removeIf(this::settle);
    }

    private boolean settle(Keeper.Envelope message) {
        if (!scene.referee.isWanted(Events.MessageReturned.class) && !lossIsLogged) {
            lossIsLogged = true;
            LOG.warn(
                    "The message '{}' from the map '{}' is dropped, since nobody has its recipient's name. To get such messages back, subscribe to MessageReturned.",
                    PlayerText.excerpt(message.mail().name()),
                    scene.map());
        }
        boolean done = scene.referee.fireAsOne(
                new Events.MessageReturned(
                        scene,
                        message.recipient(),
                        message.mail().name(),
                        message.mail().value()),
                null);
        if (done) {
            scene.saver.settled(message);
        }
        scene.referee.deliver();
        return done;
    }
}
