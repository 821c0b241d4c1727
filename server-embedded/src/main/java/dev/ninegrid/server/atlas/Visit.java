package dev.ninegrid.server.atlas;

import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Wishes;
import org.jspecify.annotations.Nullable;

/** One player's time in the world. */
final class Visit {
    final Identity identity;
    final Wishes wishes;

    /** Null while the saved player is being claimed. */
    @Nullable
    Instance instance;

    /** Its zone has been told to remove the unit, so a new connection must wait for that, and load it again. */
    boolean leaving;

    /** The map of a zone that was lost with the player in it; null once they are in another. */
    @Nullable
    String lostMap;

    Visit(Wishes wishes) {
        this.wishes = wishes;
        identity = wishes.identity();
    }

    boolean isWanted() {
        return !wishes.hasLeft() && !wishes.isAway();
    }
}
