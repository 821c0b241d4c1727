package dev.ninegrid.client;

/**
 * Why a request failed or a client closed, for programs that need to tell the cases apart. Later versions may add more.
 */
public enum Trouble {
    LOGGED_OUT,
    /** The server could not be reached, or no longer can. */
    LINK_LOST,
    SERVER_STOPPED,
    /** The server is full, or cannot use its database just now. */
    BUSY,
    /** The name is an account's, or the server admits no guests. */
    NEEDS_ACCOUNT,
    /** There is no such account, or the password is not its own. */
    BAD_LOGIN,
    /** The server's own password is missing or wrong. */
    SERVER_PASSWORD,
    NAME_TAKEN,
    /** The server's certificate is not the pinned one. {@code ninegrid forget} removes a pin. */
    CERTIFICATE_CHANGED,
    /** The account has logged in elsewhere. */
    TAKEN_OVER,
    KICKED,
    BANNED,
    /** There have been too many tries from this address. */
    THROTTLED,
    /** The chat service cannot be reached. The game goes on. */
    CHAT_UNAVAILABLE,
    OTHER
}
