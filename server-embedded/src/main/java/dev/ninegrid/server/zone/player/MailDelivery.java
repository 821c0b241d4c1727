package dev.ninegrid.server.zone.player;

import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.world.FrameRate;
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
public final class MailDelivery {
    /** With so many that have failed, the rest wait in the database. */
    private static final int MAX_INBOX = 100;

    private static final int FRAMES_BETWEEN_RETRIES = 10 * FrameRate.PER_SECOND;

    private final ZoneContext context;
    private final WorldStore worldStore;
    private final Executor zoneThread;

    /** Those for whom the database is being read, and whether more has been announced since. */
    private final Map<PlayerEntity, Boolean> fetching = new HashMap<>();

    MailDelivery(ZoneContext context, WorldStore worldStore, Executor zoneThread) {
        this.context = context;
        this.worldStore = worldStore;
        this.zoneThread = zoneThread;
    }

    /** If the database fails, the next poll announces the messages again. */
    public void fetch(ZonePlayer player) {
        PlayerEntity playerEntity = player.playerEntity();
        int room = MAX_INBOX - playerEntity.inbox.size();
        if (!player.isSaved() || room <= 0 || fetching.put(playerEntity, fetching.containsKey(playerEntity)) != null) {

            return;
        }
        var unused = worldStore
                .readMail(
                        player.identity().account(),
                        context.gameVersion().data().id(),
                        playerEntity.lastMessage,
                        room)
                .whenComplete((waiting, failure) -> zoneThread.execute(() -> {
                    boolean announced = Boolean.TRUE.equals(fetching.remove(playerEntity));
                    if (failure == null && !playerEntity.isGone()) {
                        takeIn(playerEntity, waiting);
                        if (announced || waiting.size() == room) {
                            fetch(player);
                        }
                    }
                }));
    }

    private void takeIn(PlayerEntity playerEntity, List<MailTable.WaitingMessage> waiting) {
        for (MailTable.WaitingMessage message : waiting) {
            playerEntity.lastMessage = message.number();
            accept(playerEntity, message.body());
        }
    }

    /** For a guest, whose messages the database does not keep. Tells whether there was room for it. */
    boolean offer(PlayerEntity playerEntity, String body) {
        boolean hasRoom = playerEntity.inbox.size() < MAX_INBOX;
        if (hasRoom) {
            accept(playerEntity, body);
        }
        return hasRoom;
    }

    private void accept(PlayerEntity playerEntity, String body) {
        playerEntity.markUnsaved();
        playerEntity.inbox.add(body);
        if (takeEffect(playerEntity, body)) {
            playerEntity.inbox.remove(playerEntity.inbox.size() - 1);
        }
        context.dispatcher.deliverPosted();
    }

    void afterFrame(List<ZonePlayer> players) {
        if (context.frame() % FRAMES_BETWEEN_RETRIES == 0) {
            players.forEach(this::retry);
            context.returns.retry();
        }
    }

    /** Tries again what has failed. */
    public void retry(ZonePlayer player) {
        PlayerEntity playerEntity = player.playerEntity();
        for (String body : List.copyOf(playerEntity.inbox)) {
            if (takeEffect(playerEntity, body)) {
                playerEntity.inbox.remove(body);
                playerEntity.markUnsaved();
            }
            context.dispatcher.deliverPosted();
        }
    }

    private boolean takeEffect(PlayerEntity playerEntity, String body) {
        Optional<PlayerMail> mail = PlayerMail.decode(body);
        if (mail.isPresent() && mail.get().kind() == PlayerMail.MailKind.MESSAGE) {
            // With no handler it waits for one, since it may carry items.
            return context.dispatcher.hasHandlers(GameEvents.Message.class)
                    && context.dispatcher.fireInOneTransaction(
                            new GameEvents.Message(
                                    playerEntity, mail.get().name(), mail.get().value()),
                            playerEntity);
        }
        return context.dispatcher.run(
                new Handler<Optional<PlayerMail>>(
                        "another zone",
                        change -> playerEntity.apply(
                                change.orElseThrow(() -> new IllegalStateException("Its row is damaged.")))),
                mail,
                () -> "a forwarded change",
                playerEntity);
    }
}
