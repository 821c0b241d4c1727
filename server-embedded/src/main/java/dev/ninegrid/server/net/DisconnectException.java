package dev.ninegrid.server.net;

import dev.ninegrid.protocol.wire.Wire.Closed.Code;

/** Closes a connection, with a reason for the player. {@link RequestRefusedException} refuses only one request. */
public final class DisconnectException extends Exception {
    private static final long serialVersionUID = 1;

    private final Code code;

    public DisconnectException(Code code, String reason) {
        super(reason, null, false, false);
        this.code = code;
    }

    public Code code() {
        return code;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
