package dev.ninegrid.server.zone.player;

import dev.ninegrid.server.game.rules.EngineCause;
import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.external.ExternalInputs;
import dev.ninegrid.server.zone.state.ReturnedMailDispatcher;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.FrameRate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Delivers messages and forwarded changes to a zone's players.
 *
 * <p>Mail first moves from the database into its player's inbox, which is saved with the player. It leaves the inbox
 * only when its handlers have completed. It therefore takes effect exactly once, whenever the server crashes and
 * whatever the handlers throw.
 */
public final class MailDelivery {
    /** Once this many messages have failed and are waiting in an inbox, the rest stay in the database. */
    private static final int MAX_INBOX = 100;

    private static final int FRAMES_BETWEEN_RETRIES = 10 * FrameRate.PER_SECOND;

    private final ZoneContext context;
    private final ZonePlayers players;
    private final ReturnedMailDispatcher returnedMessages;
    private final WorldStore store;
    private final ExternalInputs external;

    /** The players whose mail is being read from the database, and whether more has been announced since. */
    @Checkpointed
    private final Map<PlayerEntity, Boolean> fetching = new LinkedHashMap<>();

    public MailDelivery(
            ZoneContext context,
            ZonePlayers players,
            ReturnedMailDispatcher returnedMessages,
            WorldStore store,
            ExternalInputs external) {
        this.context = context;
        this.players = players;
        this.returnedMessages = returnedMessages;
        this.store = store;
        this.external = external;
    }

    /** Reads and delivers a player's new mail. If the database fails, the next poll announces the mail again. */
    public void fetch(ZonePlayer player) {
        PlayerEntity entity = player.entity();
        if (player.persistence().hasClaim()
                && hasRoom(player)
                && fetching.put(entity, fetching.containsKey(entity)) == null) {
            read(player);
        }
    }

    /** Reads the mail again that was being read when a checkpoint was taken. */
    public void resume() {
        players.all().stream()
                .filter(player -> fetching.containsKey(player.entity()))
                .forEach(this::read);
    }

    private void read(ZonePlayer player) {
        PlayerEntity entity = player.entity();
        int room = MAX_INBOX - entity.inbox().size();
        external.request(
                ExternalInputs.Source.MAIL,
                UntrustedText.nameKey(player.identity().name()).hashCode(),
                () -> store.readMail(
                        player.identity().account(),
                        context.game().data().id(),
                        entity.inbox().lastNumber(),
                        room),
                result -> {
                    boolean announced = Boolean.TRUE.equals(fetching.remove(entity));
                    if (!result.isCompletedExceptionally() && !entity.isGone()) {
                        List<MailTable.WaitingMessage> waiting = result.join();
                        for (MailTable.WaitingMessage message : waiting) {
                            entity.inbox().setLastNumber(message.number());
                            accept(entity, message.body());
                        }
                        if (announced || waiting.size() == room) {
                            fetch(player);
                        }
                    }
                });
    }

    public boolean hasRoom(ZonePlayer player) {
        return player.entity().inbox().size() < MAX_INBOX;
    }

    /** Delivers mail to a guest, whose mail the database does not keep, if their inbox has room. */
    public void offer(ZonePlayer guest, String body) {
        if (hasRoom(guest)) {
            accept(guest.entity(), body);
        }
    }

    private void accept(PlayerEntity entity, String body) {
        entity.markUnsaved();
        entity.inbox().add(body);
        if (apply(entity, body)) {
            entity.inbox().removeNewest();
        }
        context.dispatcher().deliverPosted();
    }

    public void afterFrame() {
        if (context.frame() % FRAMES_BETWEEN_RETRIES == 0) {
            retryAll();
        }
    }

    /** Tries again all mail whose handlers have failed, returned messages included. */
    public void retryAll() {
        players.all().forEach(this::retry);
        returnedMessages.retry();
    }

    void retry(ZonePlayer player) {
        PlayerEntity entity = player.entity();
        for (String body : entity.inbox().bodies()) {
            if (apply(entity, body)) {
                entity.inbox().remove(body);
                entity.markUnsaved();
            }
            context.dispatcher().deliverPosted();
        }
    }

    /** Returns whether the mail has taken effect. */
    private boolean apply(PlayerEntity entity, String body) {
        HandlerDispatcher dispatcher = context.dispatcher();
        Optional<PlayerMail> mail = PlayerMail.decode(body);
        if (mail.isPresent() && mail.get().kind() == PlayerMail.MailKind.MESSAGE) {
            // A message may carry items, so it waits until the rules have a handler for it.
            return dispatcher.hasHandlers(GameEvents.Message.class)
                    && dispatcher.fireInOneTransaction(
                            new GameEvents.Message(
                                    entity, mail.get().name(), mail.get().value()),
                            entity);
        }
        var handler = new Handler<Optional<PlayerMail>>(
                new HandlerId("forwarded change", "another zone", false),
                change -> entity.applyForwarded(
                        change.orElseThrow(() -> new IllegalStateException("Its row is damaged."))));
        return context.causes()
                .get(
                        EngineCause.FORWARDED,
                        null,
                        () -> dispatcher.run(handler, mail, () -> "a forwarded change", entity));
    }
}
