package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.ZoneRouter;
import io.netty.util.concurrent.EventExecutor;
import java.util.function.Supplier;

/**
 * What all connections of a gate work with.
 *
 * @param game gives the message that describes the running game
 * @param sandbox as in {@link Gate.GateSetup}
 */
record GateParts(
        EventExecutor loop,
        ZoneRouter zones,
        RealmLink realm,
        ChatLink chat,
        ModerationHandler moderation,
        GateLobby lobby,
        GateConnections roster,
        FanOut fanOut,
        FileService files,
        UdpPort udp,
        Supplier<Wire.ServerMessage> game,
        boolean sandbox) {}
