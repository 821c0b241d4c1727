package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import java.util.List;

/** The gate of players who have no connection. */
public class NoOpGateLink implements GateLink {
    @Override
    public void deliver(FrameBatch batch) {}

    @Override
    public void release(int seat, Code code, String reason) {}

    @Override
    public void attach(int seat, int zone) {}

    @Override
    public void detach(int seat) {}

    @Override
    public void tell(int seat, Wire.ServerMessage message) {}

    @Override
    public void report(int seat, Wire.ZoneReport report, List<ConnectionRef> connections) {}

    @Override
    public void trace(int seat, Wire.ClickTrace trace, long arrivedNanos) {}

    @Override
    public void dropConnection(int seat) {}
}
