package dev.ninegrid.server.link;

import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UserMessage;
import java.util.Set;

/**
 * A notice for all players, or only for those who may see the server's internal errors.
 *
 * @param restricted whether only owners and the listed accounts get it
 */
public record Announcement(Wire.Notice notice, boolean restricted, Set<Long> accounts) {
    public Announcement {
        accounts = Set.copyOf(accounts);
    }

    public static Announcement toAll(UserMessage text, boolean warning) {
        return new Announcement(UserMessageCodec.notice(text, warning), false, Set.of());
    }

    /** A warning that may quote the game's files and exceptions. */
    public static Announcement toOwnersAnd(Set<Long> accounts, UserMessage text) {
        return new Announcement(UserMessageCodec.notice(text, true), true, accounts);
    }

    public boolean isFor(Identity player) {
        return !restricted || player.owner() || accounts.contains(player.account());
    }
}
