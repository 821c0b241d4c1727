package dev.ninegrid.server.cluster;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A gate as a zone or the head reaches it. Any thread may call it. */
public class RemoteGate implements GateLink {
    private final long node;
    private final NodeRpc rpc;

    /** By the map's name, the revision that the gate has the files of. */
    private final Map<String, Integer> mapsSent = new HashMap<>();

    public RemoteGate(long node, NodeRpc rpc) {
        this.node = node;
        this.rpc = rpc;
    }

    public static long nodeOf(GateLink gate) {
        return gate instanceof RemoteGate remote ? remote.node : NodeInfo.NONE;
    }

    private void send(int seat, UnaryOperator<Nodes.ToGate.Builder> content) {
        rpc.send(node, NodeRpc.note(content.apply(Nodes.ToGate.newBuilder().setSeat(seat))));
    }

    @Override
    public void deliver(FrameBatch batch) {
        if (rpc.transport.isBackedUp(node)) {
            return;
        }
        PublishedMap map = batch.map();
        Nodes.Batch.Builder wire = BatchCodec.encode(batch);
        // During a reload, two zones may have two revisions of one map.
        synchronized (mapsSent) {
            if (!Objects.equals(mapsSent.put(wire.getMap(), map.revision()), map.revision())) {
                send(
                        0,
                        note -> note.setFiles(Nodes.ToGate.Files.newBuilder()
                                .setMap(map.info())
                                .addAllContents(map.files())));
            }
            send(0, note -> note.setBatch(wire));
        }
    }

    @Override
    public void release(int seat, Code code, String reason) {
        send(seat, note -> note.setRelease(NodeCodec.closed(code, reason)));
    }

    @Override
    public void attach(int seat, int zone) {
        send(seat, note -> note.setAttach(zone));
    }

    @Override
    public void detach(int seat) {
        send(seat, note -> note.setDetach(true));
    }

    @Override
    public void tell(int seat, Wire.ServerMessage message) {
        send(seat, note -> note.setTell(message));
    }

    @Override
    public void report(int seat, Wire.ZoneReport report, List<ConnectionRef> connections) {
        if (!rpc.transport.isBackedUp(node)) {
            var round = Nodes.ToGate.Report.newBuilder().setReport(report);
            round.getSeatBuilder().setGate(node).setNumber(seat);
            connections.forEach(client ->
                    round.addSeatsBuilder().setGate(nodeOf(client.gate())).setNumber(client.id()));
            send(seat, note -> note.setReport(round));
        }
    }

    @Override
    public void trace(int seat, Wire.ClickTrace trace, long arrivedNanos) {
        send(seat, note -> note.setTrace(trace.toBuilder().setWhole(Journal.shortMicros(rpc.now() - arrivedNanos))));
    }

    @Override
    public void dropConnection(int seat) {
        send(seat, note -> note.setCut(true));
    }
}
