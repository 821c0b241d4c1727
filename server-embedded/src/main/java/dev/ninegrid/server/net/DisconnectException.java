package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.text.UserMessage;

/** Closes a connection, with a reason for the player. {@link RequestRefusedException} refuses only one request. */
public final class DisconnectException extends Exception {
    private static final long serialVersionUID = 1;

    private final Code code;
    private final transient UserMessage reason;

    public DisconnectException(Code code, UserMessage reason) {
        super(reason.english(), null, false, false);
        this.code = code;
        this.reason = reason;
    }

    /** For a mistake that only a program can make, which needs no translation. */
    public DisconnectException(Code code, String reason) {
        this(code, UserMessage.plain(reason));
    }

    public Code code() {
        return code;
    }

    public UserMessage reason() {
        return reason;
    }
}
