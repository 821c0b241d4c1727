package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.saving.PlayerLocation;
import org.jspecify.annotations.Nullable;

/** One player's time in the world. */
final class OnlinePlayer {
    /** That of the latest join. A guest who registers joins again, with the same key and an account. */
    Identity identity;

    final SessionState session;

    /** Null while the saved player is being claimed. */
    @Nullable
    ZoneInstance instance;

    /** Its zone has been told to remove the unit, so a new connection must wait for that, and load it again. */
    boolean leaving;

    /** Not null from when the player was lost until they are in a zone again. */
    @Nullable
    Recovery recovery;

    /** How many zones the player has left, which tells whether they have stayed in one. */
    int departures;

    /** For how long they have been in no zone. */
    int secondsLoading;

    /**
     * Why a player is being loaded again.
     *
     * @param place where they were, for a guest, who has no saved one
     * @param news tells them what has happened
     */
    record Recovery(PlayerLocation place, String news) {}

    OnlinePlayer(SessionState session) {
        this.session = session;
        identity = session.identity();
    }

    boolean isWanted() {
        return !session.hasLeft() && !session.isAway();
    }
}
