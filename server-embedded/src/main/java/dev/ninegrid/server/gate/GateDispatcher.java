package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.text.UserMessage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;

/**
 * The one {@link GateLink} of a process, which passes each message to the gate that has its connection. A zone thus
 * builds one batch for the process, and its gates read that same batch. Any thread may call it.
 */
public final class GateDispatcher implements GateLink {
    private final List<Gate> gates;
    private final Executor control;
    private final PlayerSlots slots;
    private final FileService files;

    /** By connection id. Changed only under this object's lock, which also guards the counts. */
    private final Map<Integer, Assignment> assignments = new ConcurrentHashMap<>();

    private final int[] connectionsByGate;

    /** For each zone, the number of its viewers at each gate. A gate without any is not woken for its frames. */
    private final Map<Integer, int[]> viewersByZone = new HashMap<>();

    private record Assignment(int gate, OptionalInt zone) {}

    GateDispatcher(List<Gate> gates, Executor control, PlayerSlots slots, FileService files) {
        this.gates = gates;
        this.control = control;
        this.slots = slots;
        this.files = files;
        connectionsByGate = new int[gates.size()];
    }

    /** Gives a new connection to the gate that has the fewest, among those that run and still admit players. */
    synchronized Gate assign(int connectionId) {
        int chosen = IntStream.range(0, gates.size())
                .boxed()
                .min(Comparator.comparing((Integer index) -> gates.get(index).isStalled())
                        .thenComparing(index -> !gates.get(index).admits())
                        .thenComparingInt(index -> connectionsByGate[index]))
                .orElseThrow();
        connectionsByGate[chosen]++;
        assignments.put(connectionId, new Assignment(chosen, OptionalInt.empty()));
        return gates.get(chosen);
    }

    synchronized void unassign(int connectionId) {
        setZone(connectionId, OptionalInt.empty());
        Assignment ended = assignments.remove(connectionId);
        if (ended != null) {
            connectionsByGate[ended.gate()]--;
        }
    }

    @Override
    public synchronized void attach(int connectionId, int zone) {
        setZone(connectionId, OptionalInt.of(zone));
        fanOutOf(connectionId).ifPresent(fanOut -> fanOut.attach(connectionId, zone));
    }

    @Override
    public synchronized void detach(int connectionId) {
        setZone(connectionId, OptionalInt.empty());
        fanOutOf(connectionId).ifPresent(fanOut -> fanOut.detach(connectionId));
    }

    private void setZone(int connectionId, OptionalInt zone) {
        Assignment before = assignments.get(connectionId);
        if (before != null) {
            assignments.put(connectionId, new Assignment(before.gate(), zone));
            before.zone().ifPresent(left -> countViewers(left, before.gate(), -1));
            zone.ifPresent(entered -> countViewers(entered, before.gate(), 1));
        }
    }

    private void countViewers(int zone, int gate, int change) {
        int[] viewers = viewersByZone.computeIfAbsent(zone, first -> new int[gates.size()]);
        viewers[gate] += change;
        if (Arrays.stream(viewers).allMatch(count -> count == 0)) {
            viewersByZone.remove(zone);
        }
    }

    @Override
    public void deliver(FrameBatch batch) {
        files.offer(batch.map());
        int zone = batch.map().info().getZone();
        for (int gate = 0; gate < gates.size(); gate++) {
            if (hasViewers(zone, gate)) {
                gates.get(gate).fanOut().deliver(batch);
            }
        }
        files.afterFrame();
    }

    private synchronized boolean hasViewers(int zone, int gate) {
        int[] viewers = viewersByZone.get(zone);
        return viewers != null && viewers[gate] > 0;
    }

    @Override
    public void release(int connectionId, Code code, UserMessage reason) {
        control.execute(() -> slots.release(connectionId, code, reason));
    }

    @Override
    public void tell(int connectionId, Wire.ServerMessage message) {
        fanOutOf(connectionId).ifPresent(fanOut -> fanOut.tell(connectionId, message));
    }

    @Override
    public void report(int connectionId, Wire.ZoneReport report, List<ZoneMessage.ConnectionRef> clients) {
        var unused = addConnectionStats(report, clients)
                .thenAccept(whole -> fanOutOf(connectionId).ifPresent(fanOut -> fanOut.report(connectionId, whole)));
    }

    /**
     * Adds the statistics of this process's connections to a zone report, which visits their gates in turn. The future
     * may complete on any thread.
     */
    public CompletableFuture<Wire.ZoneReport> addConnectionStats(
            Wire.ZoneReport report, List<ZoneMessage.ConnectionRef> clients) {
        var rowsByGate = new LinkedHashMap<FanOut, Map<Integer, Integer>>();
        for (int row = 0; row < clients.size(); row++) {
            ZoneMessage.ConnectionRef client = clients.get(row);
            FanOut fanOut = client.gate().equals(this) ? fanOutOf(client.id()).orElse(null) : null;
            if (fanOut != null) {
                rowsByGate.computeIfAbsent(fanOut, first -> new HashMap<>()).put(row, client.id());
            }
        }
        var whole = CompletableFuture.completedFuture(report);
        for (var rows : rowsByGate.entrySet()) {
            whole = whole.thenCompose(partial -> rows.getKey().addConnectionStats(partial, rows.getValue()));
        }
        return whole;
    }

    @Override
    public void trace(int connectionId, Wire.ClickTrace trace, long arrivedNanos) {
        fanOutOf(connectionId).ifPresent(fanOut -> fanOut.trace(connectionId, trace, arrivedNanos));
    }

    @Override
    public void dropConnection(int connectionId) {
        fanOutOf(connectionId).ifPresent(fanOut -> fanOut.dropConnection(connectionId));
    }

    /** Empty once the connection has ended. */
    private Optional<FanOut> fanOutOf(int connectionId) {
        return Optional.ofNullable(assignments.get(connectionId))
                .map(assignment -> gates.get(assignment.gate()).fanOut());
    }
}
