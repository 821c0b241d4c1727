package dev.ninegrid.server.link;

import dev.ninegrid.text.UserMessage;

/**
 * What a login does to the online player who has the same name. The directory's {@code TakeoverRule} decides it.
 *
 * @param reason the message for the connection that loses; empty if there is no conflict
 */
public record Takeover(TakeoverKind kind, UserMessage reason) {
    public static final Takeover NO_CONFLICT = new Takeover(TakeoverKind.NO_CONFLICT, UserMessage.EMPTY);

    public enum TakeoverKind {
        /** Nobody online has the name. */
        NO_CONFLICT,

        /** The same player has logged in again. The new connection gets the unit, and the old one is closed. */
        SAME_PLAYER,

        /** An account or an owner takes the name from another player, who is logged out. */
        DISPLACES_HOLDER,

        /** A guest has asked for a name that is in use, and is refused. */
        REFUSED
    }

    public static Takeover bySamePlayer(Identity player) {
        return new Takeover(
                TakeoverKind.SAME_PLAYER,
                UserMessage.sentences(
                        UserMessage.of("'%s' has logged in somewhere else, and plays there now.", player.name()),
                        player.owner()
                                ? UserMessage.EMPTY
                                : UserMessage.of("If that was not you, change your password.")));
    }
}
