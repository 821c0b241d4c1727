package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import io.netty.util.concurrent.EventExecutor;
import java.util.function.Supplier;

/**
 * What all connections of a gate share.
 *
 * @param game gives the message that describes the running game
 * @param sandbox as in {@link GateGroup.GateSetup}
 */
record GateDependencies(
        EventExecutor loop,
        ControlLink control,
        GateConnections connections,
        FanOut fanOut,
        UdpPort udp,
        Supplier<Wire.ServerMessage> game,
        boolean sandbox) {}
