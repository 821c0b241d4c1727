package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.text.UserMessage;
import org.jspecify.annotations.Nullable;

/** The directory's record of one player, from their join until their unit has been removed and saved. */
final class OnlinePlayer {
    final SessionState session;

    /** Null while the player is being loaded. */
    @Nullable
    ZoneInstance instance;

    /** Whether the zone has been told to remove the unit. A new connection must wait for that, and load it again. */
    boolean leaving;

    /** Set from when the player's zone or transfer was lost until they are in a zone again. */
    @Nullable
    Recovery recovery;

    /** How many zones the player has left, which shows whether they have stayed in one. */
    int departures;

    /** How long the player has been in no zone. */
    int secondsLoading;

    /**
     * Why a player is being loaded again.
     *
     * @param place where they were, which is needed for a guest, who has no saved location
     * @param notice tells them what has happened
     */
    record Recovery(PlayerLocation place, UserMessage notice) {}

    OnlinePlayer(SessionState session) {
        this.session = session;
    }

    Identity identity() {
        return session.identity();
    }

    ConnectionRef connection() {
        return session.connection();
    }

    boolean isConnected() {
        return !session.hasLeft() && !session.isAway();
    }
}
