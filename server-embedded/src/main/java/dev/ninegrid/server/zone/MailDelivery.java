package dev.ninegrid.server.zone;

import dev.ninegrid.server.rules.Handler;
import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.saving.Mail;
import dev.ninegrid.server.store.Messages;
import dev.ninegrid.world.Frames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * Delivers messages and forwarded changes to a zone's players.
 *
 * <p>A message first moves from the database into its player's inbox, which is saved with the player. It leaves the inbox only
 * when its handlers have run to their end. So it takes effect once, whenever the server crashes and whatever they throw.
 */
final class MailDelivery {
    /** With so many that have failed, the rest wait in the database. */
    private static final int MAX_INBOX = 100;

    private static final int FRAMES_BETWEEN_RETRIES = 10 * Frames.PER_SECOND;

    private final Scene scene;
    private final Keeper keeper;
    private final Executor zoneThread;

    /** Those for whom the database is being read, and whether more has been announced since. */
    private final Map<Avatar, Boolean> fetching = new HashMap<>();

    MailDelivery(Scene scene, Keeper keeper, Executor zoneThread) {
        this.scene = scene;
        this.keeper = keeper;
        this.zoneThread = zoneThread;
    }

    /** If the database fails, the next poll announces the messages again. */
    void fetch(Resident player) {
        Avatar avatar = player.avatar();
        int room = MAX_INBOX - avatar.inbox.size();
        if (!player.isSaved() || room <= 0 || fetching.put(avatar, fetching.containsKey(avatar)) != null) {

            return;
        }
        var unused = keeper.mailOf(
                        player.identity().account(), scene.edition().data().id(), avatar.lastMessage, room)
                .whenComplete((waiting, failure) -> zoneThread.execute(() -> {
                    boolean announced = Boolean.TRUE.equals(fetching.remove(avatar));
                    if (failure == null && !avatar.isGone()) {
                        takeIn(avatar, waiting);
                        if (announced || waiting.size() == room) {
                            fetch(player);
                        }
                    }
                }));
    }

    private void takeIn(Avatar avatar, List<Messages.Waiting> waiting) {
        for (Messages.Waiting message : waiting) {
            avatar.lastMessage = message.number();
            accept(avatar, message.body());
        }
    }

    /** For a guest, whose messages the database does not keep. Tells whether there was room for it. */
    boolean offer(Avatar avatar, String body) {
        boolean hasRoom = avatar.inbox.size() < MAX_INBOX;
        if (hasRoom) {
            accept(avatar, body);
        }
        return hasRoom;
    }

    private void accept(Avatar avatar, String body) {
        avatar.markUnsaved();
        avatar.inbox.add(body);
        if (takeEffect(avatar, body)) {
            avatar.inbox.remove(avatar.inbox.size() - 1);
        }
        scene.referee.deliver();
    }

    void afterFrame(List<Resident> players) {
        if (scene.frame() % FRAMES_BETWEEN_RETRIES == 0) {
            players.forEach(this::retry);
            scene.returns.retry();
        }
    }

    /** Tries again what has failed. */
    void retry(Resident player) {
        Avatar avatar = player.avatar();
        for (String body : List.copyOf(avatar.inbox)) {
            if (takeEffect(avatar, body)) {
                avatar.inbox.remove(body);
                avatar.markUnsaved();
            }
            scene.referee.deliver();
        }
    }

    private boolean takeEffect(Avatar avatar, String body) {
        Optional<Mail> mail = Mail.decode(body);
        if (mail.isPresent() && mail.get().kind() == Mail.Kind.MESSAGE) {
            // With no handler it waits for one, since it may carry items.
            return scene.referee.isWanted(Events.Message.class)
                    && scene.referee.fireAsOne(
                            new Events.Message(
                                    avatar, mail.get().name(), mail.get().value()),
                            avatar);
        }
        return scene.referee.run(
                new Handler<Optional<Mail>>(
                        "another zone",
                        change -> avatar.apply(
                                change.orElseThrow(() -> new IllegalStateException("Its row is damaged.")))),
                mail,
                () -> "a forwarded change",
                avatar);
    }
}
