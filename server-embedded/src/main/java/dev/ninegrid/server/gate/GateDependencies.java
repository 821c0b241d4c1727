package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneRouter;
import io.netty.util.concurrent.EventExecutor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What all connections of a gate share.
 *
 * @param game gives the message that describes the running game
 * @param onEnter runs for each connection that has entered the world
 * @param sandbox as in {@link Gate.GateSetup}
 */
record GateDependencies(
        EventExecutor loop,
        ZoneRouter zones,
        RealmLink realm,

        ModerationHandler moderation,
        GateLobby lobby,
        GateConnections connections,
        FanOut fanOut,
        FileService files,
        UdpPort udp,
        Supplier<Wire.ServerMessage> game,
        Consumer<ZoneMessage.Join> onEnter,
        boolean sandbox) {}
