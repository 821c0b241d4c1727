package dev.ninegrid.server.cluster;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.text.UserMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A gate on any node, as zones and the coordinator send to it. Any thread may call it. */
public final class RemoteGate implements GateLink {
    private final long node;
    private final NodeRpc rpc;

    /** The revision of each map whose files have been sent to the gate, by map name. */
    private final Map<String, Integer> mapsSent = new HashMap<>();

    public RemoteGate(long node, NodeRpc rpc) {
        this.node = node;
        this.rpc = rpc;
    }

    public static long nodeOf(GateLink gate) {
        return gate instanceof RemoteGate remote ? remote.node : NodeInfo.NONE;
    }

    private void send(int connectionId, UnaryOperator<Nodes.ToGate.Builder> content) {
        rpc.send(node, NodeRpc.envelope(content.apply(Nodes.ToGate.newBuilder().setConnection(connectionId))));
    }

    @Override
    public void deliver(FrameBatch batch) {
        if (rpc.transport().isBackedUp(node)) {
            return;
        }
        PublishedMap map = batch.map();
        Nodes.Batch.Builder wire = BatchCodec.encode(batch);
        // During a reload, two zones may have two revisions of one map.
        synchronized (mapsSent) {
            if (!Objects.equals(mapsSent.put(wire.getMap(), map.revision()), map.revision())) {
                send(
                        0,
                        envelope -> envelope.setFiles(Nodes.ToGate.Files.newBuilder()
                                .setMap(map.info())
                                .addAllContents(map.files())));
            }
            send(0, envelope -> envelope.setBatch(wire));
        }
    }

    @Override
    public void release(int connectionId, Code code, UserMessage reason) {
        send(connectionId, envelope -> envelope.setRelease(NodeCodec.closed(code, reason)));
    }

    @Override
    public void attach(int connectionId, int zone) {
        send(connectionId, envelope -> envelope.setAttach(zone));
    }

    @Override
    public void detach(int connectionId) {
        send(connectionId, envelope -> envelope.setDetach(true));
    }

    @Override
    public void tell(int connectionId, Wire.ServerMessage message) {
        send(connectionId, envelope -> envelope.setTell(message));
    }

    @Override
    public void report(int connectionId, Wire.ZoneReport report, List<ConnectionRef> connections) {
        if (!rpc.transport().isBackedUp(node)) {
            var round = Nodes.ToGate.Report.newBuilder().setReport(report);
            round.getConnectionBuilder().setGate(node).setNumber(connectionId);
            connections.forEach(client ->
                    round.addConnectionsBuilder().setGate(nodeOf(client.gate())).setNumber(client.id()));
            send(connectionId, envelope -> envelope.setReport(round));
        }
    }

    @Override
    public void trace(int connectionId, Wire.ClickTrace trace, long arrivedNanos) {
        send(
                connectionId,
                envelope ->
                        envelope.setTrace(trace.toBuilder().setWhole(Journal.shortMicros(rpc.now() - arrivedNanos))));
    }

    @Override
    public void dropConnection(int connectionId) {
        send(connectionId, envelope -> envelope.setDrop(true));
    }
}
