package dev.ninegrid.client.status;

import dev.ninegrid.protocol.wire.Wire;

/** The categories in which a client's traffic is counted. */
public enum MessageKind {
    /** Frame sync. */
    FRAMES,

    /** State sync's poses. */
    SNAPSHOTS,

    /** State sync's arrivals, leaves and stops. */
    EVENTS,

    INPUTS,
    PINGS,
    CHAT,
    MAP,
    OTHER;

    public static MessageKind of(Wire.ServerMessage message) {
        return switch (message.getKindCase()) {
            case FRAME, PACKED_FRAME, SEGMENT -> FRAMES;
            case POSES -> SNAPSHOTS;
            case STATE -> EVENTS;
            case PONG, CHALLENGE -> PINGS;
            case CHAT, CHAT_PASS, CHAT_WELCOME, CHAT_CHANNELS, CHAT_MISSED -> CHAT;
            case FILE_CHUNK -> MAP;
            default -> OTHER;
        };
    }

    public static MessageKind of(Wire.ClientMessage message) {
        return switch (message.getKindCase()) {
            case INPUTS, ACT -> INPUTS;
            case PING, PROOF, KIND_NOT_SET -> PINGS;
            case CHAT, CHAT_HEARD -> CHAT;
            case FETCH -> MAP;
            default -> OTHER;
        };
    }
}
