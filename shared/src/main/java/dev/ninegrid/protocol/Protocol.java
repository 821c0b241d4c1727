package dev.ninegrid.protocol;

import java.time.Duration;
import java.util.Set;

/** The numbers that both ends of a connection must agree on. */
public final class Protocol {
    public static final int VERSION = 1;
    public static final int DEFAULT_PORT = 7777;

    public static final int DEFAULT_CHAT_PORT = 7778;

    public static final int DEFAULT_CLUSTER_PORT = 7779;

    /** Enough for all the members and groups of a full game server. */
    public static final int MAX_INNER_MESSAGE_BYTES = 64 * 1024 * 1024;

    public static final int MAX_CLIENT_MESSAGE_BYTES = 16 * 1024;
    public static final int MAX_SERVER_MESSAGE_BYTES = 16 * 1024 * 1024;
    public static final int MAX_DATAGRAM_BYTES = 1_199;
    public static final int MAX_INPUTS_IN_MESSAGE = 32;
    public static final int MAX_PIECE_BYTES = 16 * 1024;
    public static final int MAX_PIECES_AWAITED = 256;
    public static final int MAX_SLOWNESS = 25;
    public static final int MAX_QUESTS = 20;

    /** A public instance's number identifies its saved state, so private instances are numbered above that range. */
    public static final int FIRST_PRIVATE_INSTANCE = 1_001;

    /** The most characters in a map's title. */
    public static final int MAX_MAP_TITLE_LENGTH = 60;

    /** Either end gives up on a connection that has brought no whole message for this long. */
    public static final Duration SILENCE_LIMIT = Duration.ofSeconds(10);

    public static final Duration PING_PERIOD = Duration.ofSeconds(2);

    /** How long a request to trade can be accepted. */
    public static final Duration TRADE_REQUEST_LIFETIME = Duration.ofSeconds(30);

    /** A year. */
    public static final int MAX_MUTE_MINUTES = 365 * 24 * 60;

    /** The client's slash commands that a game cannot define. Never add to them: a game's command wins over any other
     * built-in one, so that a new built-in command breaks no game. */
    public static final Set<String> STOCK_COMMANDS = Set.of(
            "ban",
            "do",
            "face",
            "g",
            "goto",
            "guild",
            "help",
            "ignore",
            "items",
            "kick",
            "knock",
            "m",
            "map",
            "msg",
            "mute",
            "p",
            "party",
            "password",
            "r",
            "reply",
            "room",
            "run",
            "s",
            "say",
            "steer",
            "stop",
            "sync",
            "tell",
            "unignore",
            "unmute",
            "w",
            "wait",
            "whisper",
            "who",
            "world");

    private Protocol() {}
}
