package dev.ninegrid.server.link;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.text.UserMessage;
import java.util.List;

/** A gate that discards everything, for players who have no connection. */
public class NoOpGateLink implements GateLink {
    @Override
    public void deliver(FrameBatch batch) {}

    @Override
    public void release(int connectionId, Code code, UserMessage reason) {}

    @Override
    public void attach(int connectionId, int zone) {}

    @Override
    public void detach(int connectionId) {}

    @Override
    public void tell(int connectionId, Wire.ServerMessage message) {}

    @Override
    public void report(int connectionId, Wire.ZoneReport report, List<ConnectionRef> connections) {}

    @Override
    public void trace(int connectionId, Wire.ClickTrace trace, long arrivedNanos) {}

    @Override
    public void dropConnection(int connectionId) {}
}
