package dev.ninegrid.server.zone.event;

import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.external.ExternalInputs;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import java.util.concurrent.CompletableFuture;

/**
 * Something that enters a zone from outside. Once a zone has loaded, nothing else changes it, so a checkpoint and the
 * events after it determine all that follows.
 */
public sealed interface ZoneEvent {
    /**
     * The zone's thread has reached a deadline.
     *
     * @param lateNanos how long ago the frame was due
     * @param onFrameSent is called while the zone is exactly as its viewers were told of it
     */
    record Tick(Pace pace, long lateNanos, Runnable onFrameSent) implements ZoneEvent {}

    /** What a tick does. */
    enum Pace {
        FRAME,
        /** No frame, since the zone is slowed down or stopping. */
        WAIT,
        PAUSED,
        /** The frame before a migration. Its events are raised on the next node. */
        LAST_FRAME
    }

    record PlayerAdmitted(ZoneMessage.Join join, PlayerTransfer transfer) implements ZoneEvent {}

    record GateMessage(ZoneMessage message) implements ZoneEvent {}

    /** The party's id is empty for none. */
    record PartyChanged(Identity player, String party) implements ZoneEvent {}

    /** Mail for a guest, which the database does not keep. */
    record GuestMail(Identity player, String body) implements ZoneEvent {}

    /** The database has mail for the player. */
    record MailAnnounced(Identity player) implements ZoneEvent {}

    /** A message that this zone has sent to a name without an account has found its guest, or comes back. */
    record MailSettled(WorldStore.AddressedMail message, boolean isReturned) implements ZoneEvent {}

    /** Another server has claimed the account. */
    record AccountSuperseded(long account) implements ZoneEvent {}

    /** The game has a new version, in which the zone's map has that name. */
    record GameReloaded(GameVersion game, String map) implements ZoneEvent {}

    /**
     * Work that was started by {@link ExternalInputs#request} has ended.
     *
     * @param delivery passes the result to whoever has asked
     */
    record RequestCompleted(long request, ExternalInputs.Source source, CompletableFuture<?> result, Runnable delivery)
            implements ZoneEvent {}

    /** The zone is to stop. A private instance that stops for good is deleted. */
    record StopOrdered(boolean forGood) implements ZoneEvent {}
}
