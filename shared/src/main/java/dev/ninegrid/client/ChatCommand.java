package dev.ninegrid.client;

import dev.ninegrid.Internal;

/**
 * What a player can ask of the chat. A name is {@code NAME}, or {@code NAME@SERVER} for a player of another game
 * server.
 */
public sealed interface ChatCommand {
    /**
     * A line for a channel. Its text may hold links: {@code [item:NAME]}, {@code [place:X,Y]} and {@code [here]}.
     *
     * @param channel {@code nearby}, {@code map}, {@code world}, {@code party}, {@code guild}, or {@code #} and a
     *     room's name
     */
    record Say(String channel, String text) implements ChatCommand {}

    /**
     * A line for one player.
     *
     * @param unquoted the name is only the first word of what was typed, and may go on in the text. The line is refused
     *     if two players fit
     */
    record Whisper(String name, String text, boolean unquoted) implements ChatCommand {
        public Whisper(String name, String text) {
            this(name, text, false);
        }
    }

    /** A whisper to whoever whispered last. */
    record Reply(String text) implements ChatCommand {}

    @Internal
    enum GroupKind {
        PARTY,
        GUILD,
        ROOM
    }

    @Internal
    enum GroupAction {
        LIST,
        CREATE,
        INVITE,
        JOIN,
        LEAVE,
        KICK
    }

    /**
     * An operation on a party, a guild or a room. Fields that the operation does not need are empty.
     *
     * @param name the room's name; the guild's name, to create or join it; or the inviting player's name, to join a
     *     party
     * @param player whom to invite or kick
     */
    @Internal
    record ManageGroup(GroupKind groupKind, GroupAction verb, String name, String player) implements ChatCommand {}

    @Internal
    record Ignore(String name, boolean on) implements ChatCommand {}

    @Internal
    record ListIgnored() implements ChatCommand {}

    /** Lists the items that the player owns and can therefore link in a line. */
    @Internal
    record ListItems() implements ChatCommand {}

    /**
     * Mutes a player; for moderators only. Zero minutes lift the mute.
     *
     * @param unquoted the minutes were typed after a name without quotes, so they may be the end of the name
     */
    @Internal
    record Mute(String name, int minutes, boolean unquoted) implements ChatCommand {
        public Mute(String name, int minutes) {
            this(name, minutes, false);
        }
    }
}
